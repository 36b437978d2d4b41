package station

import "math"

// A Histogram counts durations. Its buckets are at most 1/64 of their value
// wide, and only those in use are listed, in rising order.
type Histogram struct {
	Buckets []Bucket `json:"buckets,omitempty"`
	// Count is the number of durations, and Sum their total in ticks.
	Count int64 `json:"count"`
	Sum   int64 `json:"sum"`
}

// A Bucket holds Count durations, the shortest Min and the longest Max ticks.
type Bucket struct {
	Min   int64 `json:"min"`
	Max   int64 `json:"max"`
	Count int64 `json:"count"`
}

// Percentile returns a duration that p percent of all do not exceed: the
// longest in the bucket where that rank falls. It returns 0 if there are none.
func (h Histogram) Percentile(p float64) int64 {
	rank := math.Ceil(p * float64(h.Count) / 100)
	var seen, longest int64
	for _, b := range h.Buckets {
		seen, longest = seen+b.Count, b.Max
		if float64(seen) >= rank {
			break
		}
	}
	return longest
}
