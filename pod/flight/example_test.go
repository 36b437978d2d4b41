package flight_test

import (
	"fmt"

	"github.com/podsim/podsim/pod/flight"
	"github.com/podsim/podsim/pod/rigid"
)

// The autopilot lands the built-in pod on a hillside, from 500 m.
func Example() {
	craft, planet := flight.DefaultCraft(), flight.DefaultPlanet()
	ground := &flight.Terrain{Hills: []flight.Hills{{Height: 4, ScaleX: 30, ScaleY: 40}}}
	state := flight.State{Fuel: craft.Fuel}
	state.Position.Z = 500
	pilot := flight.Pilot{Site: rigid.Vec{X: 40, Y: 10}}
	for {
		goal := pilot.Guide(&craft, &state, &planet, ground)
		craft.Step(&state, goal, &planet, ground)
		if speed, touched := craft.Touch(&state, ground); touched {
			fmt.Printf("down at %.0f, %.0f at %.1f m/s\n", state.Position.X, state.Position.Y, speed)
			return
		}
	}
	// Output: down at 40, 10 at 0.5 m/s
}
