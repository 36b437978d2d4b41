package pod

import "github.com/podsim/podsim/station"

// A State is a stage in a pod's life. They occur in order, and a pod that
// lands on the ground skips Parking.
type State uint8

// The states of a pod.
const (
	AwaitingLaunch State = iota
	Ascending
	SurfaceTransition
	Descending
	Parking
)

var stateNames = [...]string{"awaiting_launch", "ascending", "surface_transition", "descending", "parking"}

// String returns the game's name for the state.
func (s State) String() string {
	if int(s) >= len(stateNames) {
		return "unknown"
	}
	return stateNames[s]
}

// Info is a pod at one moment. It is a copy, which the caller may keep.
type Info struct {
	ID               ID
	Prototype, Force string
	State            State
	// Created is the tick on which the pod was made, and Since the tick on
	// which it entered State.
	Created, Since int64
	// Surface is where the pod is: its origin's until the ascent ends.
	Surface string
	// Position is where it lifts off or, from then on, where it comes down.
	Position station.Position
	// Origin is the station that it left; zero once that is gone.
	Origin      station.ID
	Destination station.Address
	// Hatch is the number of the hatch that it has reserved, or 0.
	Hatch     int
	Cargo     []station.Stack
	Passenger string
	// ByRocket means that a rocket launched it, and OnRocket that it has not
	// left that rocket yet.
	ByRocket, OnRocket bool
	// Waiting means that it is queued for a hatch.
	Waiting bool
	// Physical means that its procession is over and it lands under physics.
	Physical bool
}
