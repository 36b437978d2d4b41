package main

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/podsim/podsim"
	"github.com/podsim/podsim/pod"
	"github.com/podsim/podsim/pod/flight"
	"github.com/podsim/podsim/render/scenery"
	"github.com/podsim/podsim/replica"
	"github.com/podsim/podsim/station"
)

// A remote session is a server's predicting client.
type remote struct {
	client   *replica.Client
	refusals []error
}

func join(ctx context.Context, content *podsim.Content, link string) (*remote, error) {
	options, err := replica.ParseLink(link)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, 15*time.Second)
	defer cancel()
	client, err := replica.Join(ctx, content, options)
	return &remote{client: client}, err
}

func (r *remote) step(controls flight.Controls) (news, error) {
	n := news{r.client.Step(controls), r.refusals}
	for _, answer := range r.client.Answers() {
		if answer.Err != nil {
			n.refusals = append(n.refusals, answer.Err)
		}
	}
	r.refusals = nil
	return n, r.client.Err()
}

func (r *remote) order(order podsim.Order) {
	if _, err := r.client.Order(order); err != nil {
		r.refusals = append(r.refusals, err)
	}
}

func (r *remote) look(sight *scenery.Sight) error {
	c, here := r.client, r.client.Surface()
	*sight = scenery.Sight{Tick: c.Now(), Bodies: c.AppendBodies(sight.Bodies[:0]), Tugs: c.AppendTugs(sight.Tugs[:0]), Physics: c.Physics}
	for _, surface := range r.surfaces() {
		if surface.Name == here {
			sight.Surface = surface
		}
	}
	for _, s := range c.Stations() {
		if s.Surface == here {
			sight.Buildings = append(sight.Buildings, scenery.Building{Prototype: s.Prototype, Position: s.Position})
		}
	}
	for _, bay := range c.Bays() {
		if bay.Surface == here {
			sight.Buildings = append(sight.Buildings, scenery.Building{Prototype: bay.Prototype, Position: bay.Position})
		}
	}
	for _, container := range c.Containers() {
		if container.Surface == here {
			sight.Containers = append(sight.Containers, container.Position)
		}
	}
	for _, p := range c.Pods() {
		surface := p.To.Surface
		if c.Now()-p.Flight.LiftOff < int64(c.Content().Processions().Timing(p.Flight.Path).Departure) {
			surface = p.From
		}
		if surface == here || p.Flight.Pod == c.Riding() {
			sight.Flights = append(sight.Flights, p.Flight)
		}
	}
	return nil
}

func (r *remote) watch(surface string, at station.Position) { r.client.Watch(surface, at) }
func (r *remote) ride(id pod.ID)                            { r.client.Ride(id) }
func (r *remote) riding() pod.ID                            { return r.client.Riding() }
func (r *remote) force() string                             { return cmp.Or(r.client.Player().Force, "player") }
func (r *remote) close()                                    { r.client.Close() }

func (r *remote) surfaces() (all []station.SurfaceInfo) {
	for _, s := range r.client.Surfaces() {
		all = append(all, station.SurfaceInfo{Name: s.Name, Location: s.Location, Platform: s.Platform})
	}
	return all
}

func (r *remote) stations() []replica.Station {
	return slices.DeleteFunc(slices.Clone(r.client.Stations()), func(s replica.Station) bool { return s.Force != r.force() })
}
