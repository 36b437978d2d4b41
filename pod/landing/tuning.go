package landing

import (
	"errors"
	"slices"

	"github.com/podsim/podsim/internal/param"
)

// A Setup is one kind of pod on one planet: all that decides how a body moves.
type Setup struct {
	Planet Planet `json:"planet"`
	Pod    Pod    `json:"pod"`
}

// A Setting is a number that can be tuned, with the range that it must lie in.
type Setting struct {
	// Key is its path in a Setup, such as "pod.hover.ride" or "planet.ocean.waves[1].length".
	Key   string  `json:"key"`
	Unit  string  `json:"unit"`
	Value float64 `json:"value"`
	Min   float64 `json:"min"`
	Max   float64 `json:"max"`
	Whole bool    `json:"whole"`
}

// Settings lists every number that Tuned can change.
func (s Setup) Settings() []Setting {
	var settings []Setting
	for _, number := range param.List(s) {
		settings = append(settings, Setting(number))
	}
	return settings
}

// Validate names each key whose value cannot be simulated.
func (s Setup) Validate() error {
	return errors.Join(param.Under("planet", s.Planet.Validate()), param.Under("pod", s.Pod.Validate()))
}

// Tuned returns a copy with one setting changed. It refuses an unknown key, and
// a value that could not be simulated.
func (s Setup) Tuned(key string, value float64) (Setup, error) {
	// Whatever holds a setting behind a pointer is copied, so that the original stays as it is.
	planet := &s.Planet
	planet.Terrain.Hills, planet.Obstacles = slices.Clone(planet.Terrain.Hills), slices.Clone(planet.Obstacles)
	if planet.Terrain.Map != nil {
		planet.Terrain.Map = new(*planet.Terrain.Map)
	}
	if planet.Ocean != nil {
		planet.Ocean = new(*planet.Ocean)
		planet.Ocean.Waves = slices.Clone(planet.Ocean.Waves)
	}
	err := param.Set(&s, key, value)
	if errors.Is(err, param.ErrNoKey) {
		err = param.Errorf(key, "is not a setting")
	}
	if err == nil {
		err = s.Validate()
	}
	if err != nil {
		return Setup{}, err
	}
	return s, nil
}
