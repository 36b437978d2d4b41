package podsim

import (
	"cmp"
	"math"
	"slices"

	"github.com/podsim/podsim/internal/sim"
	"github.com/podsim/podsim/station"
)

// A compiler looks up the names in settings and schedules, for orders and for
// restoring a save.
type compiler struct{ *Content }

// Config checks and compiles the settings of a kind of station.
func (c compiler) Config(kind sim.Kind, s station.Settings) (config sim.Config, err error) {
	count := len(s.Requests) + len(s.Sections)
	for _, section := range s.Sections {
		count += len(section.Requests)
	}
	if err := firstError(
		inRange("the number of requests", count, 0, listMax),
		inRange("the number of flows", len(s.Supply)+len(s.Demand), 0, listMax),
		inRange("slot_limit", s.SlotLimit, 0, ticksMax),
		inRange("crafting_speed", s.CraftingSpeed, 0, speedMax),
		inRange("productivity", s.Productivity, 0, speedMax),
	); err != nil {
		return config, err
	}
	if kind == sim.SiloKind && count > 0 {
		return config, sim.Refuse(ErrInvalid, "a silo makes no requests: only a hub or a pad does")
	}
	config.Settings = cloneSettings(s)
	for _, section := range append([]station.Section{{Requests: s.Requests}}, s.Sections...) {
		if err := firstError(inRange("multiplier", section.Multiplier, 0, speedMax), checkName("section", section.Name)); err != nil {
			return config, err
		}
		for _, r := range section.Requests {
			compiled, err := c.request(kind, r, cmp.Or(section.Multiplier, 1))
			if err != nil {
				return config, err
			}
			if !section.Inactive {
				config.Requests = addRequest(config.Requests, compiled)
			}
		}
	}
	config.Flows, err = c.flows(s)
	return config, err
}

func (c compiler) request(kind sim.Kind, r station.Request, multiplier float64) (out sim.Request, err error) {
	if out.Key, err = c.key(r.Item, r.Quality); err != nil {
		return out, err
	}
	scale := func(n int64) int64 { return int64(min(math.Floor(float64(n)*multiplier), sim.CountMax)) }
	err = firstError(inRange("min", r.Min, 0, sim.CountMax), inRange("minimum_delivery_count", r.MinimumDelivery, 0, sim.CountMax))
	if err == nil && r.Max != nil {
		err = inRange("max", *r.Max, r.Min, sim.CountMax)
	}
	if sources := []station.Source{"", station.FromPlanet, station.FromPlatforms, station.FromAll}; !slices.Contains(sources, r.From) {
		err = sim.Refuse(ErrInvalid, "request_from is %q, and must be one of %q", r.From, sources[1:])
	}
	if err != nil {
		return out, sim.Refuse(ErrInvalid, "the request for %s: %v", r.Item, err)
	}
	out.Min, out.Max = scale(r.Min), -1
	if r.Max != nil {
		out.Max = scale(*r.Max)
	}
	from := c.sim.ItemOf(out.Key).ImportsAt
	if r.ImportFrom != "" {
		if from, err = c.locations.find(r.ImportFrom); err != nil {
			return out, err
		}
	}
	if kind == sim.HubKind {
		out.FromPlanet = r.From != station.FromPlatforms
		out.FromPlatforms = r.From == station.FromPlatforms || r.From == station.FromAll
		if out.Minimum = r.MinimumDelivery; !r.AnyPlanet {
			out.Import = from
		}
	}
	return out, nil
}

func addRequest(list []sim.Request, r sim.Request) []sim.Request {
	for i := range list {
		have := &list[i]
		if have.Key != r.Key || have.Import != r.Import || have.FromPlanet != r.FromPlanet || have.FromPlatforms != r.FromPlatforms {
			continue
		}
		have.Min += r.Min
		if have.Max < 0 || r.Max < 0 {
			have.Max = -1
		} else {
			have.Max += r.Max
		}
		if have.Minimum == 0 || r.Minimum != 0 && r.Minimum < have.Minimum {
			have.Minimum = r.Minimum
		}
		return list
	}
	return append(list, r)
}

func (c compiler) flows(s station.Settings) ([]sim.Flow, error) {
	var flows []sim.Flow
	for i, f := range slices.Concat(s.Supply, s.Demand) {
		k, err := c.key(f.Item, f.Quality)
		if err != nil {
			return nil, err
		}
		at := slices.IndexFunc(flows, func(have sim.Flow) bool { return have.Key == k })
		if at < 0 {
			at, flows = len(flows), append(flows, sim.Flow{Key: k})
		}
		total := &flows[at]
		if i < len(s.Supply) {
			total.Supply, total.Limit = total.Supply+f.PerMinute, total.Limit+f.Limit
		} else {
			total.Demand += f.PerMinute
		}
		if err := firstError(
			inRange("the rate", f.PerMinute, 0, sim.RateMax),
			inRange("the sum of the rates", max(total.Supply, total.Demand), 0, sim.RateMax),
			inRange("limit", f.Limit, 0, sim.CountMax),
		); err != nil {
			return nil, sim.Refuse(ErrInvalid, "the flow of %s: %v", f.Item, err)
		}
	}
	return flows, nil
}

// Timetable checks and compiles a schedule.
func (c compiler) Timetable(s station.Schedule) (t sim.Timetable, err error) {
	if err := firstError(
		inRange("the number of stops", len(s.Stops), 0, listMax),
		inRange("speed", cmp.Or(s.Speed, 1), speedMin, speedMax),
		inRange("trip_ticks", s.TripTicks, 0, TickMax),
	); err != nil {
		return t, err
	}
	t.Schedule = cloneSchedule(s)
	t.Stops = make([]sim.Stop, len(s.Stops))
	for i, stop := range s.Stops {
		if t.Stops[i].Location, err = c.locations.find(stop.Location); err != nil {
			return t, err
		}
		if err := inRange("the number of wait conditions", len(stop.Wait), 0, listMax); err != nil {
			return t, err
		}
		for _, wait := range stop.Wait {
			compiled, err := c.wait(wait)
			if err != nil {
				return t, err
			}
			t.Stops[i].Waits = append(t.Stops[i].Waits, compiled)
		}
	}
	return t, nil
}

func (c compiler) wait(wait station.Wait) (out sim.Wait, err error) {
	out.Wait = wait
	plain := []station.WaitType{
		station.WaitTime, station.WaitInactivity, station.WaitAllRequestsSatisfied, station.WaitAnyRequestNotSatisfied,
		station.WaitAnyRequestZero, station.WaitAnyPlanetImportZero, station.WaitPassengerPresent, station.WaitPassengerNotPresent,
	}
	withItem := []station.WaitType{station.WaitItemCount, station.WaitRequestSatisfied, station.WaitRequestNotSatisfied}
	if slices.Contains(plain, wait.Type) {
		return out, inRange("ticks", wait.Ticks, 0, TickMax)
	}
	if !slices.Contains(withItem, wait.Type) {
		unknown := &NameError{Kind: "wait condition", Name: string(wait.Type)}
		for _, t := range slices.Concat(plain, withItem) {
			unknown.Known = append(unknown.Known, string(t))
		}
		return out, unknown
	}
	if out.Key, err = c.key(wait.Item, wait.Quality); err != nil || wait.Type != station.WaitItemCount {
		return out, err
	}
	is := func(spellings ...string) bool { return slices.Contains(spellings, wait.Comparator) }
	out.Less, out.Equal, out.Greater = is("<", "<=", "≤", "!=", "≠"), is("=", "==", "<=", "≤", ">=", "≥"), is(">", ">=", "≥", "!=", "≠")
	if !out.Less && !out.Equal && !out.Greater {
		return out, sim.Refuse(ErrInvalid, "the comparator is %q, and must be one of < <= = != >= >", wait.Comparator)
	}
	return out, nil
}

// Plan checks and compiles all of a spec but its stock and its place, for a kind
// of station.
func (c compiler) Plan(t *sim.StationType, spec station.Spec) (plan sim.Plan, err error) {
	plan = sim.Plan{Name: spec.Name, Type: t, Position: spec.Position, Bays: spec.Bays}
	if err := firstError(checkName("station", spec.Name), checkPosition(spec.Position), inRange("bays", spec.Bays, 0, sim.BaysMax)); err != nil {
		return plan, err
	}
	if plan.Quality, err = c.quality(spec.Quality); err != nil {
		return plan, err
	}
	if spec.Bays > 0 {
		if t.Role == sim.SiloKind {
			return plan, sim.Refuse(ErrInvalid, "a silo takes no bays")
		}
		if plan.BayType, plan.BayQuality, err = c.bay(spec.BayPrototype, spec.BayQuality); err != nil {
			return plan, err
		}
		if err := inRange("the number of hatches", spec.Bays*len(plan.BayType.Hatches), 0, sim.HatchesMax); err != nil {
			return plan, err
		}
	}
	plan.Config, err = c.Config(t.Role, spec.Settings)
	return plan, err
}

func (c *Content) bay(name, quality string) (*sim.BayType, int, error) {
	const usual = "cargo-bay"
	if name == "" && c.bays.byName[usual] == nil && len(c.sim.Bays) > 0 {
		name = c.sim.Bays[0].Name
	}
	t, err := c.bays.find(cmp.Or(name, usual))
	if err != nil {
		return nil, 0, err
	}
	q, err := c.quality(quality)
	return t, q, err
}

func cloneRequests(requests []station.Request) []station.Request {
	requests = slices.Clone(requests)
	for i, r := range requests {
		if r.Max != nil {
			requests[i].Max = new(*r.Max)
		}
	}
	return requests
}

func cloneSettings(s station.Settings) station.Settings {
	s.Requests, s.Sections = cloneRequests(s.Requests), slices.Clone(s.Sections)
	for i := range s.Sections {
		s.Sections[i].Requests = cloneRequests(s.Sections[i].Requests)
	}
	s.Supply, s.Demand = slices.Clone(s.Supply), slices.Clone(s.Demand)
	return s
}

func cloneSchedule(s station.Schedule) station.Schedule {
	s.Stops = slices.Clone(s.Stops)
	for i := range s.Stops {
		s.Stops[i].Wait = slices.Clone(s.Stops[i].Wait)
	}
	return s
}
