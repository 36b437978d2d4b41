// Package bezier evaluates the curves that procession timelines are made of.
//
// A [Curve] gives a number at a tick, a [ColorCurve] a colour, and a [Motion] a
// point that travels along a [Path]. All are built once from keys, are
// immutable, and give the same bits on every processor.
//
// Numbers and colours do not follow the textbook cubic. Between the keys
// (v0, t0) and (v1, t1), with u the fraction of the time between them,
//
//	f(u) = (1-u)²(v0+t0) + u(1-u)(v0+v1) + u²(v1+t1)
//
// so a curve passes through value + tangent at each key, and is a straight line
// where there are no tangents. [Scalar], [Blend] and [Cubic] evaluate one span
// in normalized time, for hosts that need no keys.
package bezier

import "math"

// A Vec is a point or a displacement. In a procession its unit is the tile, and y points down.
type Vec struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// Add returns v + w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y} }

// Sub returns v - w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y} }

// Scale returns v × k. The conversions keep the compiler from fusing a product into a later sum.
func (v Vec) Scale(k float64) Vec { return Vec{float64(v.X * k), float64(v.Y * k)} }

// Mul returns the product of v and w, part by part.
func (v Vec) Mul(w Vec) Vec { return Vec{float64(v.X * w.X), float64(v.Y * w.Y)} }

// Len returns the length of v.
func (v Vec) Len() float64 { return math.Sqrt(float64(v.X*v.X) + float64(v.Y*v.Y)) }

func (v Vec) lerp(w Vec, u float64) Vec { return v.Add(w.Sub(v).Scale(u)) }

// A Color has parts from 0 to 1.
type Color struct {
	R float64 `json:"r"`
	G float64 `json:"g"`
	B float64 `json:"b"`
	A float64 `json:"a"`
}

// Scalar returns the value a fraction u of the way from the key (v0, t0) to the key (v1, t1).
func Scalar(v0, t0, v1, t1, u float64) float64 {
	w := 1 - u
	return float64(w*w*(v0+t0)) + float64(u*w*(v0+v1)) + float64(u*u*(v1+t1))
}

// Blend is [Scalar] for each part of a colour.
func Blend(v0, t0, v1, t1 Color, u float64) Color {
	return Color{
		Scalar(v0.R, t0.R, v1.R, t1.R, u),
		Scalar(v0.G, t0.G, v1.G, t1.G, u),
		Scalar(v0.B, t0.B, v1.B, t1.B, u),
		Scalar(v0.A, t0.A, v1.A, t1.A, u),
	}
}

// Cubic returns the point at parameter u on the cubic Bézier with the control
// points v0, v0+t0, v1-t1 and v1. Equal steps of u are not equal distances; use a [Path] for those.
func Cubic(v0, t0, v1, t1 Vec, u float64) Vec {
	left, _ := cubic{v0, v0.Add(t0), v1.Sub(t1), v1}.split(u)
	return left[3]
}
