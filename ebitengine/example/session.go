package main

import (
	"github.com/podsim/podsim"
	"github.com/podsim/podsim/pod"
	"github.com/podsim/podsim/pod/flight"
	"github.com/podsim/podsim/render/scenery"
	"github.com/podsim/podsim/replica"
	"github.com/podsim/podsim/station"
)

// A session is the game's way to its world, which is in this process or on a server.
type session interface {
	// step lets a tick pass, with the controls for the pod that the player rides.
	step(controls flight.Controls) (news, error)
	// order gives an order. A refusal comes with the news of a later step.
	order(order podsim.Order)
	// look fills in the surface that the player is on.
	look(sight *scenery.Sight) error

	// watch leaves any pod, and stands at a place.
	watch(surface string, at station.Position)
	ride(id pod.ID)
	riding() pod.ID

	force() string
	surfaces() []station.SurfaceInfo
	// stations returns those of the player's force.
	stations() []replica.Station
	close()
}

// news is what one step brings.
type news struct {
	events   []podsim.Event
	refusals []error
}
