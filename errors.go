package podsim

import (
	"errors"
	"fmt"

	"github.com/podsim/podsim/internal/sim"
)

// The kinds of refusal. Test for them with [errors.Is]; the error's own text
// names the thing and the numbers. A refused order changes nothing.
var (
	// ErrNotFound means that an id is stale or a name unknown.
	ErrNotFound = sim.ErrNotFound
	// ErrInvalid means that the order could never work as it is written.
	ErrInvalid = sim.ErrInvalid
	// ErrNotReady means that no hatch is free, no rocket is ready, or the
	// target platform is in flight.
	ErrNotReady = sim.ErrNotReady
	// ErrNoRoom means that items do not fit.
	ErrNoRoom = sim.ErrNoRoom
	// ErrNoStock means that the items are not there.
	ErrNoStock = sim.ErrNoStock
	// ErrForbidden means that [World.ApplyAs] was given an order that is not
	// the force's to give.
	ErrForbidden = errors.New("forbidden")
)

// A NameError reports a name that the content or the world does not know. It
// matches [ErrNotFound].
type NameError struct {
	// Kind is what was looked for, such as "item" or "surface".
	Kind, Name string
	// Known lists the names that would do, for suggesting one.
	Known []string
}

func (e *NameError) Error() string { return fmt.Sprintf("no %s is named %q", e.Kind, e.Name) }

// Unwrap returns ErrNotFound.
func (e *NameError) Unwrap() error { return ErrNotFound }

// A DefinitionError is one mistake in [Definitions]. [NewContent] returns all
// that it finds, joined with [errors.Join].
type DefinitionError struct {
	// Type is the game's prototype type, such as "item" or "cargo-bay".
	Type, Name string
	// Field is the game's name for the field, if there is one.
	Field   string
	Message string
}

func (e *DefinitionError) Error() string {
	if e.Field == "" {
		return fmt.Sprintf("%s %q: %s", e.Type, e.Name, e.Message)
	}
	return fmt.Sprintf("%s %q: %s: %s", e.Type, e.Name, e.Field, e.Message)
}
