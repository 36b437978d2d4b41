package pod

import (
	"github.com/podsim/podsim/procession"
	"github.com/podsim/podsim/station"
)

// A Flight is all that it takes to show a pod on any tick. It is a small plain
// value, and means the same to every world and view on equal content.
//
// It changes only along with one of the pod's events, so a server need send it
// only then: when the pod is launched or rerouted, and when its descent starts.
// Until that last one its Path is Open, and the intermezzo plays on.
type Flight struct {
	Pod ID `json:"pod"`
	// Prototype is the pod's index in the definitions.
	Prototype int32 `json:"prototype"`
	// LiftOff is the world's tick on which Path has its tick 0.
	LiftOff int64             `json:"lift_off"`
	Path    procession.Flight `json:"path"`
	From    End               `json:"from"`
	To      End               `json:"to"`
}

// An End is where a flight starts or finishes.
type End struct {
	// Location is the place's index in the definitions, and Platform is set if
	// the end is in orbit there.
	Location int32 `json:"location"`
	Platform bool  `json:"platform,omitempty"`
	// Hatch tells the content which hatch to show; 0 is open ground.
	Hatch int32 `json:"hatch,omitempty"`
	// Position is the hatch's or the landing spot's, on its surface. A frame is
	// measured from there.
	Position station.Position `json:"position,omitzero"`
}
