package podsim

import (
	"github.com/podsim/podsim/pod"
	"github.com/podsim/podsim/pod/landing"
	"github.com/podsim/podsim/procession"
	"github.com/podsim/podsim/station"
)

// Definitions describe everything that can exist in a world, as plain data.
// They come from mods or are written in Go, and refer to each other by name.
// [NewContent] checks and compiles them.
//
// The order of each list matters: it breaks ties, and is part of the
// content's hash.
type Definitions struct {
	Constants station.Constants
	Items     []station.Item
	// Qualities needs no entry for "normal".
	Qualities   []station.Quality
	Locations   []station.Location
	Connections []station.Connection
	Stations    []station.Definition
	Bays        []station.Bay
	Pods        []pod.Definition
	Containers  []pod.Container
	Processions procession.Definitions
	// Landings lists the planets and pods that land under physics.
	Landings landing.Definitions
}
