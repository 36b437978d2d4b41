package sweep

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/podsim/podsim/internal/sheet"
)

// WriteTable writes a row for each point, for a terminal.
func (s *Summary) WriteTable(w io.Writer) error {
	table := tabwriter.NewWriter(w, 0, 0, 3, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, strings.Join(slices.Concat(s.Fields, s.Metrics), "\t")+"\t")
	for _, point := range s.Points {
		for _, value := range point.Values {
			fmt.Fprint(table, label(value), "\t")
		}
		for _, e := range point.Metrics {
			fmt.Fprint(table, brief(e.Mean))
			if e.Margin != nil {
				fmt.Fprint(table, " ± ", brief(*e.Margin))
			}
			fmt.Fprint(table, "\t")
		}
		fmt.Fprintln(table)
	}
	if err := table.Flush(); err != nil {
		return err
	}
	_, err := fmt.Fprintf(w, "\n%s\n", s.caption())
	return err
}

func (s *Summary) caption() string {
	if len(s.Seeds) == 1 {
		return "One seed, so no confidence intervals."
	}
	return fmt.Sprintf("Means of %d seeds, with 95%% confidence intervals.", len(s.Seeds))
}

// brief keeps two decimals of a small number and none of a large one.
func brief(x float64) string {
	if math.Abs(x) >= 100 {
		return strconv.FormatFloat(x, 'f', 0, 64)
	}
	return strconv.FormatFloat(math.Round(x*100)/100, 'f', -1, 64)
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
