package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/uiproof/uiproof/baseline"
	"github.com/uiproof/uiproof/harness"
	"github.com/uiproof/uiproof/internal/base/version"
	"github.com/uiproof/uiproof/internal/making/generate"
	"github.com/uiproof/uiproof/internal/seeing/axe"
	"github.com/uiproof/uiproof/internal/seeing/browser"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

func doctorCommand() *cobra.Command {
	var given, configFile string
	var download bool
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Check that the browser, axe-core and the config are ready",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			ctx, code := cmd.Context(), exitPassed
			line := func(name, good string, err error, failure int) bool {
				if err != nil {
					good, code = "PROBLEM: "+err.Error(), max(code, failure)
				}
				fmt.Fprintf(cmd.OutOrStdout(), "%-9s %s\n", name, good)
				return err == nil
			}
			line("uiproof", version.String(), nil, 0)
			path, err := browser.Find(given)
			if download {
				path, err = browser.Download(ctx, cmd.ErrOrStderr())
			}
			ready := line("browser", path, err, exitBlocked)
			script, err := axe.Load(ctx)
			if line("axe-core", fmt.Sprintf("%s (%s)", axe.Version, script.From), err, exitBlocked) && ready {
				product, err := tryRendering(ctx, path)
				line("render", "a test page passed in "+product, err, exitBlocked)
			}
			config, err := loadConfig(configFile)
			if errors.Is(err, fs.ErrNotExist) && !cmd.Flags().Changed("config") {
				line("config", `none here; "uiproof init" starts one`, nil, 0)
			} else if line("config", configFile+" is valid", err, exitUsage) {
				for _, name := range slices.Sorted(maps.Keys(config.Generators)) {
					if err := generate.CheckCommand(config, config.Generators[name]); err != nil {
						line("generator", "", fmt.Errorf("generators.%s: %w", name, err), exitUsage)
					}
				}
				if config.Baseline != "" {
					_, err := baseline.Load(config.Resolve(config.Baseline))
					line("baseline", config.Baseline+" is valid", err, exitUsage)
				}
			}
			return exit{code: code}
		},
	}
	addBrowserFlag(cmd, &given)
	cmd.Flags().StringVarP(&configFile, "config", "c", defaultConfig, "check the config in `FILE`")
	cmd.Flags().BoolVar(&download, "download-browser", false, "download a pinned Chrome headless shell into the user's cache, and use it from then on")
	return cmd
}

// tryRendering takes a small page all the way through the engine, and returns the browser's name.
func tryRendering(ctx context.Context, path string) (string, error) {
	dir, err := os.MkdirTemp("", "uiproof-doctor-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(dir)
	page := harness.Page{HTML: `<!doctype html><html lang="en"><title>Test</title><main><h1>Ready</h1></main></html>`}
	result, err := harness.Run(ctx, harness.Options{
		Config:  &scenarios.Config{Scenarios: []scenarios.Scenario{{ID: "doctor", Data: []byte(`"Ready"`), Runs: 1}}},
		Browser: path, Out: dir,
		Generators: map[string]harness.Generator{"doctor": harness.GeneratorFunc(
			func(context.Context, harness.Request) (harness.Page, error) { return page, nil })},
	})
	if err != nil {
		return "", err
	}
	if result.Record.Verdict != results.Passed {
		return "", errors.New(result.Record.Reasons[0])
	}
	return result.Record.Versions.Browser, nil
}
