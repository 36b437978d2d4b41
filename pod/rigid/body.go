package rigid

// spinMax bounds a body's spin, in rad/s. Past about half a radian a step, the
// integration would add energy without end.
const spinMax = 30

// A Body is the pose and motion of something solid.
type Body struct {
	Position Vec  `json:"position"` // of the centre of mass
	Velocity Vec  `json:"velocity"`
	Attitude Quat `json:"attitude"` // body axes are x to the front, y to the side and z up
	Spin     Vec  `json:"spin"`     // in rad/s about world axes
}

// Point returns the world position of a point given in body axes from the centre of mass.
func (b *Body) Point(local Vec) Vec { return b.Position.Add(b.Attitude.Rotate(local)) }

// VelocityAt returns the velocity of the body's point at arm, a world offset
// from the centre of mass.
func (b *Body) VelocityAt(arm Vec) Vec { return b.Velocity.Add(b.Spin.Cross(arm)) }

// Accelerate applies a force and a torque, both in world axes, for one step.
// inertia holds the moments about the three body axes.
func (b *Body) Accelerate(force, torque Vec, mass float64, inertia Vec) {
	b.Velocity = b.Velocity.Add(force.Scale(TickSeconds / mass))
	back := b.Attitude.Inverse()
	spin := back.Rotate(b.Spin)
	net := back.Rotate(torque).Sub(spin.Cross(spin.Mul(inertia)))
	change := Vec{net.X / inertia.X, net.Y / inertia.Y, net.Z / inertia.Z}.Scale(TickSeconds)
	b.Spin = b.Spin.Add(b.Attitude.Rotate(change)).Limit(spinMax)
}

// Move advances the pose by one step at the present velocity and spin. After
// Accelerate, it completes a semi-implicit Euler step.
func (b *Body) Move() {
	b.Position = b.Position.Add(b.Velocity.Scale(TickSeconds))
	b.Attitude = b.Attitude.spun(b.Spin.Scale(TickSeconds))
}
