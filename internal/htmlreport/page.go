// Package htmlreport writes a run as one page that opens offline.
//
// The page has no script, and every part of it shows only its largest few entries, so that it
// stays small and readable however long the run or large the network. All names pass through
// html/template.
package htmlreport

import (
	"cmp"
	_ "embed" // For the template and the style sheet.
	"fmt"
	"html/template"
	"io"
	"slices"

	"github.com/podsim/podsim"
	"github.com/podsim/podsim/internal/history"
	"github.com/podsim/podsim/internal/words"
	"github.com/podsim/podsim/station"
)

var (
	//go:embed page.html
	markup string
	//go:embed page.css
	style string
)

// A Run is all that the page tells of.
type Run struct {
	Title     string
	Seed      uint64
	StateHash string
	Findings  []history.Finding
	History   *history.History
	Surfaces  []station.SurfaceInfo
	Totals    []podsim.Total
}

// A selection is the part of a list that the page has room for.
type selection[T any] struct {
	Shown   []T
	Omitted int
}

func first[T any](all []T, count int) selection[T] {
	count = min(count, len(all))
	return selection[T]{all[:count], len(all) - count}
}

// largest selects the members of the greatest size above 0. Equals keep their order.
func largest[T any](all []T, count int, size func(T) float64) selection[T] {
	type sized struct {
		member T
		size   float64
	}
	var ranked []sized
	for _, member := range all {
		if s := size(member); s > 0 {
			ranked = append(ranked, sized{member, s})
		}
	}
	slices.SortStableFunc(ranked, func(a, b sized) int { return cmp.Compare(b.size, a.size) })
	members := make([]T, len(ranked))
	for i := range ranked {
		members[i] = ranked[i].member
	}
	return first(members, count)
}

type page struct {
	Run
	Style      template.CSS
	Start, End int64
	Pods       int
	Remarks    selection[history.Finding]
	Map        networkMap
	Throughput selection[chart]
	Stock      selection[chart]
	Hatches    selection[hatchRow]
	Waits      selection[*history.Station]
	Timeline   timeline
	Items      selection[podsim.Total]
}

// Write writes the page.
func Write(w io.Writer, run Run) error {
	layout, err := template.New("page").Funcs(template.FuncMap{
		"count": words.Count[int64], "number": words.Count[int], "amount": words.Amount, "percent": words.Percent,
		"time": words.Time[int64], "plural": words.Plural[int], "short": short,
		"px":       func(x float64) string { return fmt.Sprintf("%.1f", x) },
		"meanWait": func(q station.Queue) int64 { return q.Ticks / max(q.Pods, 1) },
	}).Parse(markup)
	if err != nil {
		return err
	}
	h := run.History
	colours := newPalette(h.Flows())
	p := page{
		Run: run, Style: template.CSS(style), Start: h.Ticks[0], End: h.Ticks[len(h.Ticks)-1],
		Remarks:    first(run.Findings, 40),
		Map:        drawMap(h, run.Surfaces, colours),
		Throughput: throughputCharts(h, colours),
		Stock:      stockCharts(h, colours),
		Hatches:    hatchRows(h),
		Timeline:   drawTimeline(h),
		Waits: largest(h.Stations, 20, func(s *history.Station) float64 {
			return float64(s.Queue.Ticks + s.Delivery.Percentile(95))
		}),
		Items: largest(run.Totals, 40, func(t podsim.Total) float64 { return float64(t.Initial + t.Supplied) }),
	}
	_, p.Pods = h.Trips()
	return layout.Execute(w, p)
}

// short cuts a name to the room that a drawing has for it.
func short(letters int, name string) string {
	if runes := []rune(name); len(runes) > letters {
		return string(runes[:letters-1]) + "…"
	}
	return name
}

// A palette gives the items that move most a colour each, the same throughout the page. The rest share colour 0.
type palette map[string]int

// colourCount is the number of colour classes in page.css, besides 0.
const colourCount = 8

func newPalette(flows []*history.Flow) palette {
	colours := palette{}
	for _, flow := range flows {
		if colours[flow.Item] == 0 && len(colours) < colourCount {
			colours[flow.Item] = len(colours) + 1
		}
	}
	return colours
}
