package scenario

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/podsim/podsim/station"
)

// This file turns the format's types into the engine's.

// sortedKeys makes a scenario mean the same however its objects were ordered.
func sortedKeys[V any](m map[string]V) []string {
	if len(m) == 0 {
		return nil
	}
	keys := slices.AppendSeq(make([]string, 0, len(m)), maps.Keys(m))
	slices.Sort(keys)
	return keys
}

func (items Items) stacks() []station.Stack {
	var stacks []station.Stack
	for _, key := range sortedKeys(items) {
		if item, quality := SplitItemKey(key); items[key] > 0 {
			stacks = append(stacks, station.Stack{Item: item, Quality: quality, Count: items[key]})
		}
	}
	return stacks
}

func flows(rates map[string]Rate) []station.Flow {
	var all []station.Flow
	for _, key := range sortedKeys(rates) {
		item, quality := SplitItemKey(key)
		all = append(all, station.Flow{Item: item, Quality: quality, PerMinute: float64(rates[key])})
	}
	return all
}

func requests(written []station.Request) []station.Request {
	all := slices.Clone(written)
	for i := range all {
		item, quality := SplitItemKey(all[i].Item)
		all[i].Item, all[i].Quality = item, cmp.Or(all[i].Quality, quality)
	}
	return all
}

func override[T any](into, given *T) {
	if given != nil {
		*into = *given
	}
}

// over returns the settings that are given, laid over those that a station has.
func (s *Settings) over(base station.Settings) station.Settings {
	if s.Requests != nil {
		base.Requests = requests(s.Requests)
	}
	if s.Sections != nil {
		base.Sections = slices.Clone(s.Sections)
		for i := range base.Sections {
			base.Sections[i].Requests = requests(base.Sections[i].Requests)
		}
	}
	if s.Demand != nil {
		base.Demand = flows(s.Demand)
	}
	base.Supply = s.supplyOver(base.Supply)
	override(&base.SlotLimit, s.SlotLimit)
	override(&base.TrashUnrequested, s.TrashUnrequested)
	override(&base.ProvideToPlatforms, s.ProvideToPlatforms)
	override(&base.Disabled, s.Disabled)
	override(&base.Manual, s.Manual)
	override(&base.CraftingSpeed, s.CraftingSpeed)
	override(&base.Productivity, s.Productivity)
	return base
}

// supplyOver replaces the rates and the limits, each only if it is given.
func (s *Settings) supplyOver(base []station.Flow) []station.Flow {
	supply := slices.Clone(base)
	if s.Supply != nil {
		supply = flows(s.Supply)
	}
	limits := map[string]int64{}
	for _, flow := range base {
		if s.SupplyLimit == nil {
			limits[ItemKey(flow.Item, flow.Quality)] = flow.Limit
		}
	}
	for _, limit := range s.SupplyLimit.stacks() {
		limits[ItemKey(limit.Item, limit.Quality)] = limit.Count
	}
	for i, flow := range supply {
		supply[i].Limit = limits[ItemKey(flow.Item, flow.Quality)]
	}
	return supply
}

// over returns the travel that is given, laid over a platform's schedule.
func (t *Travel) over(base station.Schedule) station.Schedule {
	if t.Schedule != nil {
		base.Stops = nil
	}
	for _, stop := range t.Schedule {
		converted := station.Stop{Location: stop.At, NoUnloading: stop.Unload != nil && !*stop.Unload}
		for _, w := range stop.Wait {
			wait := station.Wait{Type: w.Type, Or: w.Or, Comparator: string(w.Comparator), Count: w.Count}
			wait.Item, wait.Quality = SplitItemKey(w.Item)
			override(&wait.Ticks, (*int64)(w.Time))
			converted.Wait = append(converted.Wait, wait)
		}
		base.Stops = append(base.Stops, converted)
	}
	if t.Speed != nil {
		base.Speed, base.TripTicks = *t.Speed, 0
	}
	override(&base.TripTicks, (*int64)(t.TripTime))
	override(&base.Paused, t.Paused)
	return base
}

// names lists the stations that s builds.
func (s *Station) names() []string {
	if s.Copies == nil {
		return []string{s.Name}
	}
	names := make([]string, *s.Copies)
	for i := range names {
		names[i] = s.Name + "-" + strconv.Itoa(i+1)
	}
	return names
}
