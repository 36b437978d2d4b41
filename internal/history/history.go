// Package history records how a run went over time, in space that does not grow with its length,
// and writes a run as CSV. Totals over the whole run are in the scenario's report.
package history

import (
	"context"

	"github.com/podsim/podsim"
	"github.com/podsim/podsim/internal/findings"
	"github.com/podsim/podsim/internal/scenario"
	"github.com/podsim/podsim/station"
)

const (
	// A large network gets fewer samples, so that its series hold about valuesMax values.
	samplesMax, samplesMin = 720, 12
	valuesMax              = 800_000

	// Listening to every pod slows a large network severalfold, so there it is done only at the end.
	largeStations = 200
	largeListen   = int64(2 * scenario.Minute)
)

// A History is a stretch of a run seen at evenly spaced ticks, with its latest trips.
type History struct {
	// Ticks lists when each sample was taken. Every series has a value for each.
	Ticks []int64
	// Stations holds every station that a sample saw, oldest first.
	Stations []*Station

	byID map[station.ID]*Station
	log  tripLog
}

// A Station is one station over time.
type Station struct {
	Name, Surface string
	Kind          station.Kind
	// Items holds what it ever stocked, received or sent, in order of first appearance.
	Items []*Item
	// A silo's Sending is the time in which it had no rocket standing ready.
	Sending, Receiving []Use
	// Queue is the number of pods that wait for one of its hatches.
	Queue []int64

	id       station.ID
	podsSent int64
}

// A Use is a running total of the time that hatches were busy, and of the time that they existed.
type Use struct{ Busy, Ticks int64 }

// Since returns the share of the time that the hatches were busy after an earlier sample.
func (u Use) Since(before Use) float64 {
	return min(max(float64(u.Busy-before.Busy)/float64(max(u.Ticks-before.Ticks, 1)), 0), 1)
}

// An Item is one item of one quality at one station.
type Item struct {
	Name string
	// Stock is the level at each sample. Received and Sent are running totals.
	Stock, Received, Sent []int64
}

// Record is [scenario.Run.AdvanceTo], and returns the history of the time that passed.
// The observer's own Sample is not called.
func Record(ctx context.Context, run *scenario.Run, end int64, observer scenario.Observer) (*History, error) {
	w := run.World()
	h := &History{byID: map[station.ID]*Station{}}
	h.sample(w)
	observer.Every = h.interval(end - w.Now())
	observer.Sample = func(w *podsim.World) {
		if now := w.Now(); now%observer.Every == 0 || now == end {
			h.sample(w)
		}
	}
	if len(h.Stations) > largeStations {
		if err := run.AdvanceTo(ctx, max(end-largeListen, w.Now()), observer); err != nil {
			return nil, err
		}
		h.log.followBusiest(h.Stations)
	}
	relay := observer.Events
	observer.Events = func(events []podsim.Event) error {
		h.log.hear(events)
		if relay == nil {
			return nil
		}
		return relay(events)
	}
	return h, run.AdvanceTo(ctx, end, observer)
}

// interval returns a round time between samples.
func (h *History) interval(span int64) int64 {
	series := 1
	for _, s := range h.Stations {
		series += 1 + len(s.Items)
	}
	return RoundTime(span / int64(min(max(valuesMax/series, samplesMin), samplesMax)))
}

// RoundTime returns the shortest time of at least some ticks that a clock shows as a round number.
func RoundTime(ticks int64) int64 {
	for _, seconds := range []int64{1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 2 * 3600, 6 * 3600, 12 * 3600} {
		if round := seconds * podsim.TicksPerSecond; round >= ticks {
			return round
		}
	}
	const day = int64(scenario.Day)
	return (ticks + day - 1) / day * day
}

// Start returns the tick of the first sample.
func (h *History) Start() int64 { return h.Ticks[0] }

// End returns the tick of the last sample.
func (h *History) End() int64 { return h.Ticks[len(h.Ticks)-1] }

// sample records the world as it is now, unless this tick has been sampled.
func (h *History) sample(w *podsim.World) {
	earlier := len(h.Ticks)
	if earlier > 0 && h.End() == w.Now() {
		return
	}
	h.Ticks = append(h.Ticks, w.Now())
	for _, s := range h.Stations {
		s.extend()
	}
	for _, id := range w.Stations() {
		info, _ := w.Station(id) // The id is fresh.
		s := h.byID[id]
		built := s == nil
		if built {
			s = &Station{
				Name: findings.NameOf(id, info.Name), Surface: info.Surface, Kind: info.Kind, id: id,
				Sending: make([]Use, earlier+1), Receiving: make([]Use, earlier+1), Queue: make([]int64, earlier+1),
			}
			h.byID[id], h.Stations = s, append(h.Stations, s)
		}
		s.record(&info, earlier, w.Now())
		for i := 0; built && s.Kind == station.Silo && i < earlier; i++ {
			s.Sending[i] = s.Sending[earlier] // It was not busy before it stood.
		}
	}
}

// extend adds a sample in which the station is gone: it has no stock, and its totals stand still.
func (s *Station) extend() {
	s.Sending, s.Receiving, s.Queue = repeatLast(s.Sending), repeatLast(s.Receiving), append(s.Queue, 0)
	for _, item := range s.Items {
		item.Stock, item.Received, item.Sent = append(item.Stock, 0), repeatLast(item.Received), repeatLast(item.Sent)
	}
}

func repeatLast[T any](series []T) []T { return append(series, series[len(series)-1]) }

func (s *Station) record(info *station.Info, sample int, now int64) {
	s.Sending[sample] = Use{info.Sending.UsedTicks, info.Sending.Ticks}
	s.Receiving[sample] = Use{info.Receiving.UsedTicks, info.Receiving.Ticks}
	s.Queue[sample], s.podsSent = int64(info.Queue.Length), info.PodsSent
	if s.Kind == station.Silo {
		s.Sending[sample] = Use{now - info.Silo.ReadyTicks, now}
	}
	byName := make(map[string]*Item, len(s.Items))
	for _, item := range s.Items {
		byName[item.Name] = item
	}
	item := func(stack station.Stack) *Item {
		name := scenario.ItemKey(stack.Item, stack.Quality)
		if byName[name] == nil {
			byName[name] = &Item{name, make([]int64, sample+1), make([]int64, sample+1), make([]int64, sample+1)}
			s.Items = append(s.Items, byName[name])
		}
		return byName[name]
	}
	for _, stack := range info.Stock {
		item(stack).Stock[sample] = stack.Count
	}
	for _, stack := range info.Received {
		item(stack).Received[sample] = stack.Count
	}
	for _, stack := range info.Sent {
		item(stack).Sent[sample] = stack.Count
	}
}
