package replica

import (
	"cmp"
	"slices"
	"sort"

	"github.com/podsim/podsim"
	"github.com/podsim/podsim/internal/netcode"
	"github.com/podsim/podsim/pod"
	"github.com/podsim/podsim/pod/landing"
	"github.com/podsim/podsim/pod/rigid"
)

// A ground is the server's record of what the players on one surface have been told of its physics.
type ground struct {
	surface string
	tick    int64
	physics map[string]*landing.Physics // By the pod's prototype.
	solids  table[int64, solid]
	// shapes are the solids as the world last gave them, and spare is memory for the next.
	shapes, spare []landing.Solid

	bodies []landing.Body
	tugs   []landing.Tug
	// slots are by netcode.ID, of which the first is none.
	slots []slot
	ids   map[identity]netcode.ID
	free  []netcode.ID

	// changes, whole and moving are what there is to tell on this tick.
	changes, whole part
	moving         []netcode.Record
}

// An identity is a pod's number or a tug's.
type identity struct {
	pod uint64
	tug int
}

type slot struct {
	told placement // Zero if the slot is free.
	seen int64
	// place is where it is in the ground's bodies or tugs.
	place int
}

func newGround(surface string) *ground {
	return &ground{surface: surface, tick: -1, slots: make([]slot, 1), ids: map[identity]netcode.ID{}, physics: map[string]*landing.Physics{}}
}

// update compares the world with what has been told, once in a tick.
func (g *ground) update(w *podsim.World) {
	if g.tick == w.Now() {
		return
	}
	g.tick, g.whole, g.moving = w.Now(), nil, g.moving[:0]
	n := &groundNews{Setups: map[string]landing.Setup{}}
	for _, def := range w.Content().Definitions().Pods {
		if physics, err := w.Physics(g.surface, def.Name); err == nil && physics != g.physics[def.Name] {
			g.physics[def.Name], n.Setups[def.Name] = physics, physics.Setup()
		}
	}
	n.Solids = g.updateSolids(w)
	g.bodies, g.tugs = w.AppendBodies(g.bodies[:0], g.surface), w.AppendTugs(g.tugs[:0], g.surface)
	for i := range g.bodies {
		b := &g.bodies[i]
		id, s := g.slotOf(identity{pod: b.Pod}, i)
		if s.told.Body == nil || bodyHasNews(s.told.Body, b) {
			s.told = placement{ID: id, Body: new(*b)}
			n.Put = append(n.Put, s.told)
		}
		if b.Phase.Moving() {
			g.moving = append(g.moving, bodyRecord(id, b))
		}
	}
	for i := range g.tugs {
		t := &g.tugs[i]
		id, s := g.slotOf(identity{tug: t.ID}, i)
		if s.told.Tug == nil || tugHasNews(s.told.Tug, t) {
			s.told = placement{ID: id, Tug: new(*t)}
			n.Put = append(n.Put, s.told)
		}
		if t.Velocity != (rigid.Vec{}) {
			g.moving = append(g.moving, tugRecord(id, t))
		}
	}
	for who, id := range g.ids {
		if g.slots[id].seen != g.tick {
			delete(g.ids, who)
			g.slots[id], n.Drop = slot{}, append(n.Drop, id)
		}
	}
	slices.Sort(n.Drop)
	g.free = append(g.free, n.Drop...)
	g.changes = partOf(n)
}

// updateSolids returns only the changes, or one player who builds would flood all the others.
func (g *ground) updateSolids(w *podsim.World) delta[int64, solid] {
	g.shapes, g.spare = w.AppendSolids(g.spare[:0], g.surface), g.shapes
	if !slices.Equal(g.shapes, g.spare) {
		obstacles := sort.Search(len(g.shapes), func(i int) bool { return g.shapes[i].Structure != 0 })
		keys := make([]int64, len(g.shapes))
		for i, shape := range g.shapes {
			keys[i] = cmp.Or(int64(shape.Structure), int64(i-obstacles))
			if row := (solid{keys[i], shape}); g.solids.rows[row.Key] != row {
				g.solids.put(row)
			}
		}
		g.solids.keep(keys)
	}
	defer g.solids.settle()
	return g.solids.seenBy("", false)
}

func (g *ground) slotOf(who identity, place int) (netcode.ID, *slot) {
	id, known := g.ids[who]
	if !known {
		if last := len(g.free) - 1; last >= 0 {
			id, g.free = g.free[last], g.free[:last]
		} else {
			id, g.slots = netcode.ID(len(g.slots)), append(g.slots, slot{})
		}
		g.ids[who] = id
	}
	g.slots[id].seen, g.slots[id].place = g.tick, place
	return id, &g.slots[id]
}

// bodyHasNews reports a change that neither a snapshot's record nor a client's own stepping would show.
func bodyHasNews(told, b *landing.Body) bool {
	if !b.Phase.Moving() {
		return *told != *b
	}
	return told.Phase != b.Phase || told.Force != b.Force || told.Breached != b.Breached || told.Tug != b.Tug ||
		told.Stranded != b.Stranded || told.Pilot.Site.Sub(b.Pilot.Site).Len() > 1
}

func tugHasNews(told, t *landing.Tug) bool {
	if t.Velocity == (rigid.Vec{}) {
		return told.Velocity != t.Velocity || told.Position != t.Position || told.State != t.State || told.Job != t.Job || told.Force != t.Force
	}
	return told.Velocity == (rigid.Vec{}) || told.Job != t.Job || told.Pod != t.Pod || told.Force != t.Force
}

// baseline returns all that a player who comes to the surface on this tick needs.
func (g *ground) baseline() part {
	if g.whole != nil {
		return g.whole
	}
	n := &groundNews{Whole: true, Setups: map[string]landing.Setup{}, Solids: g.solids.seenBy("", true)}
	for name, physics := range g.physics {
		n.Setups[name] = physics.Setup()
	}
	for _, s := range g.slots {
		if s.told.Body != nil {
			n.Put = append(n.Put, placement{ID: s.told.ID, Body: new(g.bodies[s.place])})
		} else if s.told.Tug != nil {
			n.Put = append(n.Put, placement{ID: s.told.ID, Tug: new(g.tugs[s.place])})
		}
	}
	g.whole = partOf(n)
	return g.whole
}

// body returns a pod's body as of the last update, or nil.
func (g *ground) body(pod pod.ID) (netcode.ID, *landing.Body) {
	id, known := g.ids[identity{pod: uint64(pod)}]
	if !known {
		return 0, nil
	}
	return id, &g.bodies[g.slots[id].place]
}
