package cli

import (
	"errors"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/uiproof/uiproof/harness"
)

func gatingCommands() []*cobra.Command {
	return []*cobra.Command{baselineCommand(), compareCommand(), mergeCommand(), reportCommand()}
}

func addGatingFlags(cmd *cobra.Command, r *runner) {
	addBaselineFlags(cmd, &r.options)
	addPairwiseFlag(cmd, &r.options)
	cmd.Flags().StringVar(&r.options.Reference, "reference", "", "only compare with the generator `NAME`: its failures do not fail the run")
	cmd.Flags().Func("shard", "do only part `I/N` of the runs, counting from 1; join the parts with merge", func(text string) error {
		index, count, _ := strings.Cut(text, "/")
		i, indexErr := strconv.Atoi(index)
		n, countErr := strconv.Atoi(count)
		if indexErr != nil || countErr != nil || i < 1 || i > n {
			return errors.New("write it as I/N, with I from 1 to N, such as 2/4")
		}
		r.options.Shard = harness.Shard{Index: i, Count: n}
		return nil
	})
}

func addBaselineFlags(cmd *cobra.Command, options *harness.Options) {
	cmd.Flags().Func("baseline", "compare with the baseline in `FILE`, in place of the config's", func(path string) error {
		// An unset variable in a CI script must not switch the gate off.
		if options.Baseline = path; path == "" {
			return errors.New("name a file, or give --no-baseline")
		}
		return nil
	})
	cmd.Flags().BoolVar(&options.NoBaseline, "no-baseline", false, "compare with no baseline")
}

func addPairwiseFlag(cmd *cobra.Command, options *harness.Options) {
	cmd.Flags().BoolVar(&options.Pairwise, "pairwise", false, "have the config's judge choose between the pages of each two generators")
}
