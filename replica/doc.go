// Package replica shares one world among players over a network.
//
// A [Server] owns the world and decides everything. Call [Server.Step] sixty
// times a second, and give it connections with [Server.Handler], or with
// [Server.Serve] for a transport of your own.
//
// A [Client] sends only controls and orders. It holds what its player may know,
// and predicts moving bodies with the engine's own physics. Make one with [Join],
// and call [Client.Step] every frame.
//
// A flight travels as one small value, from which every client works out the
// same frames, so pods in processions cost nothing per tick. Bodies under physics
// travel in snapshots of at most 1,300 bytes, twenty a second, the nearest most often.
package replica
