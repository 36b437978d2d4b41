package findings

import (
	"math"

	"github.com/podsim/podsim"
	"github.com/podsim/podsim/station"
)

// A History is what a run must remember for its findings. The zero History is ready to use.
type History struct {
	// NextLook is the tick on which Observe next has work to do.
	NextLook int64
	Notes    []Finding
	Seen     map[string]bool
}

// EventKinds lists the events that Hear needs.
func EventKinds() []podsim.EventKind { return nil }

// Hear takes note of events.
func (h *History) Hear([]podsim.Event) {}

// Observe looks at the world, if a look is due.
func (h *History) Observe(*podsim.World) { h.NextLook = math.MaxInt64 }

// Remember keeps a finding that the caller has made.
func (h *History) Remember(f Finding) { h.Notes = append(h.Notes, f) }

// Recur is Remember for something that may happen many times.
func (h *History) Recur(key string, describe func() Finding) {
	if h.Seen == nil {
		h.Seen = map[string]bool{}
	}
	if !h.Seen[key] {
		h.Seen[key] = true
		h.Remember(describe())
	}
}

// A Network is a world at one moment, with its history.
type Network struct {
	Stations  []*Station
	Platforms []station.PlatformInfo
	history   *History
}

// A Station is one station of a Network.
type Station struct{ station.Info }

// Survey describes a world.
func Survey(w *podsim.World, h *History) *Network {
	n := &Network{history: h}
	for _, id := range w.Stations() {
		info, _ := w.Station(id)
		info.Name = NameOf(id, info.Name)
		n.Stations = append(n.Stations, &Station{info})
	}
	for _, name := range w.Platforms() {
		info, _ := w.Platform(name)
		n.Platforms = append(n.Platforms, info)
	}
	return n
}

// Findings returns all the findings.
func (n *Network) Findings() []Finding { return append([]Finding{}, n.history.Notes...) }

// Limit says what keeps a route from carrying more.
func (n *Network) Limit(*Station, station.Route) Limit { return "" }
