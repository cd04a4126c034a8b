package cli

import (
	"bytes"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/uiproof/uiproof/fixtures"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

// starters has the configs, and for each host a sample output that is named after it.
//
//go:embed starters
var starters embed.FS

func initCommand() *cobra.Command {
	var host string
	cmd := &cobra.Command{
		Use:   "init [DIR]",
		Short: "Start a project that runs at once",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			folder, next := results.Folder("."), "uiproof run"
			if len(args) > 0 {
				folder = results.Folder(args[0])
				next += " -c " + folder.Path(defaultConfig)
			}
			files, err := starterFiles(host)
			if err != nil {
				return err
			}
			names := slices.Sorted(maps.Keys(files))
			for _, name := range slices.Backward(names) {
				if _, err := os.Lstat(folder.Path(name)); err == nil {
					return fmt.Errorf("%s exists already, so nothing was written", folder.Path(name))
				}
			}
			for _, name := range names {
				if err := folder.WriteFile(name, files[name]); err != nil {
					return err
				}
				fmt.Fprintln(cmd.OutOrStdout(), "wrote", folder.Path(name))
			}
			fmt.Fprintf(cmd.OutOrStdout(), "\nNext: %s\nAdd uiproof-results/ to your .gitignore.\n", next)
			return nil
		},
	}
	cmd.Flags().StringVar(&host, "host", "html", "start with an output for `HOST`: html, react, mcp-app, a2ui or json-render")
	return cmd
}

// starter returns one of the files that are built in.
func starter(name string) []byte {
	content, _ := starters.ReadFile("starters/" + name)
	return content
}

// starterFiles returns a config with a scenario, its data and its outputs.
func starterFiles(host string) (map[string][]byte, error) {
	if _, err := new(scenarios.Config).HostNamed(host); err != nil {
		return nil, fmt.Errorf("--host: %w", err)
	}
	if host == "html" {
		return demoStarter()
	}
	samples, err := fs.Glob(starters, "starters/"+host+".*.txt")
	if err != nil {
		return nil, err
	}
	sample := path.Base(samples[0])
	return map[string][]byte{
		defaultConfig: bytes.Replace(starter("host.toml"), []byte("HOST"), []byte(host), 1),
		"plants.json": starter("plants.json"),
		"outputs/plants/1" + path.Ext(strings.TrimSuffix(sample, ".txt")): starter(sample),
	}, nil
}

// demoStarter has the demo's first scenario.
func demoStarter() (map[string][]byte, error) {
	demo, err := scenarios.Demo()
	if err != nil {
		return nil, err
	}
	scenario := demo.Scenarios[0]
	var data bytes.Buffer
	if err := json.Indent(&data, scenario.Data, "", "  "); err != nil {
		return nil, err
	}
	files := map[string][]byte{defaultConfig: starter("html.toml"), scenario.DataFile: append(data.Bytes(), '\n')}
	pages := fixtures.Demo(false)
	names, err := fixtures.List(pages, scenario.ID, scenario.RunCount())
	for _, name := range names {
		if err == nil {
			files["pages/"+name], err = fs.ReadFile(pages, name)
		}
	}
	return files, err
}
