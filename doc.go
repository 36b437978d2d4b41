// Package podsim simulates cargo pods that fly between rocket silos, space
// platforms and landing pads.
//
//   - To say what exists, load mods with package mods or fill in
//     [Definitions], and compile them with [NewContent].
//   - To start, call [NewWorld], or [Restore] what [World.Save] wrote.
//   - To change a world, give [World.Apply] an [Order]: build with
//     [AddStation], [AddBay] and [AddPlatform], and move cargo with [Ship] or
//     by [SetRequests].
//   - To let time pass, call [World.Step] or [World.Advance]. They return the
//     [Event] values of what happened.
//   - To look, use [World.Station], [World.Pod], [World.Requests],
//     [World.Totals] and the other queries. A query never changes the world.
//   - To draw, make a [View].
//
// A world is deterministic: the same content, seed and orders give the same
// [World.Hash] on every machine. It loses nothing silently: every item is in
// exactly one place, or among the [World.Losses] with a cause.
//
// A Content is immutable, and any number of worlds may share it and run in
// parallel. One World must not be used by two goroutines at once.
package podsim

// TicksPerSecond is the rate at which a world is meant to be stepped.
const TicksPerSecond = 60
