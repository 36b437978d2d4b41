package sweep

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/podsim/podsim/internal/sheet"
	"github.com/podsim/podsim/internal/words"
)

// WriteTable writes a row for each point, for a terminal.
func (s *Summary) WriteTable(w io.Writer) error {
	var headings []string
	for _, name := range slices.Concat(s.Fields, s.Metrics) {
		headings = append(headings, ">"+name)
	}
	// Padding the margins lines the means up.
	marginWidths := make([]int, len(s.Metrics))
	for _, point := range s.Points {
		for i, e := range point.Metrics {
			marginWidths[i] = max(marginWidths[i], utf8.RuneCountInString(e.marginText()))
		}
	}
	table := words.NewTable(headings...)
	for _, point := range s.Points {
		var row []string
		for _, value := range point.Values {
			row = append(row, label(value))
		}
		for i, e := range point.Metrics {
			margin := e.marginText()
			row = append(row, words.Amount(e.Mean)+margin+strings.Repeat(" ", marginWidths[i]-utf8.RuneCountInString(margin)))
		}
		table.Add(row...)
	}
	_, err := fmt.Fprintf(w, "%s\n%s\n", table.String(), s.caption())
	return err
}

func (e Estimate) marginText() string {
	if e.Margin == nil {
		return ""
	}
	return " ± " + words.Amount(*e.Margin)
}

// WriteJSON writes all of the summary.
func (s *Summary) WriteJSON(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(s)
}

func (s *Summary) caption() string {
	if len(s.Seeds) == 1 {
		return "One seed, so no confidence intervals."
	}
	return fmt.Sprintf("Means of %d seeds, with 95%% confidence intervals.", len(s.Seeds))
}

// WriteCSV writes a row for each point: its values, then each metric's mean and interval.
func (s *Summary) WriteCSV(w io.Writer) error {
	csv := sheet.NewWriter(w)
	var header []any
	for _, field := range s.Fields {
		header = append(header, field)
	}
	header = append(header, "seeds")
	for _, metric := range s.Metrics {
		header = append(header, metric+" mean", metric+" low", metric+" high")
	}
	csv.Row(header...)
	for _, point := range s.Points {
		var row []any
		for _, value := range point.Values {
			row = append(row, plain(value))
		}
		row = append(row, len(s.Seeds))
		for _, e := range point.Metrics {
			if e.Margin == nil {
				row = append(row, e.Mean, "", "")
			} else {
				row = append(row, e.Mean, rounded(e.Mean-*e.Margin), rounded(e.Mean+*e.Margin))
			}
		}
		csv.Row(row...)
	}
	return csv.Flush()
}
