package procession

import "github.com/podsim/podsim/catalogue"

// A Lookup is one request that a flight makes of a catalogue, with its answer.
type Lookup struct {
	Phase Usage
	// Field is the setting that asks: "graphic", "mask_graphic" or "effect_graphic"
	// of a layer, "audio" of an audio event, or the pod's "default_graphic" or "default_shadow_graphic".
	Field string
	// Item is the place of that layer or audio event in the timeline, or -1 for the pod.
	Item  int
	Entry catalogue.Entry
	// Both are nil if the catalogues have no such entry.
	Sprite *catalogue.Sprite
	Sound  *catalogue.Sound
}

// Missing reports whether nothing answers the request, so that a player skips it.
func (l Lookup) Missing() bool { return l.Sprite == nil && l.Sound == nil }

// Lookups lists every request that a flight makes of a setting's catalogues, phase by phase.
func (l *Library) Lookups(f Flight, setting Setting) []Lookup {
	var lookups []Lookup
	for _, phase := range []Usage{Departure, Intermezzo, Arrival} {
		timeline := l.Timeline(f, phase)
		if timeline == nil {
			continue
		}
		scope := setting.scope(setting.end(f, phase))
		look := func(field string, item int, graphic *catalogue.Graphic) {
			if sprite, entry := scope.Sprite(graphic); entry.Kind != catalogue.Inline {
				lookups = append(lookups, Lookup{Phase: phase, Field: field, Item: item, Entry: entry, Sprite: sprite})
			}
		}
		if pod := setting.Pod; pod != nil {
			look("default_graphic", -1, &pod.Graphic)
			look("default_shadow_graphic", -1, &pod.Shadow)
		}
		for i := range timeline.Layers {
			layer := &timeline.Layers[i]
			look("graphic", i, &layer.Graphic)
			look("mask_graphic", i, &layer.Mask)
			look("effect_graphic", i, &layer.EffectGraphic)
		}
		for i := range timeline.Audio {
			if sound, entry := scope.Sound(&timeline.Audio[i].Audio); entry.Kind != catalogue.Inline {
				lookups = append(lookups, Lookup{Phase: phase, Field: "audio", Item: i, Entry: entry, Sound: sound})
			}
		}
	}
	return lookups
}
