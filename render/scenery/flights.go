package scenery

import (
	"slices"

	"github.com/podsim/podsim/bezier"
	"github.com/podsim/podsim/pod"
	"github.com/podsim/podsim/procession"
	"github.com/podsim/podsim/station"
)

// A playerKey is all of a flight that decides which pictures it needs.
type playerKey struct {
	prototype, from, fromHatch, to, toHatch int32
	departure, intermezzo, arrival          procession.ID
	ground                                  bool
}

func (s *Stage) player(f *pod.Flight) *procession.Player {
	key := playerKey{
		f.Prototype, f.From.Location, f.From.Hatch, f.To.Location, f.To.Hatch,
		f.Path.Departure, f.Path.Intermezzo, f.Path.Arrival, f.Path.Ground,
	}
	if s.players[key] == nil {
		setting := s.content.Setting(*f)
		setting.Pod = s.art.Pod(setting.Pod)
		s.art.DropAbsentLids(&setting.Origin)
		s.art.DropAbsentLids(&setting.Destination)
		if setting.Origin.Location != nil {
			setting.Origin.Location = s.placeNamed(s.defs.Locations[f.From.Location].Name).look
		}
		if setting.Destination.Location != nil {
			setting.Destination.Location = s.placeNamed(s.defs.Locations[f.To.Location].Name).look
		}
		s.players[key] = s.content.Processions().NewPlayer(&s.files, setting)
		s.players[key].Prepare(f.Path)
		s.dayTable = s.art.AbsentDayTable(&s.files)
	}
	return s.players[key]
}

// play fills in a flight's frame, in its surface's coordinates.
func (s *Stage) play(frame *procession.Frame, f *pod.Flight, tick float64, viewer procession.Viewer) {
	s.player(f).Frame(frame, f.Path, tick-float64(f.LiftOff), viewer)
	if frame.LUT == s.dayTable {
		frame.LUT, frame.LUTBlend = 0, 0
	}
	origin := vec(f.To.Position)
	if frame.Surface == procession.Origin {
		origin = vec(f.From.Position)
	}
	frame.Pod, frame.Camera, frame.Station = frame.Pod.Add(origin), frame.Camera.Add(origin), frame.Station.Add(origin)
	move(frame.Draws, origin)
}

// ride fills in the passenger's own flight and camera, and returns that pod, or 0 if there is none.
func (s *Stage) ride(frame *procession.Frame, tick float64) pod.ID {
	id := s.Camera.Ride
	if t := s.tracks[id]; t != nil {
		s.rideBody(frame, t, tick)
		return id
	}
	at := slices.IndexFunc(s.sight.Flights, func(f pod.Flight) bool { return f.Pod == id })
	if at < 0 {
		return 0
	}
	s.play(frame, &s.sight.Flights[at], tick, procession.Viewer{Passenger: true, Height: frame.Height})
	frame.Draws = slices.DeleteFunc(frame.Draws, func(d procession.Draw) bool { return isLid(&d) && frame.HatchOpen == 0 })
	return id
}

// addFlights draws the pods that are on their timelines, as a bystander sees them.
func (s *Stage) addFlights(ridden pod.ID, tick float64) {
	frame := &s.frame
	for i := range s.sight.Flights {
		f := &s.sight.Flights[i]
		if f.Pod == ridden || s.tracks[f.Pod] != nil {
			continue
		}
		if s.play(frame, f, tick, procession.Viewer{}); frame.Phase == procession.Intermezzo {
			continue
		}
		end := &f.To
		if frame.Surface == procession.Origin {
			end = &f.From
		}
		if end.Platform != s.sight.Surface.Platform || !end.Platform && int(end.Location) != s.place.index {
			continue
		}
		for j := range frame.Draws {
			switch d := &frame.Draws[j]; {
			case isLid(d) && frame.HatchOpen == 0: // The building has it, and another pod may be opening it.
			case frame.Above && d.Flags&procession.InWorld == 0:
				s.above = append(s.above, *d)
			default:
				s.world = append(s.world, *d)
			}
		}
	}
}

func isLid(d *procession.Draw) bool {
	return d.Role == procession.RoleHatch || d.Role == procession.RoleGigaBack || d.Role == procession.RoleGigaFront
}

func vec(p station.Position) bezier.Vec { return bezier.Vec{X: p.X, Y: p.Y} }
