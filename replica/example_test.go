package replica_test

import (
	"context"
	"fmt"
	"log"
	"net/http/httptest"
	"time"

	"github.com/podsim/podsim"
	"github.com/podsim/podsim/mods"
	"github.com/podsim/podsim/pod/flight"
	"github.com/podsim/podsim/replica"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func Example() {
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	content := must(mods.Load(ctx, mods.Options{})).Content
	const tick = time.Second / podsim.TicksPerSecond

	// The server's side.
	player := replica.Player{Name: "pilot", Token: replica.NewToken()}
	world := must(podsim.NewWorld(content, podsim.Options{}))
	server := must(replica.NewServer(world, replica.ServerOptions{Players: []replica.Player{player}}))
	web := httptest.NewServer(server.Handler(replica.HandlerOptions{}))
	defer web.Close()
	go func() {
		for ticks := time.Tick(tick); ctx.Err() == nil; <-ticks {
			server.Step()
		}
	}()

	// The player's side.
	client := must(replica.Join(ctx, content, must(replica.ParseLink(web.URL+"/#"+player.Token))))
	defer client.Close()
	must(client.Order(podsim.AddStation{Prototype: "cargo-landing-pad", Surface: "verda"}))
	for ticks := time.Tick(tick); len(client.Stations()) == 0 && client.Err() == nil; <-ticks {
		client.Step(flight.Controls{})
	}
	for _, st := range client.Stations() {
		fmt.Println(st.Prototype, "on", st.Surface)
	}
	// Output: cargo-landing-pad on verda
}
