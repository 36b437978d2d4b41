// Package provenance records which mod, file and line made each part of data.raw.
package provenance

import "strings"

// A Site is a line in a mod. File has the form "__mod__/path.lua"; Line is 0 when unknown.
type Site struct {
	File string
	Line int
}

// A Prototype says where one prototype came from. Changed is Defined until something changes it.
type Prototype struct {
	Defined, Changed Site
}

// A Table is keyed by paths such as "planet.ice" and "procession.ice-arrival.timeline.layers[2]".
type Table struct {
	Prototypes map[string]Prototype
	// Fields holds the tables that users' mods built and the fields that they assigned.
	Fields map[string]Site
}

// Parent returns a path without its last step, or "" if it has only one.
func Parent(path string) string { return path[:max(strings.LastIndexAny(path, ".["), 0)] }

// Prototype returns the entry of the prototype that a path leads into.
func (t Table) Prototype(path string) (Prototype, bool) {
	for ; path != ""; path = Parent(path) {
		if prototype, ok := t.Prototypes[path]; ok {
			return prototype, true
		}
	}
	return Prototype{}, false
}

// Find returns the site of the nearest recorded table or field on the way to path, and its own
// path. Failing that it returns the site that last changed the prototype, and "".
func (t Table) Find(path string) (site Site, at string) {
	for at = path; at != ""; at = Parent(at) {
		if site, ok := t.Fields[at]; ok {
			return site, at
		}
	}
	prototype, _ := t.Prototype(path)
	return prototype.Changed, ""
}
