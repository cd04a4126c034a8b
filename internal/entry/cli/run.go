package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/uiproof/uiproof/harness"
	"github.com/uiproof/uiproof/scenarios"
)

const defaultConfig = "uiproof.toml"

func runCommand() *cobra.Command {
	var r runner
	var path string
	var dry bool
	cmd := &cobra.Command{
		Use:   "run",
		Short: "Sample the generators of a config, check their pages and apply the gates",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			config, err := loadConfig(path)
			if err != nil {
				return err
			}
			r.options.Config = config
			if dry {
				text, err := harness.DryRun(r.options)
				fmt.Fprint(cmd.OutOrStdout(), text)
				return err
			}
			return r.call(cmd, harness.Run)
		},
	}
	r.addFlags(cmd)
	flags := cmd.Flags()
	flags.StringVarP(&path, "config", "c", defaultConfig, "read the config from `FILE`")
	flags.StringArrayVar(&r.options.OnlyScenarios, "scenario", nil, "run only the scenarios whose id matches `GLOB` (repeatable)")
	flags.StringArrayVar(&r.options.OnlyGenerators, "generator", nil, "run only the generator `NAME` (repeatable)")
	flags.StringArrayVar(&r.options.OnlyTags, "tag", nil, "run only the scenarios with the tag `NAME` (repeatable, for any of several)")
	flags.Func("max-runs", "take up to `N` samples where the first ones leave a worsening or a comparison open", setCount(&r.options.MaxRuns))
	flags.Func("repair", "send a failed output back with feedback up to `N` times, whatever the config says", func(text string) error {
		n, err := strconv.Atoi(text)
		if r.options.Repair = &n; err != nil {
			return errors.New("give a whole number")
		}
		return nil
	})
	flags.IntVar(&r.options.Runs, "runs", 0, "take `N` samples of every scenario")
	flags.StringVar(&r.options.Reference, "reference", "", "only compare with the generator `NAME`: its failures do not fail the run")
	flags.Func("shard", "do only part `I/N` of the runs, counting from 1; join the parts with merge", setShard(&r.options.Shard))
	flags.StringVar(&r.options.Record, "record", "", "keep the generated pages in `DIR`, to replay them with no key")
	flags.StringVar(&r.options.Resume, "resume", "", "finish the run in `DIR`, generating only what is missing or blocked")
	flags.StringVar(&r.options.Recheck, "recheck", "", "check the pages in `DIR` again under the config, with no generator and no browser")
	flags.BoolVar(&dry, "dry-run", false, "print the prompts and the number of calls, and call nothing")
	cmd.MarkFlagsMutuallyExclusive("dry-run", "json")
	cmd.MarkFlagsMutuallyExclusive("dry-run", "recheck")
	addLabelFlag(cmd, &r.options)
	addShowFlag(cmd, &r.options)
	addExplainFlag(cmd, &r.options)
	addAppFlags(cmd, &r.options)
	addBaselineFlags(cmd, &r.options)
	addPairwiseFlag(cmd, &r.options)
	return cmd
}

func setShard(into *harness.Shard) func(string) error {
	return func(text string) error {
		index, count, _ := strings.Cut(text, "/")
		i, indexErr := strconv.Atoi(index)
		n, countErr := strconv.Atoi(count)
		if indexErr != nil || countErr != nil || i < 1 || i > n {
			return errors.New("write it as I/N, with I from 1 to N, such as 2/4")
		}
		*into = harness.Shard{Index: i, Count: n}
		return nil
	}
}

func loadConfig(path string) (*scenarios.Config, error) {
	config, err := scenarios.Load(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf(`%w; name a config with -c, or start one with "uiproof init"`, err)
	}
	return config, err
}
