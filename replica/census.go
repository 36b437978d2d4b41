package replica

import (
	"cmp"
	"maps"
	"slices"

	"github.com/podsim/podsim"
	"github.com/podsim/podsim/pod"
	"github.com/podsim/podsim/station"
)

const (
	// surveyTicks is how often the census looks for what changes with no event:
	// steady supply and demand, and whatever the host builds or removes.
	surveyTicks = 60
	// surveyRowsMax is how many rows of each table a survey reads again, taking turns.
	surveyRowsMax = 256
)

// tables are all that is known of a world apart from its physics.
type tables struct {
	surfaces   table[string, Surface]
	stations   table[station.ID, Station]
	bays       table[station.BayID, Bay]
	pods       table[pod.ID, Pod]
	containers table[station.ContainerID, Container]
}

// A census keeps the server's tables up with its world, reading only what may have changed.
type census struct {
	tables
	world  *podsim.World
	events map[string][]podsim.Event // By force.

	stalePlatforms  map[string]bool
	stalePods       map[pod.ID]bool
	staleStations   map[station.ID]bool
	staleContainers map[station.ContainerID]bool
	surveyAt        int64
	surveys         int
	lastBay         station.BayID
}

func newCensus(world *podsim.World) *census {
	c := &census{
		world: world, events: map[string][]podsim.Event{}, stalePlatforms: map[string]bool{},
		stalePods: map[pod.ID]bool{}, staleStations: map[station.ID]bool{}, staleContainers: map[station.ContainerID]bool{},
	}
	for _, id := range world.Pods() {
		c.stalePods[id] = true
	}
	c.update()
	c.settle()
	return c
}

func (c *census) hear(e podsim.Event) {
	e.Cargo = slices.Clone(e.Cargo)
	c.events[e.Force] = append(c.events[e.Force], e)
	c.stalePods[e.Pod], c.staleContainers[e.Container] = true, true
	c.staleStations[e.Station], c.staleStations[e.Origin] = true, true
	if e.Kind == podsim.PlatformChangedState {
		c.stalePlatforms[e.Surface] = true
	}
}

// heed notes what a player's order has changed with no event, so that they see it with the
// answer, and not when its turn comes. A survey finds the rest within a few ticks.
func (c *census) heed(order podsim.Order, result podsim.Result) {
	c.surveyAt = min(c.surveyAt, c.world.Now()+surveyTicks/10)
	c.staleStations[result.Station] = true
	switch o := order.(type) {
	case podsim.SetRequests:
		c.staleStations[o.Station] = true
	case podsim.Configure:
		c.staleStations[o.Station] = true
	case podsim.RemoveStation:
		c.staleStations[o.Station] = true
	case podsim.Transfer:
		c.staleStations[o.From.Station], c.staleStations[o.To.Station] = true, true
		c.staleContainers[o.From.Container], c.staleContainers[o.To.Container] = true, true
	case podsim.AddPlatform:
		c.stalePlatforms[o.Name] = true
	case podsim.SetSchedule:
		c.stalePlatforms[o.Platform] = true
	}
}

func (c *census) update() {
	if c.world.Now() >= c.surveyAt {
		c.survey()
	}
	refresh(&c.surfaces, c.stalePlatforms, c.readSurface)
	refresh(&c.pods, c.stalePods, c.readPod)
	refresh(&c.stations, c.staleStations, c.readStation)
	refresh(&c.containers, c.staleContainers, c.readContainer)
}

func refresh[K cmp.Ordered, R row[K, R]](t *table[K, R], stale map[K]bool, read func(K) (R, bool)) {
	var none K
	delete(stale, none)
	for _, key := range slices.Sorted(maps.Keys(stale)) {
		if r, exists := read(key); exists {
			t.put(r)
		} else {
			t.drop(key)
		}
	}
	clear(stale)
}

func (c *census) survey() {
	c.surveyAt = c.world.Now() + surveyTicks
	c.surveys++
	var names []string
	for _, info := range c.world.Surfaces() {
		if names = append(names, info.Name); !info.Platform {
			c.surfaces.put(Surface{Name: info.Name, Location: info.Location})
		} else if !c.surfaces.rows[info.Name].Platform { // It may have taken the name of ground that is gone.
			p, _ := c.readPlatform(info.Name)
			c.surfaces.put(p)
		}
	}
	slices.Sort(names)
	takeTurn(&c.surfaces, c.stalePlatforms, names, c.surveys)

	bays := c.world.Bays()
	c.bays.keep(bays)
	fresh, _ := slices.BinarySearch(bays, c.lastBay+1)
	for _, id := range bays[fresh:] {
		if info, _ := c.world.Bay(id); info.Placed {
			c.bays.put(Bay{id, info.Prototype, info.Surface, info.Position})
		}
		c.lastBay = id
	}
	takeTurn(&c.stations, c.staleStations, c.world.Stations(), c.surveys)
	takeTurn(&c.containers, c.staleContainers, c.world.Containers(), c.surveys)
	// Events tell of every pod's coming and going, but not of a change of force or cargo.
	for id := range c.pods.rows {
		if turns := len(c.pods.rows)/surveyRowsMax + 1; int(id)%turns == c.surveys%turns {
			c.stalePods[id] = true
		}
	}
}

// takeTurn drops the rows that are gone, and marks as stale the new ones and those whose turn it is.
func takeTurn[K cmp.Ordered, R row[K, R]](t *table[K, R], stale map[K]bool, present []K, survey int) {
	t.keep(present)
	turns := len(present)/surveyRowsMax + 1
	for i, key := range present {
		if _, known := t.rows[key]; !known || i%turns == survey%turns {
			stale[key] = true
		}
	}
}

// readSurface leaves ground as the survey found it.
func (c *census) readSurface(name string) (Surface, bool) {
	if known, exists := c.surfaces.rows[name]; exists && !known.Platform {
		return known, true
	}
	return c.readPlatform(name)
}

func (c *census) readPlatform(name string) (Surface, bool) {
	info, err := c.world.Platform(name)
	return Surface{
		Name: name, Location: info.LastLocation, Platform: true,
		Force: info.Force, State: info.State, ArrivesAt: info.ArrivesAt, Schedule: info.Schedule,
	}, err == nil
}

func (c *census) readPod(id pod.ID) (Pod, bool) {
	info, err := c.world.Pod(id)
	if err != nil || info.Destination.Kind() == station.ToInvalid {
		return Pod{}, false
	}
	flight, _ := c.world.Flight(id)
	p := Pod{
		Flight: flight, Force: info.Force, From: info.Surface, Origin: info.Origin, To: info.Destination,
		Passenger: info.Passenger, Physical: info.Physical, Cargo: counts(info.Cargo),
	}
	if info.State > pod.Ascending { // The world has forgotten where it came from.
		if p.From = c.pods.rows[id].From; p.From == "" {
			origin, _ := c.world.Station(info.Origin)
			p.From = origin.Surface
		}
	}
	return p, true
}

func (c *census) readStation(id station.ID) (Station, bool) {
	info, err := c.world.Station(id)
	return Station{
		ID: id, Name: info.Name, Prototype: info.Prototype, Kind: info.Kind, Force: info.Force, Surface: info.Surface,
		Position: info.Position, Bays: info.Bays, Hatches: info.Hatches, Stock: counts(info.Stock), Settings: info.Settings,
	}, err == nil
}

func (c *census) readContainer(id station.ContainerID) (Container, bool) {
	info, err := c.world.Container(id)
	return Container{id, info.Prototype, info.Force, info.Surface, info.Position, counts(info.Stock)}, err == nil
}

// counts leaves out how far stacks have spoiled, which would make a row change on every tick.
func counts(stacks []station.Stack) []station.Stack {
	for i := range stacks {
		stacks[i].Spoiled = 0
	}
	return stacks
}

// seenBy returns a force's news, or its baseline. Events hold cargo, so a force gets only its own.
func (c *census) seenBy(force string, whole bool) part {
	return partOf(&worldNews{
		c.surfaces.seenBy(force, whole), c.stations.seenBy(force, whole), c.bays.seenBy(force, whole),
		c.pods.seenBy(force, whole), c.containers.seenBy(force, whole), c.events[force],
	})
}

func (c *census) settle() {
	c.surfaces.settle()
	c.stations.settle()
	c.bays.settle()
	c.pods.settle()
	c.containers.settle()
	clear(c.events)
}

// apply is the client's side of seenBy.
func (t *tables) apply(n *worldNews) {
	t.surfaces.apply(n.Surfaces)
	t.stations.apply(n.Stations)
	t.bays.apply(n.Bays)
	t.pods.apply(n.Pods)
	t.containers.apply(n.Containers)
}
