package sight_test

import (
	"context"
	"fmt"
	"log"
	"net/http/httptest"
	"time"

	"github.com/podsim/podsim"
	"github.com/podsim/podsim/mods"
	"github.com/podsim/podsim/pod/flight"
	"github.com/podsim/podsim/render/scenery"
	"github.com/podsim/podsim/replica"
	"github.com/podsim/podsim/replica/sight"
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

	// A server with one pad.
	player := replica.Player{Name: "pilot", Token: replica.NewToken()}
	world := must(podsim.NewWorld(content, podsim.Options{}))
	must(world.Apply(podsim.AddStation{Prototype: "cargo-landing-pad", Surface: "maris"}))
	server := must(replica.NewServer(world, replica.ServerOptions{Players: []replica.Player{player}}))
	web := httptest.NewServer(server.Handler(replica.HandlerOptions{}))
	defer web.Close()
	go func() {
		for ticks := time.Tick(time.Second / podsim.TicksPerSecond); ctx.Err() == nil; <-ticks {
			server.Step()
		}
	}()
	client := must(replica.Join(ctx, content, must(replica.ParseLink(web.URL+"/#"+player.Token))))
	defer client.Close()

	// Do this every frame, and give the sight to scenery.Stage.Update.
	var seen scenery.Sight
	client.Step(flight.Controls{})
	sight.Fill(&seen, client)

	fmt.Println(seen.Buildings[0].Prototype, "on", seen.Surface.Name)
	// Output: cargo-landing-pad on maris
}
