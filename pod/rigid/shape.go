package rigid

import "math"

// A Box is a collision shape with square corners.
type Box struct {
	Centre   Vec
	Half     Vec // half its size along each of its own axes
	Attitude Quat
}

// A Sphere is a round collision shape.
type Sphere struct {
	Centre Vec
	Radius float64
}

// A Contact says how two shapes overlap: moving the second by Depth along the
// unit vector Normal is the shortest way to part them.
type Contact struct {
	Normal Vec
	Depth  float64
}

func (b Box) axes() [3]Vec {
	return [3]Vec{b.Attitude.Rotate(Vec{X: 1}), b.Attitude.Rotate(Vec{Y: 1}), b.Attitude.Rotate(Vec{Z: 1})}
}

// Corner returns corner i of 8. Bits 0, 1 and 2 of i choose the far x, y and z sides.
func (b Box) Corner(i int) Vec {
	side := func(bit int) float64 { return float64((i>>bit&1)*2 - 1) }
	return b.Centre.Add(b.Attitude.Rotate(b.Half.Mul(Vec{side(0), side(1), side(2)})))
}

// extent returns half the length of a box's shadow on a unit axis.
func extent(axes *[3]Vec, half, axis Vec) float64 {
	return half.Dot(Vec{math.Abs(axes[0].Dot(axis)), math.Abs(axes[1].Dot(axis)), math.Abs(axes[2].Dot(axis))})
}

// TouchBox reports whether two boxes overlap, by the separating-axis test.
func (b Box) TouchBox(other Box) (Contact, bool) {
	mine, theirs := b.axes(), other.axes()
	var candidates [15]Vec
	for i := range 3 {
		candidates[i], candidates[3+i] = mine[i], theirs[i]
		for j := range 3 {
			candidates[6+3*i+j] = mine[i].Cross(theirs[j])
		}
	}
	gap := other.Centre.Sub(b.Centre)
	best := Contact{Depth: math.Inf(1)}
	for _, axis := range candidates {
		if axis.Dot(axis) < 1e-12 {
			continue // Parallel edges span no plane.
		}
		axis = axis.Unit()
		distance := gap.Dot(axis)
		depth := extent(&mine, b.Half, axis) + extent(&theirs, other.Half, axis) - math.Abs(distance)
		if depth <= 0 {
			return Contact{}, false
		}
		if depth < best.Depth {
			best = Contact{axis.Scale(math.Copysign(1, distance)), depth}
		}
	}
	return best, true
}

// TouchSphere reports whether the box and a sphere overlap.
func (b Box) TouchSphere(s Sphere) (Contact, bool) {
	at := b.Attitude.Inverse().Rotate(s.Centre.Sub(b.Centre))
	inside := Vec{b.Half.X - math.Abs(at.X), b.Half.Y - math.Abs(at.Y), b.Half.Z - math.Abs(at.Z)}
	side := Vec{math.Copysign(1, at.X), math.Copysign(1, at.Y), math.Copysign(1, at.Z)}
	outside := Vec{max(0, -inside.X), max(0, -inside.Y), max(0, -inside.Z)}
	if distance := outside.Len(); distance > 0 {
		if distance >= s.Radius {
			return Contact{}, false
		}
		return Contact{b.Attitude.Rotate(outside.Mul(side).Unit()), s.Radius - distance}, true
	}
	// The sphere's centre is in the box, so it leaves by the nearest face.
	face, depth := Vec{Z: 1}, inside.Z
	if inside.X < depth {
		face, depth = Vec{X: 1}, inside.X
	}
	if inside.Y < depth {
		face, depth = Vec{Y: 1}, inside.Y
	}
	return Contact{b.Attitude.Rotate(face.Mul(side)), depth + s.Radius}, true
}

// TouchSphere reports whether two spheres overlap.
func (s Sphere) TouchSphere(other Sphere) (Contact, bool) {
	gap := other.Centre.Sub(s.Centre)
	depth := s.Radius + other.Radius - gap.Len()
	if depth <= 0 {
		return Contact{}, false
	}
	normal := gap.Unit()
	if normal == (Vec{}) {
		normal = Vec{X: 1}
	}
	return Contact{normal, depth}, true
}
