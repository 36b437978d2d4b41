package procession_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/podsim/podsim/catalogue"
	"github.com/podsim/podsim/procession"
)

var (
	passenger = procession.Viewer{Passenger: true, Height: 10}
	outside   = procession.Viewer{Height: 10}
)

// square is a sprite two tiles across.
func square(file string, frames int) catalogue.Sprite {
	return catalogue.Sprite{Layers: []catalogue.Sheet{{Filename: file, Width: 64, Height: 64, FrameCount: frames}}}
}

func inline(file string, frames int) catalogue.Graphic {
	return catalogue.Graphic{Source: catalogue.InlineAnimation, Sprite: square(file, frames)}
}

func key(tick int, parts ...float64) procession.Key {
	k := procession.Key{Tick: tick}
	copy(k.Value[:], parts)
	return k
}

func track(channel string, keys ...procession.Key) procession.Track {
	return procession.Track{Channel: channel, Keys: keys}
}

func layer(kind procession.LayerType, file string, tracks ...procession.Track) procession.Layer {
	l := procession.NewLayer(kind)
	l.Graphic, l.Tracks = inline(file, 1), tracks
	return l
}

// A rig is a flight of three timelines of 100 ticks, which a test fills in and then plays.
type rig struct {
	t                              *testing.T
	departure, intermezzo, arrival procession.Timeline
	ground                         *procession.Timeline
	groups                         []procession.Group
	setting                        procession.Setting

	files  catalogue.Files
	player *procession.Player
	flight procession.Flight
}

func newRig(t *testing.T) *rig {
	r := &rig{t: t, setting: procession.Setting{Pod: &procession.Pod{Graphic: inline("pod", 1)}}}
	r.departure.Duration, r.intermezzo.Duration, r.arrival.Duration = 100, 100, 100
	return r
}

func (r *rig) start(wait int32) {
	library, err := procession.Compile(procession.Definitions{Groups: r.groups, Processions: []procession.Procession{
		{Name: "up", Usage: procession.Departure, Timeline: r.departure},
		{Name: "coast", Usage: procession.Intermezzo, Timeline: r.intermezzo},
		{Name: "down", Usage: procession.Arrival, Timeline: r.arrival, GroundTimeline: r.ground},
	}})
	require.NoError(r.t, err)
	r.player = library.NewPlayer(&r.files, r.setting)
	r.flight = procession.Flight{Departure: 1, Intermezzo: 2, Arrival: 3, Wait: wait}
}

func (r *rig) frame(tick float64, viewer procession.Viewer) *procession.Frame {
	var frame procession.Frame
	r.player.Frame(&frame, r.flight, tick, viewer)
	return &frame
}

// drawn lists the files of a frame's draws, back to front.
func (r *rig) drawn(tick float64, viewer procession.Viewer) []string {
	var files []string
	for _, d := range r.frame(tick, viewer).Draws {
		files = append(files, r.files.Name(d.Image.File))
	}
	return files
}

func (r *rig) draw(tick float64, viewer procession.Viewer, file string) procession.Draw {
	i := slices.Index(r.drawn(tick, viewer), file)
	require.GreaterOrEqual(r.t, i, 0, "%s is not drawn on tick %v", file, tick)
	return r.frame(tick, viewer).Draws[i]
}
