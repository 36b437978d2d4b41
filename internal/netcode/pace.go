package netcode

import (
	"context"
	"time"
)

// Pace calls step once a Tick until ctx ends. It makes up for being held up, but
// lets go of more than a second, as after a laptop's sleep.
func Pace(ctx context.Context, step func()) {
	for next := time.Now(); ctx.Err() == nil; time.Sleep(time.Until(next)) {
		step()
		if next = next.Add(Tick); time.Since(next) > time.Second {
			next = time.Now()
		}
	}
}
