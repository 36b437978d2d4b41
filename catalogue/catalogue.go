// Package catalogue describes sprites, animations and sounds, and looks them up by number.
//
// A timeline does not name the picture of a cloud or a flame. It asks for an
// index in the [Catalogue] of the pod, the location or the hatch, so that one
// timeline serves every world and every pod. A [Graphic] or an [Audio] is such
// a request, and a [Scope] answers it. A request that nothing answers is
// skipped; it is never an error.
//
// Everything here is plain data. Files are named as mods name them
// ("__base__/graphics/pod.png"), and this package opens none.
package catalogue

import "slices"

// A Catalogue holds numbered graphics and sounds. Of two entries with one index, the later wins.
type Catalogue struct {
	Graphics []GraphicEntry `json:"graphics,omitempty"`
	Sounds   []SoundEntry   `json:"sounds,omitempty"`
}

// A GraphicEntry is a numbered sprite or animation.
type GraphicEntry struct {
	Index  uint32 `json:"index"`
	Sprite Sprite `json:"sprite"`
}

// A SoundEntry is a numbered sound.
type SoundEntry struct {
	Index uint32 `json:"index"`
	Sound Sound  `json:"sound"`
}

// Sprite returns the graphic with an index, or nil. A nil Catalogue is empty.
func (c *Catalogue) Sprite(index uint32) *Sprite {
	if c == nil {
		return nil
	}
	for i := range slices.Backward(c.Graphics) {
		if c.Graphics[i].Index == index {
			return &c.Graphics[i].Sprite
		}
	}
	return nil
}

// Sound returns the sound with an index, or nil. A nil Catalogue is empty.
func (c *Catalogue) Sound(index uint32) *Sound {
	if c == nil {
		return nil
	}
	for i := range slices.Backward(c.Sounds) {
		if c.Sounds[i].Index == index {
			return &c.Sounds[i].Sound
		}
	}
	return nil
}

// A Source says where a graphic or a sound comes from. The empty Source means [None].
type Source string

// The sources, spelt as in mods.
const (
	None            Source = "none"
	InlineSprite    Source = "sprite"
	InlineAnimation Source = "animation"
	InlineSound     Source = "sound"
	InlineLoop      Source = "looped-sound"
	FromPod         Source = "pod-catalogue"
	FromLocation    Source = "location-catalogue"
	FromHatch       Source = "hatch-catalogue"
	// HatchLight is the location's entry whose index the hatch gives.
	HatchLight Source = "hatch-location-catalogue-index"
)

// A Graphic asks for a picture.
type Graphic struct {
	Source Source `json:"type"`
	Index  uint32 `json:"catalogue_id"`
	Sprite Sprite `json:"sprite,omitzero"` // For the inline sources.
}

// An Audio asks for a sound.
type Audio struct {
	Source Source `json:"type"`
	Index  uint32 `json:"catalogue_id"`
	Sound  Sound  `json:"sound,omitzero"` // For the inline sources.
}

// A Kind says whose catalogue a request addresses.
type Kind uint8

// The kinds of catalogue. Inline is for what is in none.
const (
	Inline Kind = iota
	Pod
	Location
	Hatch
)

// String returns "inline", "pod", "location" or "hatch".
func (k Kind) String() string { return [...]string{"inline", "pod", "location", "hatch"}[k&3] }

// An Entry is the address of a graphic or a sound.
type Entry struct {
	Kind  Kind
	Index uint32
}

// A Scope is the catalogues in reach at one moment of a flight. Any may be nil.
type Scope struct {
	Pod, Location *Catalogue
	// Hatch is tried before the other two.
	Hatch *Catalogue
	// Light is the index that [HatchLight] stands for, or nil if the hatch gives none.
	Light *uint32
}

// Sprite returns the picture that g asks for, or nil, and the entry that it
// addresses. The entry's kind is [Inline] if g addresses no catalogue.
func (s Scope) Sprite(g *Graphic) (*Sprite, Entry) {
	if g.Source == InlineSprite || g.Source == InlineAnimation {
		return &g.Sprite, Entry{}
	}
	catalogue, entry := s.address(g.Source, g.Index)
	if entry.Kind == Inline {
		return nil, entry
	}
	if sprite := s.Hatch.Sprite(entry.Index); sprite != nil {
		return sprite, Entry{Hatch, entry.Index}
	}
	return catalogue.Sprite(entry.Index), entry
}

// Sound is like [Scope.Sprite], for a sound.
func (s Scope) Sound(a *Audio) (*Sound, Entry) {
	if a.Source == InlineSound || a.Source == InlineLoop {
		return &a.Sound, Entry{}
	}
	catalogue, entry := s.address(a.Source, a.Index)
	if entry.Kind == Inline {
		return nil, entry
	}
	if sound := s.Hatch.Sound(entry.Index); sound != nil {
		return sound, Entry{Hatch, entry.Index}
	}
	return catalogue.Sound(entry.Index), entry
}

func (s Scope) address(source Source, index uint32) (*Catalogue, Entry) {
	switch {
	case source == FromPod:
		return s.Pod, Entry{Pod, index}
	case source == FromLocation:
		return s.Location, Entry{Location, index}
	case source == FromHatch:
		return s.Hatch, Entry{Hatch, index}
	case source == HatchLight && s.Light != nil:
		return s.Location, Entry{Location, *s.Light}
	}
	return nil, Entry{}
}
