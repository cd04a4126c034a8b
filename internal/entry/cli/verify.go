package cli

import (
	"context"
	"errors"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/uiproof/uiproof/harness"
)

func verifyCommand() *cobra.Command {
	var r runner
	var settings appVisit
	var dir string
	cmd := &cobra.Command{
		Use:     "verify SUITE",
		Short:   "Run a suite against a running app: flows in TOML, plain-language checks, or a suite of the tool logic2b",
		Example: "  uiproof verify uiproof.toml --url http://localhost:3000\n  uiproof verify checks.json --url http://localhost:3000 --provider openai --model gpt-5.6-luna",
		RunE: func(cmd *cobra.Command, suites []string) error {
			if len(suites) != 1 {
				return errors.New("name one suite: a TOML config with routes, a logic2b JSON suite, or a checks.json")
			}
			if strings.Contains(suites[0], "://") {
				return errors.New(`name a suite, and give the address with --url; "uiproof smoke" takes an address alone`)
			}
			if strings.EqualFold(filepath.Ext(suites[0]), ".json") {
				if err := settings.load(cmd); err != nil {
					return err
				}
				r.options.Config = settings.options.Config
			} else if cmd.Flags().Changed("config") || dir != "" {
				return errors.New("--config and --cwd are for a JSON suite; a TOML suite has its own settings and folder")
			}
			return r.call(cmd, func(ctx context.Context, options harness.Options) (*harness.Result, error) {
				return harness.Verify(ctx, suites[0], dir, options)
			})
		},
	}
	r.addFlags(cmd)
	addShowFlag(cmd, &r.options)
	addAppFlags(cmd, &r.options)
	addBaselineFlags(cmd, &r.options)
	addAgentFlags(cmd, &r.options)
	flags := cmd.Flags()
	flags.StringArrayVar(&r.options.OnlyScenarios, "scenario", nil, "run only the scenarios whose id matches `GLOB` (repeatable)")
	flags.IntVar(&r.options.Runs, "runs", 0, "repeat every scenario `N` times")
	flags.StringVarP(&settings.config, "config", "c", defaultConfig, "for a JSON suite, take the app, browser and gates settings from `FILE`")
	flags.StringVar(&dir, "cwd", "", "for a JSON suite, find its project files in `DIR`")
	flags.SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		if ours, theirs := map[string]string{"output": "out", "browser-executable": "browser"}[name]; theirs { // logic2b's names
			name = ours
		}
		return pflag.NormalizedName(name)
	})
	return cmd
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
