package replica

import (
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
	// surveyRowsMax is how many stations, containers and pods a survey reads again, taking turns.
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

	stalePods       map[pod.ID]bool
	staleStations   map[station.ID]bool
	staleContainers map[station.ContainerID]bool
	surveyAt        int64
	surveys         int
	lastBay         station.BayID
}

func newCensus(world *podsim.World) *census {
	c := &census{
		world: world, events: map[string][]podsim.Event{},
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
		c.hurry()
	}
}

// hurry brings the next survey forward, to within a few ticks of the last.
func (c *census) hurry() { c.surveyAt = min(c.surveyAt, c.world.Now()+surveyTicks/10) }

func (c *census) update() {
	if c.world.Now() >= c.surveyAt {
		c.survey()
	}
	refresh(&c.pods, c.stalePods, c.readPod)
	refresh(&c.stations, c.staleStations, c.readStation)
	refresh(&c.containers, c.staleContainers, c.readContainer)
}

func refresh[K ~uint64, R row[K, R]](t *table[K, R], stale map[K]bool, read func(K) (R, bool)) {
	delete(stale, 0)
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
		s := Surface{Name: info.Name, Location: info.Location, Platform: info.Platform}
		if info.Platform {
			platform, _ := c.world.Platform(info.Name) // It has just been listed.
			s.Force, s.State, s.ArrivesAt = platform.Force, platform.State, platform.ArrivesAt
		}
		c.surfaces.put(s)
		names = append(names, s.Name)
	}
	slices.Sort(names)
	c.surfaces.keep(names)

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
func takeTurn[K ~uint64, R row[K, R]](t *table[K, R], stale map[K]bool, present []K, survey int) {
	t.keep(present)
	turns := len(present)/surveyRowsMax + 1
	for i, key := range present {
		if _, known := t.rows[key]; !known || i%turns == survey%turns {
			stale[key] = true
		}
	}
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
		Position: info.Position, Bays: info.Bays, Hatches: info.Hatches, Stock: counts(info.Stock), Requests: info.Settings.Requests,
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
