package procession

import (
	"math"

	"github.com/podsim/podsim/bezier"
)

// A pose is a moment in one act, and where the pod is at it.
type pose struct {
	tick    float64 // Within the timeline.
	loops   float64 // Whole turns of an intermezzo before it.
	elapsed float64 // Since the act began.

	pod, spawn     bezier.Vec
	tilt, distance float64
}

// pose evaluates the act some ticks after its start. A tick at an intermezzo's
// loop point belongs to the next loop, unless it is the last that will be played.
func (a *act) pose(p *pose, elapsed float64, last bool) {
	*p = pose{tick: min(max(elapsed, 0), a.duration), elapsed: elapsed}
	if a.phase == Intermezzo && a.duration > 0 && elapsed > 0 {
		p.loops = math.Floor(elapsed / a.duration)
		p.tick = max(elapsed-float64(p.loops*a.duration), 0)
		if last && p.tick == 0 {
			p.tick, p.loops = a.duration, p.loops-1
		}
	}
	if l := a.movement; l.active(p.tick) {
		start := l.motion.At(0)
		p.pod, p.spawn, p.tilt = a.travel(&l.motion, p), start, l.rotation.At(p.tick)
		if a.movedBy.fromSpawn {
			p.pod, p.spawn = p.pod.Sub(start), bezier.Vec{}
		}
		p.pod, p.spawn = p.pod.Add(a.movedBy.offset), p.spawn.Add(a.movedBy.offset)
		p.tilt += a.movedBy.rotation
		if l.def.Contributes {
			_, end := l.motion.Rate.Range()
			along := a.onward(p, end, func(tick float64) bezier.Vec { return bezier.Vec{X: l.motion.Distance(tick)} })
			p.distance = float64((along.X - l.motion.Distance(0)) * l.def.Contribution)
		}
	}
	if l := a.distance; l.index >= 0 && l.def.Contributes && l.active(p.tick) {
		_, end := l.distance.Range()
		along := a.onward(p, end, func(tick float64) bezier.Vec { return bezier.Vec{X: l.distance.At(tick)} })
		p.distance += float64(along.X * l.def.Contribution)
	}
}

// travel evaluates an offset.
func (a *act) travel(m *bezier.Motion, p *pose) bezier.Vec {
	if a.phase != Intermezzo {
		return m.At(p.tick)
	}
	_, end := m.Rate.Range()
	return a.onward(p, end, m.At)
}

// onward evaluates a channel whose last key is on the tick end. In an
// intermezzo the channel goes on at its last speed and adds up from loop to
// loop, so that a backdrop neither stalls nor snaps back however long the wait.
func (a *act) onward(p *pose, end float64, at func(float64) bezier.Vec) bezier.Vec {
	if a.phase != Intermezzo {
		return at(p.tick)
	}
	final := at(end)
	speed := final.Sub(at(end - 1))
	value := func(tick float64) bezier.Vec {
		if tick > end {
			return final.Add(speed.Scale(tick - end))
		}
		return at(tick)
	}
	return value(p.tick).Add(value(a.duration).Sub(value(0)).Scale(p.loops))
}

func (p *pose) anchor(anchor, fallback Anchor) bezier.Vec {
	if anchor == "" {
		anchor = fallback
	}
	switch anchor {
	case AtGround:
		return bezier.Vec{}
	case AtSpawn:
		return p.spawn
	}
	return p.pod
}

// parallax returns where something anchored at a point lies, measured from the pod.
func (p *pose) parallax(anchor, podStrength, distanceStrength bezier.Vec) bezier.Vec {
	return anchor.Sub(p.pod).Mul(podStrength).Add(distanceStrength.Scale(p.distance))
}

// scroll returns where a cover's texture starts, measured from the pod, and its rotation.
func (a *act) scroll(l *layer, p *pose) (bezier.Vec, float64) {
	from := &a.roles[l.index].inherited
	anchor := p.anchor(l.def.TextureRelativeTo, AtGround)
	if from.fromSpawn && l.def.TextureRelativeTo != AtPod {
		anchor = p.spawn
	}
	scroll := p.parallax(anchor, l.def.PodStrength, l.def.DistanceStrength).Add(a.travel(&l.motion, p).Mul(l.size))
	rotation := l.rotation.At(p.tick) + from.rotation
	if l.def.CoverRotates {
		rotation += p.tilt
	}
	return scroll.Add(from.offset), rotation
}

// inherited is what a layer takes over a seam.
type inherited struct {
	offset    bezier.Vec
	rotation  float64
	fromSpawn bool
}

// inherit works out what crosses the flight's two seams, which depends on the length of the wait.
// Many pods that differ only in that may share a player, so it is left undone for a viewer who could not tell.
func (p *Player) inherit(passenger bool) {
	podInherits := p.acts[waiting].movement.def.InheritFrom != "" || p.acts[arriving].movement.def.InheritFrom != ""
	if p.joined || (!passenger && !podInherits) {
		return
	}
	p.joined = true
	var finals [2]pose
	p.acts[departing].pose(&finals[departing], p.acts[departing].duration, true)
	p.inheritInto(waiting, &finals)
	p.acts[waiting].pose(&finals[waiting], float64(p.timing.Wait), true)
	p.inheritInto(arriving, &finals)
}

func (p *Player) inheritInto(index int, finals *[2]pose) {
	a := &p.acts[index]
	for i := range a.layers {
		name := a.layers[i].def.InheritFrom
		if name == "" {
			continue
		}
		rule := p.lib.inheritance(name, a.phase)
		taken := inherited{fromSpawn: rule.PodOffset}
		// The departure speaks for an intermezzo that is absent, or has no layer of the group.
		for earlier := index - 1; earlier >= 0; earlier-- {
			offset, rotation, found := p.acts[earlier].leaves(name, &finals[earlier])
			if rule.Offset {
				taken.offset = offset
			}
			if rule.Rotation {
				taken.rotation = rotation
			}
			if found {
				break
			}
		}
		a.roles[i].inherited = taken
		if &a.layers[i] == a.movement {
			a.movedBy = taken
		}
	}
}

// leaves returns the final position and rotation of the act's layer in a group.
func (a *act) leaves(group string, final *pose) (offset bezier.Vec, rotation float64, found bool) {
	for i := range a.layers {
		switch l := &a.layers[i]; {
		case l.def.ReferenceGroup != group:
		case l.def.Type == CoverGraphic:
			offset, rotation = a.scroll(l, final)
			return offset, rotation, true
		case l == a.movement:
			return final.pod, final.tilt, true
		}
	}
	return offset, 0, false
}

func (l *Library) inheritance(group string, phase Usage) Inheritance {
	for i := range l.defs.Groups {
		if g := &l.defs.Groups[i]; g.Name == group {
			if phase == Intermezzo {
				return g.Intermezzo
			}
			return g.Arrival
		}
	}
	return Inheritance{}
}
