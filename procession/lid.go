package procession

// lidMoves is when a hatch opens and shuts, in ticks from the start of its act.
type lidMoves struct {
	opens, opened, shuts, shut float64
	// The pod is at the hatch's mouth on the tick mouth, and at rest inside on the tick rest.
	mouth, rest float64
}

// lidMoves plans the hatch's movements. A departure's opens while the pod
// waits, stays open as long again, and shuts. An arrival's opens when the pod
// asks, or earlier if that would be too late, and shuts while the pod parks.
func (a *act) lidMoves() lidMoves {
	ticks := float64(max(a.end.OpeningTicks, 0))
	half := float64(ticks * 0.5)
	if a.phase == Departure {
		return lidMoves{opens: -ticks, opened: 0, shuts: ticks, shut: ticks + ticks, mouth: 0, rest: -half}
	}
	opens := max(min(float64(a.def.SpecialAction()), a.duration-ticks), 0)
	return lidMoves{
		opens: opens, opened: min(opens+ticks, a.duration), shuts: a.duration + half, shut: a.duration + ticks,
		mouth: a.duration, rest: a.duration + half,
	}
}

// at returns how far open the hatch is, and how far the pod has sunk into it.
// A hatch that takes no time to open, such as a silo's, is always open.
func (m lidMoves) at(tick float64) (open, sunk float64) {
	if m.shut == m.shuts {
		return 1, 0
	}
	open = min(clamp01((tick-m.opens)/(m.opened-m.opens)), clamp01((m.shut-tick)/(m.shut-m.shuts)))
	u := clamp01((tick - m.mouth) / (m.rest - m.mouth))
	return open, u * u * (3 - float64(2*u))
}
