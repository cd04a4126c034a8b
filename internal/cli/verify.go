package cli

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/uiproof/uiproof/harness"
)

func smokeCommand() *cobra.Command {
	var r runner
	var settings appVisit
	cmd := &cobra.Command{
		Use:     "smoke URL...",
		Short:   "Open pages of a running app, and check them",
		Example: "  uiproof smoke http://localhost:3000/settings\n  uiproof smoke / /settings --url http://localhost:3000",
		RunE: func(cmd *cobra.Command, addresses []string) error {
			if err := settings.load(cmd); err != nil {
				return err
			}
			r.options.Config = settings.options.Config
			return r.call(cmd, func(ctx context.Context, options harness.Options) (*harness.Result, error) {
				return harness.Smoke(ctx, addresses, options)
			})
		},
	}
	r.addFlags(cmd)
	addAppFlags(cmd, &r.options)
	_ = cmd.Flags().MarkHidden("timeout") // there are no steps; it fails only for a flag that does not exist
	cmd.Flags().StringVarP(&settings.config, "config", "c", defaultConfig, "take the viewports, gates, app, browser and axe settings from `FILE`")
	return cmd
}

func verifyCommand() *cobra.Command {
	var r runner
	var settings appVisit
	var dir string
	cmd := &cobra.Command{
		Use:     "verify SUITE",
		Short:   "Run a suite against a running app: ours in TOML, logic2b's in JSON, or plain-language checks",
		Example: "  uiproof verify uiproof.toml --url http://localhost:3000\n  uiproof verify checks.json --url http://localhost:3000 --provider openai --model gpt-5-mini",
		RunE: func(cmd *cobra.Command, suites []string) error {
			if len(suites) != 1 {
				return errors.New("name one suite: a TOML config with routes, a logic2b JSON suite, or a checks.json")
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

func addAppFlags(cmd *cobra.Command, options *harness.Options) {
	flags, app := cmd.Flags(), &options.App
	flags.StringVar(&app.URL, "url", "", "test the app that runs at `ORIGIN` (default: app.url)")
	flags.StringArrayVar(&app.AllowOrigins, "allow-origin", nil, "also allow requests to `ORIGIN` (repeatable)")
	flags.StringVar(&app.PreviewCommit, "preview-commit", "", "say which `COMMIT` the app serves, if it does not say so itself")
	flags.StringVar(&app.Attach, "attach", "", "use a tab in the logged-in browser whose DevTools address is `CDP_URL`")
	flags.Func("app-unavailable", "test no route, and record `REASON` as why", func(reason string) error {
		if app.Unavailable = reason; strings.TrimSpace(reason) == "" {
			return errors.New("give the reason")
		}
		return nil
	})
	flags.Func("timeout", "give each step `TIME`, such as 10s or, in milliseconds, 10000 (default 5s)", setTime(&options.Flow.Timeout, 50*time.Millisecond))
	flags.Func("budget", "cap all the work on the app at `TIME` (default: 2m for each flow, or for a whole JSON suite)", setTime(&options.Flow.Budget, time.Second))
}

// setTime reads a duration. A bare number is in milliseconds, as logic2b has it.
func setTime(into *time.Duration, least time.Duration) func(string) error {
	return func(text string) (err error) {
		if _, err := strconv.Atoi(text); err == nil {
			text += "ms"
		}
		if *into, err = time.ParseDuration(text); err != nil || *into < least {
			return fmt.Errorf("give a time of at least %s, such as 10s; a bare number is in milliseconds", least)
		}
		return nil
	}
}
