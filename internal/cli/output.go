package cli

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/uiproof/uiproof/harness"
	"github.com/uiproof/uiproof/report"
	"github.com/uiproof/uiproof/results"
)

func outputCommands() []*cobra.Command { return nil }

// output holds the flags of every command that produces a result.
type output struct {
	dir  string
	json bool
}

func (o *output) addFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&o.dir, "out", "", "write the results to `DIR`, new or empty (default uiproof-results/<run id>)")
	cmd.Flags().BoolVar(&o.json, "json", false, "print results.json in place of the summary")
}

// progress returns what shows finished runs, and what ends the display.
func (o *output) progress(cmd *cobra.Command) (show func(harness.Progress), done func()) {
	return func(p harness.Progress) {
		fmt.Fprintf(cmd.ErrOrStderr(), "[%d/%d] %s run %d: %s\n", p.Done, p.Total, p.Scenario, p.Run, p.Verdict)
	}, func() {}
}

// finish prints a result and turns its verdict into the exit code.
func (o *output) finish(cmd *cobra.Command, result *harness.Result) error {
	if o.json {
		if err := result.Record.Encode(cmd.OutOrStdout()); err != nil {
			return exit{exitWrite, err}
		}
	} else {
		report.Terminal(cmd.OutOrStdout(), results.Folder(result.Dir), result.Record)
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

func printError(w io.Writer, err error) { fmt.Fprintln(w, "uiproof:", err) }
