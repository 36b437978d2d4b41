package procession

import "math"

// Softness is the width of the soft edge of a masked cover, as a share of the range of depths.
const Softness = 0.15

// QuadPeriod is after how many copies of its texture a [Quad] cover repeats.
const QuadPeriod = 64

// Coverage returns what multiplies a cover's texel at a point, from the mask's
// depth there and the product of the two effects' factors. Depth is ignored if
// the cover has no mask.
//
// A masked cover does not fade evenly. Its opacity moves a threshold through
// the depths, so that the thickest cloud comes first and leaves last.
func (d *Draw) Coverage(depth, effect float64) float64 {
	c := float64(d.Opacity)
	if d.Flags&Advanced != 0 {
		c, effect = float64(c*effect), 1
	}
	if d.Mask.File != 0 {
		c = clamp01((float64(c*(1+Softness)) - (1 - depth)) / Softness)
	}
	return c * effect
}

// Factor returns the area's value at a point, from 0 to 1. For the texture
// shapes, texel is the effect image's value there; other shapes ignore it.
func (a *Area) Factor(x, y, texel float64) float64 {
	dx, dy := math.Abs(x-float64(a.X)), math.Abs(y-float64(a.Y))
	inner, outer := float64(a.Inner), float64(a.Outer)
	var e float64
	switch a.Shape {
	case ShapeDisc, ShapeDiscOutside:
		e = falloff(math.Sqrt(float64(dx*dx)+float64(dy*dy)), inner, outer)
	case ShapeSquare, ShapeSquareOutside:
		e = falloff(max(dx, dy), inner, outer)
	case ShapeStripe:
		e = falloff(dy, inner, outer)
	case ShapeTexture, ShapeTextureOutside:
		if max(dx, dy) < outer {
			e = texel
		}
	default:
		return 1
	}
	if a.Shape == ShapeDiscOutside || a.Shape == ShapeSquareOutside || a.Shape == ShapeTextureOutside {
		return 1 - e
	}
	return e
}

func falloff(distance, inner, outer float64) float64 {
	switch {
	case distance >= outer:
		return 0
	case distance <= inner:
		return 1
	}
	return (outer - distance) / (outer - inner)
}

// Quarter returns which quarter of its textures a [Quad] cover shows in the
// cell at a column and row: 0 and 1 are the top two, and 2 and 3 the bottom
// two. A cell is half the draw's Width and Height, and cell (0, 0) starts at its (X, Y).
func Quarter(column, row int) int {
	const cells = 2*QuadPeriod - 1
	h := uint32(column&cells)*0x9E3779B1 ^ uint32(row&cells)*0x85EBCA77
	h ^= h >> 15
	return int(h * 0x2C1B3C6D >> 30)
}

func clamp01(v float64) float64 {
	if v > 0 {
		if v < 1 {
			return v
		}
		return 1
	}
	return 0
}
