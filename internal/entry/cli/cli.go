// Package cli is the command line: it parses flags, calls the other packages and picks the exit code.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/uiproof/uiproof/internal/base/version"
	"github.com/uiproof/uiproof/results"
)

// The exit codes.
const (
	exitPassed      = 0
	exitFailed      = 1
	exitBlocked     = 2
	exitUsage       = 3
	exitWrite       = 4
	exitInterrupted = 130
)

// exit ends a command with a code. It has an error if there is something left to say.
type exit struct {
	code int
	err  error
}

func (e exit) Error() string { return fmt.Sprint(e.err) }

// Run carries out one command line and returns its exit code.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := Command()
	root.SetArgs(append([]string{}, args...))
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	err := root.ExecuteContext(ctx)
	outcome := exit{exitUsage, err}
	switch {
	case err == nil:
		return exitPassed
	case errors.As(err, &outcome):
	case errors.Is(err, results.ErrWrite):
		outcome.code = exitWrite
	case ctx.Err() != nil:
		outcome.code = exitInterrupted
	}
	if outcome.err != nil {
		printError(stderr, outcome.err)
	}
	return outcome.code
}

// Command returns the tree of commands, with their flags.
func Command() *cobra.Command {
	root := &cobra.Command{
		Use:   "uiproof",
		Short: "Test interfaces that a model wrote",
		Long: `uiproof renders generated pages in Chromium and checks that they show their data, are
accessible, fit the screen and run without errors. Start with "uiproof demo".

Exit codes: 0 passed, 1 failed, 2 blocked, 3 bad usage or config, 4 results could not be written,
130 interrupted.`,
		Version:       version.String(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetVersionTemplate("uiproof {{.Version}}\n")
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %q", err, cmd.CommandPath()+" --help")
	})
	for _, group := range []struct {
		title    string
		commands []*cobra.Command
	}{
		{"Generated pages:", []*cobra.Command{demoCommand(), checkCommand(), runCommand()}},
		{"Saved results:", []*cobra.Command{baselineCommand(), compareCommand(), trendCommand(), mergeCommand(), reportCommand(), stepsCommand()}},
		{"Running apps:", []*cobra.Command{smokeCommand(), verifyCommand(), playwrightCommand(), loginCommand(), routesCommand()}},
		{"Coding agents:", []*cobra.Command{mcpCommand(), skillCommand()}},
		{"Set-up and look-up:", []*cobra.Command{initCommand(), doctorCommand(), explainCommand(), authCommand(), modelsCommand()}},
	} {
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title})
		for _, command := range group.commands {
			command.GroupID = group.title
			root.AddCommand(command)
		}
	}
	return root
}
