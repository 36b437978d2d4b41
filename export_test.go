package podsim

import "math"

// AlwaysIndex makes the world pass over quiet stations however few there are.
func (w *World) AlwaysIndex() { w.sim.Patience = 0 }

// NeverIndex makes the world weigh every request against every source.
func (w *World) NeverIndex() { w.sim.Patience = math.MaxInt32 }
