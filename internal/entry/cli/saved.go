package cli

import (
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"github.com/uiproof/uiproof/harness"
	"github.com/uiproof/uiproof/scenarios"
)

// savedCommand completes a command that makes a new result from saved ones, with no browser.
func savedCommand(cmd *cobra.Command, options *harness.Options, produce func(dirs []string) (*harness.Result, error)) {
	var out output
	var configFile string
	out.addFlags(cmd)
	cmd.Flags().StringVarP(&configFile, "config", "c", "", "decide by the gates of the config in `FILE`, in place of the saved policy")
	cmd.RunE = func(cmd *cobra.Command, dirs []string) (err error) {
		options.Out = out.dir
		if cmd.Flags().Changed("config") {
			if options.Config, err = scenarios.LoadGating(configFile); err != nil {
				return err
			}
		}
		result, err := produce(dirs)
		if err != nil {
			return err
		}
		return out.finish(cmd, result)
	}
}

// folders accepts a number of folders of results, and says what is wanted otherwise.
func folders(least, most int, wanted string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || len(args) > most {
			return fmt.Errorf("name %s; see %q", wanted, cmd.CommandPath()+" --help")
		}
		return nil
	}
}

func reportCommand() *cobra.Command {
	var options harness.Options
	cmd := &cobra.Command{
		Use:   "report DIR",
		Short: "Show a saved result again, or gate it anew, with no browser and no model",
		Long: `Writes the result in DIR to a new folder, with fresh views. With -c, --baseline or --no-baseline it
is gated again. It keeps its own baseline unless the config or a flag names another.`,
		Example: "  uiproof report results --out again\n  uiproof report results -c strict.toml --baseline baseline.json",
		Args:    folders(1, 1, "one folder of results"),
	}
	savedCommand(cmd, &options, func(dirs []string) (*harness.Result, error) { return harness.Report(cmd.Context(), dirs[0], options) })
	addBaselineFlags(cmd, &options)
	addVerifyFlag(cmd)
	return cmd
}

func mergeCommand() *cobra.Command {
	var options harness.Options
	cmd := &cobra.Command{
		Use:     "merge DIR...",
		Short:   "Join the shards of a run, and gate the whole",
		Example: "  uiproof merge shards/* --out results",
	}
	savedCommand(cmd, &options, func(dirs []string) (*harness.Result, error) { return harness.Merge(cmd.Context(), dirs, options) })
	addBaselineFlags(cmd, &options)
	addLabelFlag(cmd, &options)
	addPairwiseFlag(cmd, &options)
	return cmd
}

func compareCommand() *cobra.Command {
	var options harness.Options
	cmd := &cobra.Command{
		Use:   "compare A B...",
		Short: "Say whether the results in B and further folders are better or worse than that in A",
		Long: `Sets saved results side by side, paired by scenario, under the policy of the last. A is only the
reference: the verdict and the exit code are those of the others' gates.`,
		Example: "  uiproof compare results/old results/new\n  uiproof compare results/live results/small-model results/new-prompt",
		Args:    folders(2, math.MaxInt, "two folders of results or more, the reference first"),
	}
	savedCommand(cmd, &options, func(dirs []string) (*harness.Result, error) { return harness.CompareAll(cmd.Context(), dirs, options) })
	addPairwiseFlag(cmd, &options)
	return cmd
}
