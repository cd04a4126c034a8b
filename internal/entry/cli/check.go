package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/uiproof/uiproof/harness"
	"github.com/uiproof/uiproof/internal/base/datafile"
	"github.com/uiproof/uiproof/internal/making/host/kinds"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

func checkCommand() *cobra.Command {
	var r runner
	var dataFile, fieldRules, configFile, host string
	var expectations, alwaysAdded, vary []string
	cmd := &cobra.Command{
		Use:     "check PAGE...",
		Short:   "Check HTML files or other outputs, or - for standard input, with no config",
		Example: "  uiproof check page.html --data data.json --show auto\n  uiproof check reply.md --host react --data data.json\n  ./generate | uiproof check - --data data.json",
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
			if _, err := config.HostNamed(cmp.Or(host, "html")); err != nil {
				return fmt.Errorf("--host: %w", err)
			}
			config.Host = cmp.Or(host, config.Host)
			if len(vary) > 0 {
				config.Vary = vary
			}
			var data json.RawMessage
			if dataFile != "" {
				tree, err := datafile.Load(dataFile)
				if err != nil {
					return err
				}
				data = tree.JSON()
			}
			fields, err := parseFields(fieldRules)
			if err != nil {
				return fmt.Errorf(`--fields: %w; write it like '"orders[].id" = "ignore", total = "cents"'`, err)
			}
			expect, err := parseExpect(expectations, data)
			if err != nil {
				return err
			}
			if err := validateAlwaysAdded(alwaysAdded, data); err != nil {
				return err
			}
			var inputs []harness.Input
			for i, path := range paths {
				if path == "-" && slices.Contains(paths[:i], "-") {
					return errors.New("standard input can be named only once")
				}
				page, err := readPage(path, config.Host, cmd.InOrStdin())
				if err != nil {
					return err
				}
				inputs = append(inputs, harness.Input{Page: page, Scenario: scenarios.Scenario{ID: pageName(path), Data: data, Fields: fields, Expect: expect, AlwaysAdded: alwaysAdded}})
			}
			r.options.Config = config
			var result *harness.Result
			err = r.call(cmd, func(ctx context.Context, options harness.Options) (_ *harness.Result, err error) {
				result, err = harness.CheckPages(ctx, "file", inputs, options)
				return result, err
			})
			switch {
			case result == nil:
			case cmp.Or(r.options.Show, config.Show) == "" && hasFinding(result.Record, "fidelity/missing"):
				fmt.Fprintln(cmd.ErrOrStderr(), "By default, a page must show every value as it is. To let it leave out and reformat values, add --show auto.")
			case dataFile == "" && hasFinding(result.Record, "console/exception"):
				fmt.Fprintln(cmd.ErrOrStderr(), "The page got no data. If it needs some, add --data FILE.")
			}
			return err
		},
	}
	r.addFlags(cmd)
	cmd.Flags().StringVar(&dataFile, "data", "", "check that the pages show the data in `FILE`")
	cmd.Flags().StringVar(&fieldRules, "fields", "", "show the data's values by `RULES`, written as under fields in a config")
	cmd.Flags().StringArrayVar(&expectations, "expect", nil, "demand the records and the order that `RULES` give, written as under expect in a config (repeatable)")
	cmd.Flags().StringArrayVar(&alwaysAdded, "always-added", nil, "ask no source for the figures in `TEXT`, which your product always adds (repeatable)")
	cmd.Flags().StringVar(&host, "host", "", "show the outputs with `HOST`: html, react, mcp-app, a2ui, json-render, or one of the config")
	cmd.Flags().StringSliceVar(&vary, "vary", nil, "where the host feeds the data in, render again with `KINDS` of other data: values, empty, long")
	addShowFlag(cmd, &r.options)
	addExplainFlag(cmd, &r.options)
	cmd.Flags().StringVarP(&configFile, "config", "c", "", "take the show, always_added, hosts, viewports, checks, gates, browser, network and axe settings from `FILE`")
	return cmd
}

func hasFinding(record *results.Record, rule string) bool {
	for _, scenario := range record.Scenarios {
		for _, run := range scenario.Runs {
			if slices.ContainsFunc(run.Findings, func(f results.Finding) bool { return f.Rule == rule }) {
				return true
			}
		}
	}
	return false
}

// parseFields takes the content of a TOML table, or the whole line that a finding gives.
func parseFields(text string) (fields map[string]scenarios.Field, err error) {
	text = strings.TrimPrefix(strings.TrimSpace(text), "fields = ")
	if !strings.HasPrefix(text, "{") {
		text = "{" + text + "}"
	}
	tree, err := datafile.ParseTOML("fields = " + text)
	if err != nil {
		return nil, err
	}
	err = json.Unmarshal(tree.Get("fields").JSON(), &fields)
	return fields, err
}

// pageName keeps a page such as 1.html from being taken for a count.
func pageName(path string) string {
	name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	if _, err := strconv.Atoi(name); err == nil {
		return "page-" + name
	}
	return name
}

func readPage(path, host string, stdin io.Reader) (page harness.Page, err error) {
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
	if cmp.Or(host, "html") == "html" && datafile.NamesData(path) && kinds.Foreign(page.HTML) == "" {
		return page, fmt.Errorf("%s is data, not a page; give it with --data, or name its host with --host", path)
	}
	return page, nil
}
