package netcode

import (
	"encoding/binary"
	"slices"
	"time"

	"github.com/podsim/podsim/pod/rigid"
)

// unacknowledgedMax stops snapshots from piling up in the buffers of a stalled connection, where
// they would only go stale.
const unacknowledgedMax = 20

// A Feed chooses what goes into one client's snapshots. Each body earns credit in every snapshot,
// more the nearer it is; the richest are sent and start again from nothing, so none starves.
type Feed struct {
	// Weight is the credit for a squared distance. Nil means ByDistance.
	Weight func(squaredMetres float64) float64

	credit   []float64 // By ID.
	sequence uint32
	richest  []*Record
}

// ByDistance halves at 100 m, and never falls below a twentieth.
func ByDistance(squaredMetres float64) float64 { return max(0.05, 1/(1+squaredMetres/(100*100))) }

// A Scene is what one snapshot may tell of.
type Scene struct {
	Tick int64
	// Eye is where the player is.
	Eye rigid.Vec
	// Own is the player's body, if any, and OwnState its packed state.
	Own      ID
	OwnState []byte
	// Moving lists the moving bodies on the player's surface. It may include Own.
	Moving []Record
}

// Due reports whether the client has acknowledged enough to be sent another snapshot.
func (f *Feed) Due(inbox *Inbox) bool {
	return int64(f.sequence)-int64(inbox.acknowledged) < unacknowledgedMax
}

// Append appends the next snapshot, sent at a time, keeping all of data within SnapshotBytesMax.
func (f *Feed) Append(data []byte, scene *Scene, inbox *Inbox, at time.Duration) []byte {
	f.sequence++
	header := Header{Tick: scene.Tick, Sequence: f.sequence, Applied: inbox.inForce.Sequence, Late: inbox.late}
	if inbox.stamp != 0 {
		header.Echo = inbox.stamp + uint32((at - inbox.stamped).Microseconds())
	}
	var own []byte
	if len(data)+binary.Size(&header)+len(scene.OwnState) <= SnapshotBytesMax {
		own, header.Own, header.OwnBytes = scene.OwnState, scene.Own, uint16(len(scene.OwnState))
	}
	data, _ = binary.Append(data, wire, &header) // It fails only on a type of no fixed size.
	data = append(data, own...)

	for _, record := range f.rank(scene, header.Own, (SnapshotBytesMax-len(data))/unpitchedRecordBytes) {
		if len(data)+record.size() > SnapshotBytesMax {
			break
		}
		data = record.append(data)
		f.credit[record.ID] = 0
	}
	return data
}

// rank pays every body, and returns the count richest, richest first and then by ID.
func (f *Feed) rank(scene *Scene, own ID, count int) []*Record {
	weight := f.Weight
	if weight == nil {
		weight = ByDistance
	}
	poorer := func(a, b *Record) bool {
		return f.credit[a.ID] < f.credit[b.ID] || f.credit[a.ID] == f.credit[b.ID] && a.ID > b.ID
	}
	f.richest = f.richest[:0]
	for i := range scene.Moving {
		record := &scene.Moving[i]
		if record.ID == own {
			continue
		}
		if short := int(record.ID) + 1 - len(f.credit); short > 0 {
			f.credit = append(f.credit, make([]float64, short)...)
		}
		apart := record.Position.Sub(scene.Eye)
		f.credit[record.ID] += weight(apart.Dot(apart))

		place := len(f.richest)
		for place > 0 && poorer(f.richest[place-1], record) {
			place--
		}
		if place < count {
			f.richest = slices.Insert(f.richest[:min(len(f.richest), count-1)], place, record)
		}
	}
	return f.richest
}
