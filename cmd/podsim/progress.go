package main

import (
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"
)

// progressDelay keeps quick jobs from flashing a bar.
const progressDelay = 500 * time.Millisecond

// A progress is a bar on standard error, shown once a job has proved slow, and only on a terminal.
type progress struct {
	bar     *progressbar.ProgressBar // Nil when there is no terminal.
	started time.Time
}

func newProgress(command *cobra.Command, label string) *progress {
	p := &progress{started: time.Now()}
	if file, ok := command.ErrOrStderr().(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		p.bar = progressbar.NewOptions64(1,
			progressbar.OptionSetWriter(file),
			progressbar.OptionSetDescription(label),
			progressbar.OptionThrottle(100*time.Millisecond),
			progressbar.OptionClearOnFinish())
	}
	return p
}

// set shows that done of total steps are finished. A terminal that fails is no reason to stop the job.
func (p *progress) set(done, total int64) {
	if p.bar == nil || time.Since(p.started) < progressDelay {
		return
	}
	if p.bar.GetMax64() != total {
		p.bar.ChangeMax64(total)
	}
	_ = p.bar.Set64(done)
}

// clear removes the bar.
func (p *progress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
