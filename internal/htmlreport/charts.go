package htmlreport

import (
	"fmt"
	"slices"
	"strings"

	"github.com/podsim/podsim"
	"github.com/podsim/podsim/internal/history"
	"github.com/podsim/podsim/internal/words"
	"github.com/podsim/podsim/station"
)

const (
	chartWidth, chartHeight = 240, 60
	// bins is how many stretches a rate is averaged over. Pods arrive in lumps, so finer ones show only noise.
	bins = 30
)

// A chart is a small graph of one series over the whole run, from 0 up to Peak.
type chart struct {
	Title, Subtitle, Note string
	Peak                  float64
	Colour                int
	Outline               string // An SVG path.
}

// outline draws values, at the given ticks, in a chart's box.
func outline(ticks []int64, values []float64, peak float64) string {
	var path strings.Builder
	fmt.Fprintf(&path, "M0 %d", chartHeight)
	span := float64(max(ticks[len(ticks)-1]-ticks[0], 1))
	for i, value := range values {
		fmt.Fprintf(&path, "L%.1f %.1f", chartWidth*float64(ticks[i]-ticks[0])/span, chartHeight*(1-0.95*value/max(peak, 1e-9)))
	}
	fmt.Fprintf(&path, "V%d", chartHeight)
	return path.String()
}

// eachBin calls visit with the first and last sample of each bin.
func eachBin(samples int, visit func(from, to int)) {
	count := min(bins, samples-1)
	for bin := range count {
		visit(bin*(samples-1)/count, (bin+1)*(samples-1)/count)
	}
}

func gain(total []int64) int64 { return total[len(total)-1] - total[0] }

type stationItem struct {
	station *history.Station
	item    *history.Item
}

func stationItems(h *history.History) []stationItem {
	var all []stationItem
	for _, s := range h.Stations {
		for _, item := range s.Items {
			all = append(all, stationItem{s, item})
		}
	}
	return all
}

func throughputCharts(h *history.History, colours palette) selection[chart] {
	chosen := largest(stationItems(h), 12, func(s stationItem) float64 { return float64(gain(s.item.Received)) })
	charts := selection[chart]{Omitted: chosen.Omitted}
	for _, s := range chosen.Shown {
		var ticks []int64
		var rates []float64
		received := s.item.Received
		eachBin(len(h.Ticks), func(from, to int) {
			rate := float64(received[to]-received[from]) * 60 * podsim.TicksPerSecond / float64(h.Ticks[to]-h.Ticks[from])
			ticks, rates = append(ticks, h.Ticks[from], h.Ticks[to]), append(rates, rate, rate)
		})
		peak := slices.Max(rates)
		charts.Shown = append(charts.Shown, chart{
			Title: s.item.Name, Subtitle: "into " + s.station.Name, Note: "mean " + words.Amount(h.PerMinute(gain(received))),
			Peak: peak, Colour: colours[s.item.Name], Outline: outline(ticks, rates, peak),
		})
	}
	return charts
}

func stockCharts(h *history.History, colours palette) selection[chart] {
	chosen := largest(stationItems(h), 24, func(s stationItem) float64 {
		return float64(gain(s.item.Received) + gain(s.item.Sent) + min(slices.Max(s.item.Stock), 1))
	})
	slices.SortStableFunc(chosen.Shown, func(a, b stationItem) int { return strings.Compare(a.item.Name, b.item.Name) })
	charts := selection[chart]{Omitted: chosen.Omitted}
	for _, s := range chosen.Shown {
		levels := make([]float64, len(h.Ticks))
		for i, stock := range s.item.Stock {
			levels[i] = float64(stock)
		}
		peak := slices.Max(levels)
		charts.Shown = append(charts.Shown, chart{
			Title: s.item.Name, Subtitle: "at " + s.station.Name, Note: "ends at " + words.Count(s.item.Stock[len(levels)-1]),
			Peak: peak, Colour: colours[s.item.Name], Outline: outline(h.Ticks, levels, peak),
		})
	}
	return charts
}

// A hatchRow is one station's hatches of one direction.
type hatchRow struct {
	Station, Direction string
	Use                station.HatchUse
	// Shares is the use in each stretch of the run, from 0 to 1.
	Shares []float64

	totals []station.HatchUse
}

func hatchRows(h *history.History) selection[hatchRow] {
	var all []hatchRow
	for _, s := range h.Stations {
		if s.PodsReceived > 0 {
			all = append(all, hatchRow{Station: s.Name, Direction: "receiving", Use: s.Receiving, totals: s.ReceivingUse})
		}
		if s.PodsSent > 0 {
			all = append(all, hatchRow{Station: s.Name, Direction: "sending", Use: s.Sending, totals: s.SendingUse})
		}
	}
	rows := largest(all, 20, func(row hatchRow) float64 { return row.Use.Share() })
	for i := range rows.Shown {
		row := &rows.Shown[i]
		eachBin(len(h.Ticks), func(from, to int) {
			before, after := row.totals[from], row.totals[to]
			share := station.HatchUse{UsedTicks: after.UsedTicks - before.UsedTicks, Ticks: after.Ticks - before.Ticks}.Share()
			row.Shares = append(row.Shares, share)
		})
	}
	return rows
}
