package sim

import (
	"unsafe"

	"github.com/podsim/podsim/internal/wheel"
)

// In a large world, nearly all of a trip's time would go to waiting for memory,
// one cache line after another. So before a batch of timers fires, prefetch reads
// what their owners are likely to need, in short loops whose loads the processor
// can overlap. Each loop follows the pointers that the one before has fetched.
// Nothing that is read here matters to the result.

// prefetchStations is the size of world below which all is in the cache anyway.
const prefetchStations = 400

const lineBytes = 64

// fetch reads a byte from each cache line of the first bytes of a value.
func fetch[T any](value *T, bytes uintptr) (sum byte) {
	start := unsafe.Pointer(value)
	for offset := uintptr(0); offset < bytes; offset += lineBytes {
		sum += *(*byte)(unsafe.Add(start, offset))
	}
	return sum + *(*byte)(unsafe.Add(start, bytes-1))
}

func fetchAll[T any](value *T) byte { return fetch(value, unsafe.Sizeof(*value)) }

func (w *World) prefetch(due []actor) {
	var sum byte
	var padRoom, hubRoom [wheel.Batch]*Station
	var bookingRoom [wheel.Batch]*booking
	pads, hubs, bookings := padRoom[:0], hubRoom[:0], bookingRoom[:0]
	for _, a := range due {
		switch a := a.(type) {
		case *booking:
			sum += fetchAll(a)
			bookings = append(bookings, a)
		case *Station:
			sum += fetch(a, unsafe.Offsetof(a.Delivery))
			pads = append(pads, a)
		case *Pod:
			sum += fetchAll(a)
		}
	}
	for _, b := range bookings {
		sum += fetch(b.pad, unsafe.Offsetof(b.pad.Trash)) + fetchAll(b.hatch)
		if b.origin != nil {
			sum += byte(b.origin.ID)
		}
	}
	for _, st := range pads {
		if st.Market != nil {
			sum += fetch(st.Market, unsafe.Offsetof(st.Market.Force))
		}
		sum += st.fetchHatches()
	}
	for _, st := range pads {
		if m := st.Market; m != nil && st.Kind == PadKind && len(m.Hubs) == 1 {
			hub := m.Hubs[0]
			sum += fetch(hub, unsafe.Offsetof(hub.Delivery))
			hubs = append(hubs, hub)
		}
	}
	for _, hub := range hubs {
		sum += fetch(hub.Platform, unsafe.Offsetof(hub.Platform.Schedule)) + hub.fetchHatches()
	}
	w.fetched = sum
}

func (st *Station) fetchHatches() (sum byte) {
	for i := range st.Pools {
		if h := st.Pools[i].head; h != nil {
			sum += fetchAll(h)
		}
	}
	return sum
}
