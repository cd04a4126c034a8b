package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/uiproof/uiproof/harness"
)

func generationCommands() []*cobra.Command { return []*cobra.Command{authCommand(), modelsCommand()} }

func addGenerationFlags(cmd *cobra.Command, r *runner) {
	var dry bool
	flags, run := cmd.Flags(), cmd.RunE
	flags.StringVar(&r.options.Record, "record", "", "keep the generated pages in `DIR`, to replay them with no key")
	flags.StringVar(&r.options.Resume, "resume", "", "finish the run in `DIR`, generating only what is missing or blocked")
	flags.BoolVar(&dry, "dry-run", false, "print the prompts and the number of calls, and call nothing")
	cmd.MarkFlagsMutuallyExclusive("dry-run", "json")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if !dry {
			return run(cmd, args)
		}
		if r.options.Config, err = loadConfig(cmd.Flag("config").Value.String()); err != nil {
			return err
		}
		text, err := harness.DryRun(r.options)
		fmt.Fprint(cmd.OutOrStdout(), text)
		return err
	}
}
