package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/uiproof/uiproof/fixtures"
	"github.com/uiproof/uiproof/harness"
	"github.com/uiproof/uiproof/scenarios"
)

func demoCommand() *cobra.Command {
	var r runner
	var faulty bool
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
				intro += " Five of them look fine and are wrong."
			}
			fmt.Fprintln(cmd.ErrOrStderr(), intro)
			return r.run(cmd, config)
		},
	}
	r.addFlags(cmd)
	cmd.Flags().BoolVar(&faulty, "faulty", false, "use pages that look fine and are wrong")
	return cmd
}
