package cli

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/spf13/cobra"

	"github.com/uiproof/uiproof/scenarios"
)

const defaultConfig = "uiproof.toml"

func runCommand() *cobra.Command {
	var r runner
	var path string
	cmd := &cobra.Command{
		Use:   "run",
		Short: "Sample the generators of a config, check their pages and apply the gates",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			config, err := loadConfig(path)
			if err != nil {
				return err
			}
			return r.run(cmd, config)
		},
	}
	r.addFlags(cmd)
	flags := cmd.Flags()
	flags.StringVarP(&path, "config", "c", defaultConfig, "read the config from `FILE`")
	flags.StringArrayVar(&r.options.OnlyScenarios, "scenario", nil, "run only the scenarios whose id matches `GLOB` (repeatable)")
	flags.StringArrayVar(&r.options.OnlyGenerators, "generator", nil, "run only the generator `NAME` (repeatable)")
	flags.IntVar(&r.options.Runs, "runs", 0, "take `N` samples of every scenario")
	addAppFlags(cmd, &r.options)
	addGatingFlags(cmd, &r)
	addGenerationFlags(cmd, &r)
	return cmd
}

func loadConfig(path string) (*scenarios.Config, error) {
	config, err := scenarios.Load(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf(`%w; name a config with -c, or start one with "uiproof init"`, err)
	}
	return config, err
}
