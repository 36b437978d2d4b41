// Package render turns a flight's draw lists into pixels and its sound events
// into samples, with no display, no sound card and no cgo.
//
//   - [Assets] reads the images and sounds that frames refer to.
//   - A [Renderer] paints a [procession.Frame] into an image, on all cores, and
//     with AVX2 where the processor has it.
//   - A [Mixer] plays [procession.Sound] events into a buffer.
//
// Frames come from a [procession.Player] or a podsim.View, which give a flight
// alone, or from package scenery, which adds the ground and the buildings.
//
// A file that is missing, corrupt or too large is skipped with a warning; it
// never fails a frame. A host with a graphics library of its own needs only
// Assets, or nothing from here at all.
package render
