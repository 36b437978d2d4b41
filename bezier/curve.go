package bezier

import (
	"cmp"
	"math"
	"slices"
)

// A Key shapes a [Curve], which passes through Value + Tangent at Tick.
type Key struct {
	Tick           int
	Value, Tangent float64
}

// A span is one piece of a curve: a + d(b + dc), where d is the time since start.
type span struct {
	start, end float64
	a, b, c    float64
}

func (s *span) at(tick float64) float64 {
	d := tick - s.start
	return s.a + float64(d*(s.b+float64(d*s.c)))
}

// far stands for infinity in the two outer spans, where a real one would turn 0 × d into NaN.
const far = math.MaxFloat64 / 4

// A Curve is a number that changes with time. It holds its end values outside
// its keys. The zero Curve is 0 throughout.
type Curve struct {
	spans []span // They cover all of time, in order.
	// The time between the first key and the last is cut into equal buckets, with one more
	// on each side. Each names the span that it starts in, so most seeks need no search.
	buckets       []uint8
	origin, scale float64
	// A curve that never changes, as most of a layer's do not, has this in place of buckets.
	constant float64
}

// bucketsPerKey leaves few buckets with more than one key in them.
const bucketsPerKey = 32

// NewCurve builds a curve from keys in any order. Of two keys on one tick, the
// later in the list holds from that tick on.
func NewCurve(keys []Key) Curve {
	if len(keys) == 0 {
		return Curve{}
	}
	keys = slices.Clone(keys)
	slices.SortStableFunc(keys, func(a, b Key) int { return cmp.Compare(a.Tick, b.Tick) })

	first, last := keys[0], keys[len(keys)-1]
	spans := make([]span, 0, len(keys)+1)
	spans = append(spans, span{start: -far, end: float64(first.Tick), a: first.Value + first.Tangent})
	for i, to := range keys[1:] {
		from := keys[i]
		if from.Tick == to.Tick {
			continue
		}
		start, end := float64(from.Tick), float64(to.Tick)
		ticks := end - start
		rise := to.Value - from.Value
		spans = append(spans, span{
			start: start, end: end,
			a: from.Value + from.Tangent,
			b: (rise - from.Tangent - from.Tangent) / ticks,
			c: (from.Tangent + to.Tangent) / (ticks * ticks),
		})
	}
	c := Curve{spans: append(spans, span{start: float64(last.Tick), end: far, a: last.Value + last.Tangent})}
	if slices.ContainsFunc(c.spans, func(s span) bool { return s.a != spans[0].a || s.b != 0 || s.c != 0 }) {
		c.fillBuckets()
	} else {
		c.constant = spans[0].at(0)
	}
	return c
}

func (c *Curve) fillBuckets() {
	first, last := c.Range()
	count := bucketsPerKey * (len(c.spans) - 2)
	width := max(last-first, 1) / float64(max(count, 1))
	c.origin, c.scale, c.buckets = first-width, 1/width, make([]uint8, count+2)
	for i := range c.buckets {
		c.buckets[i] = uint8(min(c.search(c.origin+float64(float64(i)*width)), math.MaxUint8))
	}
}

// Range returns the ticks of the first and last keys, or zeros if there are none.
func (c *Curve) Range() (first, last float64) {
	if len(c.spans) < 2 {
		return 0, 0
	}
	return c.spans[0].end, c.spans[len(c.spans)-1].start
}

// At returns the value at a finite tick.
func (c *Curve) At(tick float64) float64 {
	if c.buckets == nil {
		return c.constant
	}
	return c.seek(tick)
}

// seek is apart from At so that At is small enough to inline, and a constant curve costs no call.
// Like Sample, it has no call and no index that could panic.
func (c *Curve) seek(tick float64) float64 {
	// The bucket's span, or the next, holds tick unless keys crowd the bucket or are too many for a byte.
	// This guess is only used once it is checked, so its rounding cannot reach the result.
	spans, i := c.spans, uint(0)
	if bucket := uint(int((tick - c.origin) * c.scale)); bucket < uint(len(c.buckets)) {
		i = uint(c.buckets[bucket])
	}
	if i < uint(len(spans)) {
		if s := &spans[i]; tick >= s.start && tick < s.end {
			return s.at(tick)
		}
	}
	if i++; i < uint(len(spans)) {
		if s := &spans[i]; tick >= s.start && tick < s.end {
			return s.at(tick)
		}
	}
	if i = find(spans, tick); i < uint(len(spans)) {
		return spans[i].at(tick)
	}
	return 0
}

// find returns the last span that starts at or before tick, or else the first.
func find(spans []span, tick float64) (found uint) {
	for high := uint(len(spans)); found+1 < high; {
		if middle := (found + high) / 2; middle < uint(len(spans)) && tick >= spans[middle].start {
			found = middle
		} else {
			high = middle
		}
	}
	return found
}

// A Cursor remembers where a curve was last sampled. It is only a cache: any
// cursor gives the same result on any curve. The zero Cursor is ready to use.
type Cursor struct{ span uint }

// Sample returns the same value as [Curve.At]. It is faster when successive
// calls with one cursor ask for nearby ticks.
func (c *Curve) Sample(cursor *Cursor, tick float64) float64 {
	// With no call and no index that could panic, this needs no stack frame, which is a good part of its cost.
	spans := c.spans
	if i := cursor.span; i < uint(len(spans)) {
		if s := &spans[i]; tick >= s.start && tick < s.end {
			return s.at(tick)
		}
	}
	i := find(spans, tick)
	if cursor.span = i; i < uint(len(spans)) {
		return spans[i].at(tick)
	}
	return 0
}

// search returns the last span that starts at or before tick. Its loop has no
// branch that depends on the data, since a seek would mispredict half of them.
func (c *Curve) search(tick float64) int {
	spans, low := c.spans, 0
	for n := len(spans); n > 1; {
		half := n >> 1
		low += half & -oneIf(tick >= spans[low+half].start)
		n -= half
	}
	return low
}

func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}

// A ColorKey shapes a [ColorCurve].
type ColorKey struct {
	Tick           int
	Value, Tangent Color
}

// A ColorCurve is a [Curve] for each part of a colour. The zero ColorCurve is transparent black.
type ColorCurve struct{ r, g, b, a Curve }

// NewColorCurve builds a colour curve from keys in any order.
func NewColorCurve(keys []ColorKey) ColorCurve {
	part := func(of func(Color) float64) Curve {
		scalars := make([]Key, len(keys))
		for i, key := range keys {
			scalars[i] = Key{key.Tick, of(key.Value), of(key.Tangent)}
		}
		return NewCurve(scalars)
	}
	return ColorCurve{
		part(func(c Color) float64 { return c.R }),
		part(func(c Color) float64 { return c.G }),
		part(func(c Color) float64 { return c.B }),
		part(func(c Color) float64 { return c.A }),
	}
}

// At returns the colour at a finite tick. Tangents can take its parts outside 0 to 1.
func (c *ColorCurve) At(tick float64) Color {
	if len(c.r.spans) == 0 {
		return Color{}
	}
	i := c.r.search(tick) // The four parts share their ticks.
	return Color{c.r.spans[i].at(tick), c.g.spans[i].at(tick), c.b.spans[i].at(tick), c.a.spans[i].at(tick)}
}
