package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/uiproof/uiproof/harness"
	"github.com/uiproof/uiproof/internal/datafile"
	"github.com/uiproof/uiproof/internal/slug"
	"github.com/uiproof/uiproof/scenarios"
)

func checkCommand() *cobra.Command {
	var r runner
	var dataFile, configFile string
	cmd := &cobra.Command{
		Use:     "check PAGE...",
		Short:   "Check HTML files, or - for standard input, with no config",
		Example: "  uiproof check page.html --data data.json\n  ./generate | uiproof check - --data data.json",
		RunE: func(cmd *cobra.Command, paths []string) error {
			if len(paths) == 0 {
				return errors.New("name one or more HTML files, or - for standard input")
			}
			config := &scenarios.Config{}
			if configFile != "" {
				var err error
				if config, err = scenarios.LoadSettings(configFile); err != nil {
					return err
				}
			}
			var data json.RawMessage
			if dataFile != "" {
				tree, err := datafile.Load(dataFile)
				if err != nil {
					return err
				}
				data = tree.JSON()
			}
			pages := map[string]harness.Page{}
			for i, path := range paths {
				if path == "-" && slices.Contains(paths[:i], "-") {
					return errors.New("standard input can be named only once")
				}
				page, err := readPage(path, cmd.InOrStdin())
				if err != nil {
					return err
				}
				id := slug.ID(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), "page", config.Scenarios)
				pages[id], config.Scenarios = page, append(config.Scenarios, scenarios.Scenario{ID: id, Data: data, Runs: 1})
			}
			r.options.Generators = map[string]harness.Generator{"file": harness.GeneratorFunc(
				func(_ context.Context, request harness.Request) (harness.Page, error) { return pages[request.ID], nil })}
			return r.run(cmd, config)
		},
	}
	r.addFlags(cmd)
	cmd.Flags().StringVar(&dataFile, "data", "", "check that the pages show the data in `FILE`")
	cmd.Flags().StringVarP(&configFile, "config", "c", "", "take the viewports, gates, browser, network and axe settings from `FILE`")
	return cmd
}

func readPage(path string, stdin io.Reader) (page harness.Page, err error) {
	var content []byte
	if path == "-" {
		content, err = datafile.ReadFrom("standard input", stdin)
	} else {
		content, err = datafile.Read(path)
		page.File = path
	}
	if err != nil {
		return page, err
	}
	if page.HTML, err = datafile.HTML(content); err != nil {
		return page, fmt.Errorf("%s: %w", path, err)
	}
	return page, nil
}
