package cli

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/uiproof/uiproof/harness"
	"github.com/uiproof/uiproof/internal/base/plain"
	"github.com/uiproof/uiproof/results"
)

// interactive reports whether a person is watching, on a terminal that can redraw a line.
func interactive(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb" && os.Getenv("CI") == ""
}

// trouble counts the finished runs that did not pass.
type trouble struct{ failed, blocked int }

func (t *trouble) add(verdict results.Verdict) {
	switch verdict {
	case results.Failed:
		t.failed++
	case results.Blocked:
		t.blocked++
	}
}

func (t trouble) String() string {
	if t.blocked > 0 {
		return fmt.Sprintf("%d failed, %d blocked", t.failed, t.blocked)
	}
	return fmt.Sprintf("%d failed", t.failed)
}

// progressBar redraws one line, and removes it at the end.
func progressBar(w io.Writer) (show func(harness.Progress), done func()) {
	var bar *progressbar.ProgressBar
	var seen trouble
	show = func(p harness.Progress) {
		if bar == nil {
			bar = progressbar.NewOptions(p.Total, progressbar.OptionSetWriter(w), progressbar.OptionSetWidth(24), progressbar.OptionShowCount(),
				progressbar.OptionShowDescriptionAtLineEnd(), progressbar.OptionClearOnFinish(), progressbar.OptionThrottle(50*time.Millisecond),
				progressbar.OptionSetTheme(progressbar.Theme{Saucer: "█", SaucerPadding: "░"}))
		}
		if p.Total > bar.GetMax() { // further runs, after a bar that has ended
			bar.Reset()
			bar.ChangeMax(p.Total)
		}
		seen.add(p.Verdict)
		bar.Describe(seen.String())
		_ = bar.Set(p.Done) // a bar that cannot be drawn is no reason to stop
	}
	return show, func() {
		if bar != nil {
			_ = bar.Finish()
		}
	}
}

// maxProgressLines is the most runs that get a line each.
const maxProgressLines = 20

// progressLines writes to a log. Of many runs it names the first that do not pass, and otherwise
// only counts, at each tenth and often enough that CI does not take the job for dead.
func progressLines(w io.Writer) func(harness.Progress) {
	var seen trouble
	last := time.Now()
	return func(p harness.Progress) {
		seen.add(p.Verdict)
		switch {
		case p.Total <= maxProgressLines || p.Verdict != results.Passed && seen.failed+seen.blocked <= maxProgressLines/2:
			fmt.Fprintf(w, "[%d/%d] %s run %d: %s\n", p.Done, p.Total, plain.Line(p.Scenario+" ("+p.Generator+")"), p.Run, p.Verdict)
		case p.Done*10/p.Total > (p.Done-1)*10/p.Total || time.Since(last) > time.Minute:
			fmt.Fprintf(w, "[%d/%d] %s so far\n", p.Done, p.Total, seen)
		default:
			return
		}
		last = time.Now()
	}
}
