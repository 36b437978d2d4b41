package bezier

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
)

// A VecKey is a point that a [Path] passes through, heading along Tangent.
// Tick only puts the keys in order.
type VecKey struct {
	Tick           int
	Value, Tangent Vec
}

const (
	// A piece of a path counts as straight when it strays less than flatness
	// from its chord and is less than slack longer. Both are far below a pixel.
	flatness = 0.001
	slack    = 0.0001

	// These bound the memory that a path with absurd coordinates can take.
	splitsMax     = 12
	pathPointBits = 16
)

// A Path is a chain of cubic Béziers (v0, v0+t0, v1-t1, v1), measured along its
// length to within 0.01. The zero Path stays at the origin.
type Path struct {
	points    []Vec
	distances []float64 // From the start to each point, strictly rising.
}

// NewPath builds a path through keys in any order.
func NewPath(keys []VecKey) Path {
	if len(keys) == 0 {
		return Path{}
	}
	keys = slices.Clone(keys)
	slices.SortStableFunc(keys, func(a, b VecKey) int { return cmp.Compare(a.Tick, b.Tick) })

	path := Path{points: []Vec{keys[0].Value}, distances: []float64{0}}
	splits := min(splitsMax, max(pathPointBits-bits.Len(uint(len(keys))), 6))
	for i, to := range keys[1:] {
		from := keys[i]
		path.flatten(cubic{from.Value, from.Value.Add(from.Tangent), to.Value.Sub(to.Tangent), to.Value}, splits)
	}
	return path
}

type cubic [4]Vec

func (c cubic) split(u float64) (left, right cubic) {
	ab, bc, cd := c[0].lerp(c[1], u), c[1].lerp(c[2], u), c[2].lerp(c[3], u)
	abc, bcd := ab.lerp(bc, u), bc.lerp(cd, u)
	middle := abc.lerp(bcd, u)
	return cubic{c[0], ab, abc, middle}, cubic{middle, bcd, cd, c[3]}
}

// flatten appends c as straight pieces. Unlike a table of parameters, these
// need no special care at cusps and zero tangents, where the speed is zero.
func (p *Path) flatten(c cubic, splits int) {
	chord := c[3].Sub(c[0])
	direct := chord.Len()
	around := c[1].Sub(c[0]).Len() + c[2].Sub(c[1]).Len() + c[3].Sub(c[2]).Len()
	stray := max(area(chord, c[1].Sub(c[0])), area(chord, c[2].Sub(c[0])))
	if splits > 0 && (around-direct > slack || stray > flatness*direct) {
		left, right := c.split(0.5)
		p.flatten(left, splits-1)
		p.flatten(right, splits-1)
		return
	}
	// A cubic's length is very nearly the mean of its chord and its control polygon.
	if distance := p.Length() + float64((direct+around)*0.5); distance > p.Length() {
		p.points = append(p.points, c[3])
		p.distances = append(p.distances, distance)
	}
}

func area(a, b Vec) float64 { return math.Abs(float64(a.X*b.Y) - float64(a.Y*b.X)) }

// Length returns the distance along the whole path.
func (p *Path) Length() float64 {
	if len(p.distances) == 0 {
		return 0
	}
	return p.distances[len(p.distances)-1]
}

// At returns the point at a fraction of the path's length, clamped to 0..1.
func (p *Path) At(fraction float64) Vec {
	if len(p.points) == 0 {
		return Vec{}
	}
	last := len(p.points) - 1
	distance := float64(fraction * p.distances[last])
	if !(distance > 0) {
		return p.points[0]
	}
	if distance >= p.distances[last] {
		return p.points[last]
	}
	i := 0
	for n := last; n > 1; {
		half := n >> 1
		i += half & -oneIf(distance >= p.distances[i+half])
		n -= half
	}
	return p.points[i].lerp(p.points[i+1], (distance-p.distances[i])/(p.distances[i+1]-p.distances[i]))
}

// A Motion is a point that travels along a path. The zero Motion stays at the origin.
type Motion struct {
	Path Path
	// Rate is the fraction of the path's length covered, clamped to 0..1 in use.
	Rate Curve
}

// NewMotion builds a motion from the keys of its path and of its rate. With no
// rate keys, it moves at a steady speed from the first point's tick to the last's.
func NewMotion(points []VecKey, rate []Key) Motion {
	if len(rate) == 0 && len(points) > 0 {
		first, last := points[0].Tick, points[0].Tick
		for _, point := range points {
			first, last = min(first, point.Tick), max(last, point.Tick)
		}
		rate = []Key{{Tick: first}, {Tick: last, Value: 1}}
	}
	return Motion{NewPath(points), NewCurve(rate)}
}

// At returns the point at a finite tick.
func (m *Motion) At(tick float64) Vec {
	if len(m.Path.points) == 0 {
		return Vec{}
	}
	return m.Path.At(m.Rate.At(tick))
}

// Distance returns how far along the path the point is at a finite tick.
func (m *Motion) Distance(tick float64) float64 {
	return float64(min(max(m.Rate.At(tick), 0), 1) * m.Path.Length())
}
