package mods

import (
	"context"

	"github.com/podsim/podsim"
	"github.com/podsim/podsim/internal/decode"
)

// Loaded is content that is ready to simulate, with the data that it came from.
type Loaded struct {
	*Data
	// Definitions is the plain form of Content, to change and compile again.
	Definitions podsim.Definitions
}

// Load is [Run] followed by [Data.Decode]. Close the result when its Files are no longer needed.
// If the input is at fault, the error is [Problems] and holds the warnings too.
func Load(ctx context.Context, options Options) (*Loaded, error) {
	data, err := Run(ctx, options)
	if err != nil {
		return nil, err
	}
	definitions, problems := data.Decode()
	data.Problems = append(data.Problems, problems...)
	if problems.Err() != nil {
		data.Close()
		return nil, data.Problems
	}
	return &Loaded{Data: data, Definitions: definitions}, nil
}

// Decode reads the prototypes that podsim models. It carries on past mistakes, using defaults,
// and returns them all.
func (d *Data) Decode() (podsim.Definitions, Problems) {
	definitions, problems := decode.Definitions(d.Raw, decode.Options{Partial: d.Dump != "", Files: d.Files})
	for i, found := range problems {
		problems[i] = d.Place(found)
	}
	return definitions, problems
}
