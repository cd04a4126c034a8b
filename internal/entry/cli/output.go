package cli

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	desktop "github.com/pkg/browser"
	"github.com/spf13/cobra"

	"github.com/uiproof/uiproof/harness"
	"github.com/uiproof/uiproof/internal/base/plain"
	"github.com/uiproof/uiproof/report"
	"github.com/uiproof/uiproof/results"
)

// output holds the flags of every command that produces a result.
type output struct {
	dir  string
	json bool
	open bool
}

func (o *output) addFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&o.dir, "out", "", "write the results to `DIR`, new or empty (default uiproof-results/<run id>)")
	cmd.Flags().BoolVar(&o.json, "json", false, "print results.json in place of the summary")
	cmd.Flags().BoolVar(&o.open, "open", false, "open the report in your browser")
	_ = cmd.MarkFlagDirname("out") // fails only for a flag that does not exist
}

// progress returns what shows finished runs, and what ends the display.
func (o *output) progress(cmd *cobra.Command) (show func(harness.Progress), done func()) {
	if interactive(cmd.ErrOrStderr()) {
		return progressBar(cmd.ErrOrStderr())
	}
	return progressLines(cmd.ErrOrStderr()), func() {}
}

// finish prints a result and turns its verdict into the exit code.
func (o *output) finish(cmd *cobra.Command, result *harness.Result) error {
	if o.json {
		if err := result.Record.Encode(cmd.OutOrStdout()); err != nil {
			return exit{exitWrite, err}
		}
	} else {
		report.Terminal(cmd.OutOrStdout(), result.Folder, result.Record)
	}
	// Neither of these is part of the result, so neither changes the exit code.
	if err := report.GitHubActions(cmd.ErrOrStderr(), result.Record); err != nil {
		printError(cmd.ErrOrStderr(), fmt.Errorf("the step summary was not written: %w", err))
	}
	if o.open {
		if err := openFile(result.Folder.Path(report.HTMLFile)); err != nil {
			printError(cmd.ErrOrStderr(), fmt.Errorf("the report was not opened: %w", err))
		}
	}
	switch {
	case result.Record.Interrupted && cmd.Context().Err() != nil:
		return exit{code: exitInterrupted}
	case result.Record.Verdict == results.Passed:
		return nil
	case result.Record.Verdict == results.Failed:
		return exit{code: exitFailed}
	}
	return exit{code: exitBlocked}
}

func openFile(name string) error {
	path, err := filepath.Abs(name)
	if err != nil {
		return err
	}
	// The opener must keep out of --json, and a browser that it starts must not hold our pipes open.
	desktop.Stdout, desktop.Stderr = nil, nil
	return desktop.OpenFile(path)
}

// asFlags names the options of package harness as the command line does.
var asFlags = strings.NewReplacer("Options.OnlyScenarios", "--scenario", "Options.OnlyGenerators", "--generator", "Options.Runs", "--runs",
	"Options.OnlyTags", "--tag", "Options.Repair", "--repair", "Options.MaxRuns", "--max-runs",
	"Options.Shard", "--shard", "Options.Baseline", "--baseline", "Options.NoBaseline", "--no-baseline", "Options.Reference", "--reference",
	"Options.Explain", "--explain", "Options.Pairwise", "--pairwise", "Options.Record", "--record", "Options.Resume", "--resume", "Options.Recheck", "--recheck", "Options.SaveFlow", "--save-flow",
	"Options.Jobs", "--jobs", "Options.Flow.Timeout", "--timeout", "Options.Flow.Budget", "--budget", "Options.App.URL", "--url",
	"Options.App.AllowOrigins", "--allow-origin", "Options.App.PreviewCommit", "--preview-commit", "Options.App.Attach", "--attach",
	"PlaywrightTests.Import", "--import", "PlaywrightTests.Projects", "--project", "PlaywrightTests.Grep", "--grep",
	"PlaywrightTests.Dir", "--cwd", "Verify's dir", "--cwd")

func printError(w io.Writer, err error) {
	fmt.Fprintln(w, "uiproof:", plain.Lines(asFlags.Replace(err.Error())))
}
