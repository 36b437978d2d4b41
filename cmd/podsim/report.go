package main

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/podsim/podsim/internal/atomicfile"
	"github.com/podsim/podsim/internal/history"
	"github.com/podsim/podsim/internal/htmlreport"
	"github.com/podsim/podsim/internal/scenario"
)

// reportFlags are `podsim run --report` and `--csv`.
type reportFlags struct {
	html, csv string

	title   string
	page    *atomicfile.File
	history *history.History
}

func (f *reportFlags) register(command *cobra.Command) {
	command.Flags().StringVar(&f.html, "report", "", "write the run to `FILE.html`, as one page that opens offline")
	command.Flags().StringVar(&f.csv, "csv", "", "write the run's tables and graphs into the folder `DIR`, as CSV")
	_ = command.MarkFlagFilename("report", "html") // These fail only on a flag that does not exist.
	_ = command.MarkFlagDirname("csv")
}

// open prepares the outputs before the run, so that a mistyped folder does not cost one.
// The caller defers discard.
func (f *reportFlags) open(args []string) (err error) {
	if f.title = "Scenario"; len(args) > 0 {
		f.title = filepath.Base(args[0])
	}
	// This keeps `run --report network.json` from replacing the scenario that it meant to name.
	if extension := strings.ToLower(filepath.Ext(f.html)); f.html != "" && extension != ".html" && extension != ".htm" {
		return usageErrorf("--report %s: give a file name that ends in .html", f.html)
	}
	if f.csv != "" {
		if err := os.MkdirAll(f.csv, 0o777); err != nil {
			return err
		}
	}
	if f.html != "" {
		f.page, err = atomicfile.Create(f.html)
	}
	return err
}

func (f *reportFlags) discard() {
	if f.page != nil {
		f.page.Discard()
	}
}

// advance moves the run on, and records it if there is anything to write.
func (f *reportFlags) advance(ctx context.Context, run *scenario.Run, end int64, observer scenario.Observer) (err error) {
	if f.html == "" && f.csv == "" {
		return run.AdvanceTo(ctx, end, observer)
	}
	f.history, err = history.Record(ctx, run, end, observer)
	return err
}

func (f *reportFlags) write(report *scenario.Report) error {
	if f.page != nil {
		if err := htmlreport.Write(f.page, f.title, report, f.history); err != nil {
			return err
		}
		if err := f.page.Commit(); err != nil {
			return err
		}
	}
	if f.csv != "" {
		return history.WriteCSV(f.csv, report, f.history)
	}
	return nil
}
