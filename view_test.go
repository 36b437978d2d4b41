package podsim_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/podsim/podsim"
	"github.com/podsim/podsim/pod"
	"github.com/podsim/podsim/procession"
	"github.com/podsim/podsim/station"
)

func TestAPodIsDrawnOnTheSurfaceWhereItIsAndInItsCoordinates(t *testing.T) {
	w, hub, _ := orbitingHub()
	b, view := &bed{World: w, t: t}, w.Content().NewView()
	pad := b.build("cargo-landing-pad", station.Spec{Surface: "verda", Position: station.Position{X: 1000}})
	id := b.ship(hub, at(pad), "stone", 1)
	draws := func(surface string) []procession.Draw {
		list, err := view.AppendSurface(nil, w, surface, float64(w.Now()))
		require.NoError(t, err)
		return list
	}
	b.run(120)
	assert.NotEmpty(t, draws("hauler"))
	assert.Empty(t, draws("verda"))
	b.reach(id, pod.Parking)
	assert.Empty(t, draws("hauler"))
	require.NotEmpty(t, draws("verda"))
	for _, d := range draws("verda") {
		assert.InDelta(t, 1000, d.X, 20)
	}

	_, err := view.AppendSurface(nil, w, "nowhere", 0)
	require.ErrorIs(t, err, podsim.ErrNotFound)
	_, err = newBed(t).Content().NewView().AppendSurface(nil, w, "verda", 0)
	require.ErrorIs(t, err, podsim.ErrInvalid)
}

func TestASurfacesSoundsComeOnceHoweverTheTimeIsCut(t *testing.T) {
	w, hub, pad := orbitingHub()
	(&bed{World: w, t: t}).ship(hub, at(pad), "stone", 1)
	view := w.Content().NewView()
	whole, err := view.AppendSurfaceSounds(nil, w, "hauler", 0, 400)
	require.NoError(t, err)
	require.NotEmpty(t, whole)
	var pieces []podsim.Sound
	for tick := 0.0; tick < 400; tick += 2.5 {
		pieces, _ = view.AppendSurfaceSounds(pieces, w, "hauler", tick, tick+2.5)
	}
	assert.Equal(t, whole, pieces)
}

func TestAFlightFromElsewhereIsChecked(t *testing.T) {
	b := newBed(t)
	_, _, id := b.drop()
	flight, err := b.Flight(id)
	require.NoError(t, err)
	require.NoError(t, b.Content().CheckFlight(flight))
	for _, forge := range []func(*pod.Flight){
		func(f *pod.Flight) { f.Prototype = 9 }, func(f *pod.Flight) { f.To.Location = -1 },
		func(f *pod.Flight) { f.Path.Arrival = 99 }, func(f *pod.Flight) { f.From.Hatch = 999 },
	} {
		forged := flight
		forge(&forged)
		assert.ErrorIs(t, b.Content().CheckFlight(forged), podsim.ErrInvalid)
	}
}
