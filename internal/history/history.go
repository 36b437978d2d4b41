// Package history records how a run went over time, in space that does not grow with its length.
package history

import (
	"github.com/podsim/podsim"
	"github.com/podsim/podsim/pod"
	"github.com/podsim/podsim/station"
)

const (
	// samplesMax is enough for a small chart, and stationSamplesMax keeps a huge network affordable.
	samplesMax, samplesMin = 120, 12
	stationSamplesMax      = 600_000
)

// A History is a run seen at evenly spaced ticks, with its flows and its latest trips.
type History struct {
	// Ticks lists when each sample was taken. Every series has a value for each.
	Ticks []int64
	// Stations holds every station that a sample saw, oldest first.
	Stations []*Station

	first, last, intervals int64
	byID                   map[station.ID]*Station
	flows                  map[Route]*Flow
	flying                 map[pod.ID]*Trip
	trips                  []Trip // A ring.
	tripCount              int
}

// A Station is one station over time.
type Station struct {
	// Info is as the last sample that saw it found it.
	station.Info
	// Items holds what it ever stocked, received or sent, in order of first appearance.
	Items []*Item
	// Sending and Receiving are running totals.
	SendingUse, ReceivingUse []station.HatchUse
}

// An Item is one item at one station, over all its qualities.
type Item struct {
	Name string
	// Stock is the level at each sample. Received and Sent are running totals.
	Stock, Received, Sent []int64
}

// New starts recording a world that will run until a tick, and takes the first sample.
func New(w *podsim.World, until int64) *History {
	samples := min(max(stationSamplesMax/max(len(w.Stations()), 1), samplesMin), samplesMax)
	h := &History{
		first: w.Now(), last: until, intervals: min(int64(samples), until-w.Now()),
		byID: map[station.ID]*Station{}, flows: map[Route]*Flow{}, flying: map[pod.ID]*Trip{},
	}
	h.Sample(w)
	return h
}

// Next returns the tick at which the next sample is due.
func (h *History) Next() int64 {
	taken := int64(len(h.Ticks))
	if taken > h.intervals {
		return h.last
	}
	return h.first + (h.last-h.first)*taken/h.intervals
}

// Span returns the number of ticks from the first sample to the last.
func (h *History) Span() int64 { return h.Ticks[len(h.Ticks)-1] - h.first }

// Sample records the world as it is now, unless this tick has been sampled.
func (h *History) Sample(w *podsim.World) {
	earlier := len(h.Ticks)
	if earlier > 0 && h.Ticks[earlier-1] == w.Now() {
		return
	}
	h.Ticks = append(h.Ticks, w.Now())
	for _, s := range h.Stations {
		s.extend()
	}
	for _, id := range w.Stations() {
		info, err := w.Station(id)
		if err != nil {
			continue
		}
		s := h.byID[id]
		if s == nil {
			s = &Station{SendingUse: make([]station.HatchUse, earlier+1), ReceivingUse: make([]station.HatchUse, earlier+1)}
			h.byID[id], h.Stations = s, append(h.Stations, s)
		}
		s.record(info, earlier)
	}
}

// extend adds a sample in which the station is gone: it has no stock, and its totals stand still.
func (s *Station) extend() {
	s.SendingUse, s.ReceivingUse = repeatLast(s.SendingUse), repeatLast(s.ReceivingUse)
	for _, item := range s.Items {
		item.Stock, item.Received, item.Sent = append(item.Stock, 0), repeatLast(item.Received), repeatLast(item.Sent)
	}
}

func repeatLast[T any](series []T) []T { return append(series, series[len(series)-1]) }

func (s *Station) record(info station.Info, sample int) {
	s.Info, s.SendingUse[sample], s.ReceivingUse[sample] = info, info.Sending, info.Receiving
	byName := make(map[string]*Item, len(s.Items))
	for _, item := range s.Items {
		byName[item.Name], item.Received[sample], item.Sent[sample] = item, 0, 0
	}
	item := func(name string) *Item {
		if byName[name] == nil {
			byName[name] = &Item{name, make([]int64, sample+1), make([]int64, sample+1), make([]int64, sample+1)}
			s.Items = append(s.Items, byName[name])
		}
		return byName[name]
	}
	for _, stack := range info.Stock {
		item(stack.Item).Stock[sample] += stack.Count
	}
	for _, stack := range info.Received {
		item(stack.Item).Received[sample] += stack.Count
	}
	for _, stack := range info.Sent {
		item(stack.Item).Sent[sample] += stack.Count
	}
}
