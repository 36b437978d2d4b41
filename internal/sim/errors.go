package sim

import (
	"errors"
	"fmt"
)

// The kinds of refusal, which package podsim documents.
var (
	ErrNotFound = errors.New("not found")
	ErrInvalid  = errors.New("invalid")
	ErrNotReady = errors.New("not ready")
	ErrNoRoom   = errors.New("no room")
	ErrNoStock  = errors.New("not in stock")
)

type refusal struct {
	kind    error
	message string
}

func (r refusal) Error() string { return r.message }
func (r refusal) Unwrap() error { return r.kind }

// Refuse returns an error that reads as its message alone and matches kind.
func Refuse(kind error, format string, args ...any) error {
	return refusal{kind, fmt.Sprintf(format, args...)}
}
