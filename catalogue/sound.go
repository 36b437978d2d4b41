package catalogue

// A Sound is one or more recordings, of which one is played.
type Sound struct {
	Variations []Recording `json:"variations,omitempty"`
}

// A Recording is a sound file and how to play it.
type Recording struct {
	Filename string  `json:"filename"`
	Volume   float64 `json:"volume"` // 1 is as recorded; 0 is silent.
	Speed    float64 `json:"speed"`  // 1 (or 0) is as recorded.
}
