package cli

import (
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/uiproof/uiproof/harness"
	"github.com/uiproof/uiproof/internal/mcp"
)

func agentCommands() []*cobra.Command {
	return []*cobra.Command{playwrightCommand(), mcpCommand(), skillCommand()}
}

func addAgentFlags(cmd *cobra.Command, options *harness.Options) {
	flags, agent := cmd.Flags(), &options.Agent
	flags.StringVar(&agent.Provider, "provider", "", "carry out plain-language checks with a model of `PROVIDER` (default: agent.provider)")
	flags.StringVar(&agent.Model, "model", "", "carry out plain-language checks with `MODEL` (default: agent.model)")
	flags.Func("turns", "give each plain-language check `N` replies of the model (default 15)", setCount(&agent.Turns))
	flags.Func("tokens", "give each plain-language check `N` tokens (default 200000)", setCount(&agent.Tokens))
	flags.Func("time", "give each plain-language check `TIME` (default 2m)", setTime(&agent.Time, time.Second))
	flags.StringVar(&options.SaveFlow, "save-flow", "", "write the plain-language checks that pass to the new TOML suite `FILE`, to replay with no model")
}

func setCount(into *int) func(string) error {
	return func(text string) (err error) {
		if *into, err = strconv.Atoi(text); err != nil || *into < 1 {
			return errors.New("give a whole number of at least 1")
		}
		return nil
	}
}

func playwrightCommand() *cobra.Command {
	var r runner
	var settings appVisit
	var tests harness.Tests
	cmd := &cobra.Command{
		Use:     "playwright",
		Short:   "Run the project's own Playwright tests against a running app, or import their JSON report",
		Example: "  uiproof playwright --url http://localhost:3000\n  uiproof playwright --import results.json",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := settings.load(cmd); err != nil {
				return err
			}
			if r.options.Config = settings.options.Config; r.options.Config.Dir == "" {
				r.options.Config.Dir = tests.Dir
			}
			r.options.App.URL, r.options.App.AllowOrigins = settings.options.URL, settings.options.AllowOrigins
			return r.call(cmd, func(ctx context.Context, options harness.Options) (*harness.Result, error) {
				return harness.Playwright(ctx, tests, options)
			})
		},
	}
	r.output.addFlags(cmd)
	settings.addFlags(cmd)
	addBrowserFlag(cmd, &r.options.Browser)
	addBaselineFlags(cmd, &r.options)
	flags := cmd.Flags()
	flags.StringVar(&r.options.App.PreviewCommit, "preview-commit", "", "say which `COMMIT` the app serves, if it does not say so itself")
	flags.StringVar(&tests.Dir, "cwd", "", "run the tests of the project in `DIR`")
	flags.StringArrayVar(&tests.Projects, "project", nil, "run only Playwright's project `NAME` (repeatable)")
	flags.StringVar(&tests.Grep, "grep", "", "run only the tests whose title matches `REGEXP`")
	flags.Func("timeout", "give the whole run `TIME` (default 30m)", setTime(&tests.Timeout, time.Second))
	flags.StringVar(&tests.Import, "import", "", "run nothing, and read Playwright's JSON report `FILE`")
	return cmd
}

func mcpCommand() *cobra.Command {
	var options mcp.Options
	cmd := &cobra.Command{
		Use:   "mcp",
		Short: "Serve uiproof's tools to a coding agent over MCP, on standard input and output",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return mcp.Serve(cmd.Context(), options, cmd.InOrStdin(), cmd.OutOrStdout())
		},
	}
	cmd.Flags().StringVar(&options.Root, "root", ".", "keep every path that a tool is given, and every result, inside `DIR`")
	addBrowserFlag(cmd, &options.Browser)
	return cmd
}
