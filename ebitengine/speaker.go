package ebitengine

import (
	"encoding/binary"
	"slices"
	"sync"

	"github.com/podsim/podsim/procession"
	"github.com/podsim/podsim/render"
)

// frameBytes is the size of a left and a right sample.
const frameBytes = 8

// A Speaker is the endless stream of the sounds that it is told to play. Give
// it to audio.Context.NewPlayerF32, and set that player's buffer to about 50 ms,
// or sounds will lag behind the picture. It is safe for concurrent use.
type Speaker struct {
	mu      sync.Mutex
	mixer   *render.Mixer
	samples []float32
}

// NewSpeaker returns a silent speaker for an audio context with the given sample rate.
func NewSpeaker(assets *render.Assets, sampleRate int) *Speaker {
	return &Speaker{mixer: render.NewMixer(assets, sampleRate)}
}

// Play plays, starts and stops sounds.
func (s *Speaker) Play(sounds ...procession.Sound) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, sound := range sounds {
		s.mixer.Play(sound)
	}
}

// Stop fades out all that is playing. Call it when the player looks elsewhere.
func (s *Speaker) Stop() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.mixer.Stop()
}

// Read gives whole pairs of little-endian float32 samples, and never ends.
func (s *Speaker) Read(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	count := len(p) / frameBytes * 2
	s.samples = slices.Grow(s.samples[:0], count)[:count]
	s.mixer.Mix(s.samples)
	return binary.Encode(p, binary.LittleEndian, s.samples)
}
