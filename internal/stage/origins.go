package stage

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/podsim/podsim/internal/provenance"
)

// detailedKinds are the prototypes whose provenance goes down to every nested table.
// The others are followed to shallowDepth, which spares a walk over all of the game's sprites.
var detailedKinds = []string{
	"procession", "procession-layer-inheritance-group", "planet", "space-location", "space-connection", "cargo-pod", "cargo-bay",
	"cargo-landing-pad", "space-platform-hub", "rocket-silo", "rocket-silo-rocket", "space-platform-starter-pack", "utility-constants",
}

const (
	shallowDepth  = 2
	detailedDepth = 12
	// These bound the walk, since tables that share parts can unfold to any size.
	visitsMax          = 2_000_000
	prototypeVisitsMax = 50_000
	keyBytesMax        = 200
)

// A place is a table within a prototype. Its path is spelled out only if it is recorded.
type place struct {
	table    *lua.LTable
	parent   *place // Nil for the prototype itself.
	key      lua.LValue
	depth    int
	detailed bool
}

func (p *place) path() string {
	key := p.key.String()
	if p.parent == nil {
		return key
	}
	if p.key.Type() == lua.LTNumber {
		return p.parent.path() + "[" + key + "]"
	}
	return p.parent.path() + "." + key[:min(len(key), keyBytesMax)]
}

// walk visits each prototype, and after it the tables within it.
func (t *tracker) walk(raw *lua.LTable, visit func(at *place, past *history)) {
	var total, inPrototype int
	var descend func(at *place)
	descend = func(at *place) {
		visit(at, t.tables[at.table])
		if at.depth == detailedDepth || at.depth == shallowDepth && !at.detailed || total > visitsMax || inPrototype > prototypeVisitsMax {
			return
		}
		at.table.ForEach(func(key, element lua.LValue) {
			total, inPrototype = total+1, inPrototype+1
			if table, ok := element.(*lua.LTable); ok {
				descend(&place{table: table, parent: at, key: key, depth: at.depth + 1, detailed: at.detailed})
			}
		})
	}
	eachTable(raw, func(kind lua.LValue, prototypes *lua.LTable) {
		detailed := slices.Contains(detailedKinds, kind.String())
		eachTable(prototypes, func(name lua.LValue, prototype *lua.LTable) {
			inPrototype = 0
			descend(&place{table: prototype, key: lua.LString(kind.String() + "." + name.String()), detailed: detailed})
		})
	})
}

// table sums up the history of the tables that ended up in data.raw.
func (t *tracker) table(raw *lua.LTable) provenance.Table {
	origins := provenance.Table{Prototypes: map[string]provenance.Prototype{}, Fields: map[string]provenance.Site{}}
	var prototype string
	var defined, changed edit
	t.walk(raw, func(at *place, past *history) {
		if at.parent == nil {
			prototype, defined, changed = at.path(), t.defined[at.table], t.defined[at.table]
			origins.Prototypes[prototype] = provenance.Prototype{Defined: defined.site, Changed: defined.site}
		}
		if past == nil {
			return
		}
		if past.written.order > changed.order {
			changed = past.written
			origins.Prototypes[prototype] = provenance.Prototype{Defined: defined.site, Changed: changed.site}
		}
		if at.detailed || at.parent == nil {
			t.recordFields(origins.Fields, at, past, defined)
		}
	})
	return origins
}

func (t *tracker) recordFields(fields map[string]provenance.Site, at *place, past *history, defined edit) {
	switch {
	case t.byUser(past.made):
		fields[at.path()] = past.made.site
	case at.parent != nil && past.fields == nil && past.written.order > defined.order && t.byUser(past.written):
		fields[at.path()] = past.written.site // A list that was added to or cut.
	}
	for key, change := range past.fields {
		fields[at.path()+"."+key[:min(len(key), keyBytesMax)]] = change.site
	}
}
