// Package rigid holds the mathematics that the ways of landing share: vectors,
// rotations, a rigid body, collision tests and debug lines.
//
// Units are SI. x and y lie in the ground plane, as on the map, with one metre
// to a tile; z is up. Every result has the same bits on every platform, which
// is why products are wrapped in float64(…): that forbids fusing them into the
// sum that follows.
package rigid

import "math"

// TickSeconds is the length of one physics step.
const TickSeconds = 1.0 / 60

// A Vec is a point or a direction in space.
type Vec struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
	Z float64 `json:"z"`
}

// Add returns v + w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y, v.Z + w.Z} }

// Sub returns v − w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y, v.Z - w.Z} }

// Scale returns v × s.
func (v Vec) Scale(s float64) Vec {
	return Vec{float64(v.X * s), float64(v.Y * s), float64(v.Z * s)}
}

// Mul returns the product of v and w, part by part.
func (v Vec) Mul(w Vec) Vec {
	return Vec{float64(v.X * w.X), float64(v.Y * w.Y), float64(v.Z * w.Z)}
}

// Dot returns the scalar product of v and w.
func (v Vec) Dot(w Vec) float64 {
	return float64(v.X*w.X) + float64(v.Y*w.Y) + float64(v.Z*w.Z)
}

// Cross returns the vector product of v and w.
func (v Vec) Cross(w Vec) Vec {
	return Vec{
		float64(v.Y*w.Z) - float64(v.Z*w.Y),
		float64(v.Z*w.X) - float64(v.X*w.Z),
		float64(v.X*w.Y) - float64(v.Y*w.X),
	}
}

// Len returns the length of v.
func (v Vec) Len() float64 { return math.Sqrt(v.Dot(v)) }

// Unit returns v scaled to length 1, or the zero vector if v is zero.
func (v Vec) Unit() Vec {
	length := v.Len()
	if length == 0 {
		return Vec{}
	}
	return v.Scale(1 / length)
}

// Limit returns v, shortened to length if it is longer.
func (v Vec) Limit(length float64) Vec {
	if have := v.Len(); have > length {
		return v.Scale(length / have)
	}
	return v
}

// Flat returns v without its vertical part.
func (v Vec) Flat() Vec { return Vec{X: v.X, Y: v.Y} }
