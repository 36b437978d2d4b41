package history

import (
	"cmp"
	"maps"
	"slices"

	"github.com/podsim/podsim"
)

// tripsKept is how many of the latest trips are remembered one by one.
const tripsKept = 120

// A Route is one item's way from one surface to another.
type Route struct{ From, To, Item string }

// A Flow is all that was delivered along a route.
type Flow struct {
	Route
	Count int64
}

// A Trip is one pod's flight, by the ticks on which its stages began.
type Trip struct {
	// From and To name the stations, or else the surfaces.
	From, To string
	// LiftOff is 0 for a rocket's pod, which raises no event then.
	Created, LiftOff, Apex, Descent, Landed, Delivered int64

	surface string
}

// Observe takes the world's events, in order.
func (h *History) Observe(events []podsim.Event) {
	for i := range events {
		if e := &events[i]; e.Pod != 0 {
			h.observe(e)
		}
	}
}

func (h *History) observe(e *podsim.Event) {
	trip := h.flying[e.Pod]
	switch e.Kind {
	case podsim.RocketLaunchOrdered, podsim.PodStartedAscending, podsim.PodFinishedAscending:
		if trip == nil {
			trip = &Trip{From: cmp.Or(e.OriginName, e.Surface), Created: e.Created, surface: e.Surface}
			h.flying[e.Pod] = trip
		}
		switch e.Kind {
		case podsim.PodStartedAscending:
			trip.LiftOff = e.Tick
		case podsim.PodFinishedAscending:
			trip.Apex = e.Tick
		}
	case podsim.PodStartedDescending:
		if trip != nil {
			trip.Descent = e.Tick
		}
	case podsim.PodFinishedDescending:
		if trip != nil {
			trip.Landed = e.Tick
		}
	case podsim.PodDeliveredCargo:
		h.deliver(e, trip)
		delete(h.flying, e.Pod)
	case podsim.PodLost:
		delete(h.flying, e.Pod)
	}
}

// deliver has no trip for a pod that had left its surface before a resumed run began.
func (h *History) deliver(e *podsim.Event, trip *Trip) {
	route := Route{To: e.Surface}
	if trip != nil {
		route.From = trip.surface
		trip.To, trip.Delivered = cmp.Or(e.StationName, e.Surface), e.Tick
		if h.tripCount++; len(h.trips) < tripsKept {
			h.trips = append(h.trips, *trip)
		} else {
			h.trips[(h.tripCount-1)%tripsKept] = *trip
		}
	} else if origin := h.byID[e.Origin]; origin != nil {
		route.From = origin.Surface
	} else {
		route.From = e.Surface
	}
	for _, stack := range e.Cargo {
		route.Item = stack.Item
		if h.flows[route] == nil {
			h.flows[route] = &Flow{Route: route}
		}
		h.flows[route].Count += stack.Count
	}
}

// Flows returns what was delivered between surfaces, most first.
func (h *History) Flows() []*Flow {
	return slices.SortedFunc(maps.Values(h.flows), func(a, b *Flow) int {
		return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To), cmp.Compare(a.Item, b.Item))
	})
}

// Trips returns the latest finished trips in the order in which they began, and how many finished in all.
func (h *History) Trips() (latest []Trip, total int) {
	latest = slices.Clone(h.trips)
	slices.SortStableFunc(latest, func(a, b Trip) int { return cmp.Compare(a.Created, b.Created) })
	return latest, h.tripCount
}

// PerMinute returns a count over the whole history as a rate.
func (h *History) PerMinute(count int64) float64 {
	return float64(count) * 60 * podsim.TicksPerSecond / float64(max(h.Span(), 1))
}
