package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/uiproof/uiproof/fixtures"
	"github.com/uiproof/uiproof/harness"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

func demoCommand() *cobra.Command {
	var r runner
	var faulty, compare bool
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Check the built-in sample pages, with no key and no config",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			config, err := scenarios.Demo()
			if err != nil {
				return err
			}
			r.options.Generators = map[string]harness.Generator{"samples": harness.Replay(fixtures.Demo(faulty))}
			intro := "Replaying sample pages that come with uiproof. No model is called."
			if faulty {
				config.Explore, config.Gates = true, map[string]scenarios.Gate{"controls/dead": {Level: results.Error}}
				intro += " Five of them look fine and are wrong."
			}
			if compare {
				r.options.Generators = map[string]harness.Generator{"v1": harness.Replay(fixtures.Demo(true)), "v2": harness.Replay(fixtures.Demo(false))}
				r.options.Reference = "v1"
				intro += " The faulty pages stand for an old generator, v1, and the sound ones for its successor, v2."
			}
			fmt.Fprintln(cmd.ErrOrStderr(), intro)
			return r.run(cmd, config)
		},
	}
	r.addFlags(cmd)
	cmd.Flags().BoolVar(&faulty, "faulty", false, "use pages that look fine and are wrong")
	cmd.Flags().BoolVar(&compare, "compare", false, "compare two versions of a generator")
	cmd.MarkFlagsMutuallyExclusive("faulty", "compare")
	return cmd
}
