// Package pod holds the plain data that describes cargo pods: their
// definitions, their states, and a flight as a small value from which any
// frame can be drawn.
//
// Its subpackages hold the ways in which a pod lands under physics.
package pod

// An ID names a pod, and is the game's unit number. It stays the same across
// surfaces and is never reused, so an ID that outlives its pod names nothing.
// The zero ID names none.
type ID uint64
