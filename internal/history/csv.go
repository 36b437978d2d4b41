package history

import (
	"io"
	"math"
	"os"
	"path/filepath"

	"github.com/podsim/podsim"
	"github.com/podsim/podsim/internal/atomicfile"
	"github.com/podsim/podsim/internal/sheet"
)

// A Finding is a remark on a run.
type Finding struct{ Code, Message string }

// WriteCSV writes the run into a folder, as one file for each table.
func (h *History) WriteCSV(dir string, totals []podsim.Total, findings []Finding) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	for _, table := range []struct {
		file string
		rows func(*sheet.Writer)
	}{
		{"stations.csv", h.stationRows},
		{"history.csv", h.sampleRows},
		{"flows.csv", h.flowRows},
		{"items.csv", func(w *sheet.Writer) { totalRows(w, totals) }},
		{"findings.csv", func(w *sheet.Writer) { findingRows(w, findings) }},
	} {
		err := atomicfile.Write(filepath.Join(dir, table.file), func(file io.Writer) error {
			w := sheet.NewWriter(file)
			table.rows(w)
			return w.Flush()
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func thousandths(x float64) float64 { return math.Round(x*1000) / 1000 }

func (h *History) stationRows(w *sheet.Writer) {
	w.Row("station", "prototype", "surface", "force", "bays", "pods_received", "pods_sent", "receiving_hatch_use", "sending_hatch_use",
		"pods_queued", "queue_max", "delivery_p50_ticks", "delivery_p95_ticks", "delivery_max_ticks")
	for _, s := range h.Stations {
		w.Row(s.Name, s.Prototype, s.Surface, s.Force, s.Bays, s.PodsReceived, s.PodsSent,
			thousandths(s.Receiving.Share()), thousandths(s.Sending.Share()), s.Queue.Pods, s.Queue.LengthMax,
			s.Delivery.Percentile(50), s.Delivery.Percentile(95), s.Delivery.Percentile(100))
	}
}

func (h *History) sampleRows(w *sheet.Writer) {
	w.Row("tick", "station", "item", "stock", "received", "sent")
	for i, tick := range h.Ticks {
		for _, s := range h.Stations {
			for _, item := range s.Items {
				w.Row(tick, s.Name, item.Name, item.Stock[i], item.Received[i], item.Sent[i])
			}
		}
	}
}

func (h *History) flowRows(w *sheet.Writer) {
	w.Row("from", "to", "item", "delivered", "per_minute")
	for _, flow := range h.Flows() {
		w.Row(flow.From, flow.To, flow.Item, flow.Count, thousandths(h.PerMinute(flow.Count)))
	}
}

func totalRows(w *sheet.Writer, totals []podsim.Total) {
	w.Row("item", "initial", "supplied", "consumed", "in_stations", "in_flight", "on_ground", "lost")
	for _, t := range totals {
		w.Row(t.Item, t.Initial, t.Supplied, t.Consumed, t.InStations, t.InFlight, t.OnGround, t.Lost)
	}
}

func findingRows(w *sheet.Writer, findings []Finding) {
	w.Row("code", "message")
	for _, finding := range findings {
		w.Row(finding.Code, finding.Message)
	}
}
