package podsim

import (
	"encoding/hex"
	"errors"
	"maps"
	"slices"
	"sync"

	"github.com/podsim/podsim/internal/sim"
	"github.com/podsim/podsim/pod"
	"github.com/podsim/podsim/procession"
	"github.com/podsim/podsim/station"
)

// Content is compiled [Definitions]. It is immutable, so any number of worlds
// and goroutines may share it.
type Content struct {
	defs Definitions
	sim  sim.Content
	// These are worked out only if a host or a save asks for them.
	digest      func() []byte
	fingerprint func() fingerprint

	items      names[int]
	qualities  names[int]
	locations  names[*sim.Location]
	stations   names[*sim.StationType]
	bays       names[*sim.BayType]
	pods       names[*sim.PodType]
	containers names[*pod.Container]
}

// NewContent checks definitions and compiles them. It keeps their slices and
// maps, so the caller must not change those afterwards.
//
// Its error joins a [*DefinitionError] for every mistake that it finds.
func NewContent(defs Definitions) (*Content, error) {
	c := &Content{defs: defs}
	b := builder{Content: c}
	b.build()
	b.checkLandings()
	library, err := procession.Compile(defs.Processions)
	if err := errors.Join(append(b.mistakes, err)...); err != nil {
		return nil, err
	}
	c.sim.Library = library
	c.digest = sync.OnceValue(func() []byte { return digestOf(defs) })
	c.fingerprint = sync.OnceValue(func() fingerprint { return fingerprintOf(defs) })
	return c, nil
}

func (c *Content) check() error {
	if c == nil || c.digest == nil {
		return sim.Refuse(ErrInvalid, "the content did not come from NewContent")
	}
	return nil
}

// Definitions returns what the content was compiled from, which the caller must
// not change.
func (c *Content) Definitions() Definitions { return c.defs }

// Processions returns the compiled processions, which give a [pod.Flight] its
// meaning.
func (c *Content) Processions() *procession.Library { return c.sim.Library }

// Hash returns a digest of all the definitions, in hexadecimal. Two programs whose
// contents have the same one simulate and draw alike.
func (c *Content) Hash() string { return hex.EncodeToString(c.digest()) }

// RocketCapacity returns how many of an item the rocket of a kind of silo carries.
func (c *Content) RocketCapacity(silo, item string) (int64, error) {
	t, err := c.silo(silo)
	if err != nil {
		return 0, err
	}
	index, err := c.items.find(item)
	if err != nil {
		return 0, err
	}
	return c.sim.Capacity(t, &c.sim.Items[index]), nil
}

func (c *Content) silo(name string) (*sim.StationType, error) {
	t, err := c.stations.find(name)
	if err == nil && t.Role != sim.SiloKind {
		return nil, sim.Refuse(ErrInvalid, "%q is not a silo", name)
	}
	return t, err
}

// names finds the compiled things of one kind.
type names[T any] struct {
	kind   string
	byName map[string]T
}

func (n names[T]) find(name string) (T, error) {
	t, ok := n.byName[name]
	if !ok {
		return t, &NameError{Kind: n.kind, Name: name, Known: slices.Sorted(maps.Keys(n.byName))}
	}
	return t, nil
}

func (c *Content) quality(name string) (int, error) {
	if name == "" {
		return 0, nil
	}
	return c.qualities.find(name)
}

func (c *Content) key(item, quality string) (sim.Key, error) {
	i, err := c.items.find(item)
	if err != nil {
		return 0, err
	}
	q, err := c.quality(quality)
	return sim.MakeKey(i, q), err
}

// qualityName returns the name of a quality as queries give it: empty if normal.
func (c *Content) qualityName(index int) string {
	if index == 0 {
		return ""
	}
	return c.sim.Qualities[index].Name
}

func (c *Content) stack(k sim.Key, count int64) station.Stack {
	return station.Stack{Item: c.sim.ItemOf(k).Name, Quality: c.qualityName(k.Quality()), Count: count}
}
