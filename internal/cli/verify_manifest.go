package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/uiproof/uiproof/gates"
	"github.com/uiproof/uiproof/results"
)

// addVerifyFlag gives --verify to a command whose one argument is a folder of results. Call it
// once the command has its RunE.
func addVerifyFlag(cmd *cobra.Command) {
	verify, render := false, cmd.RunE
	cmd.Flags().BoolVar(&verify, "verify", false, "only check the folder against its manifest, and the record's verdicts against its findings")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if !verify {
			return render(cmd, args)
		}
		if len(args) != 1 || cmd.Flags().NFlag() > 1 {
			return errors.New("--verify takes one folder of results and no other flag")
		}
		folder := results.Folder(args[0])
		faults, err := folder.Verify()
		if err != nil {
			return err
		}
		if faults = append(faults, verdictFaults(folder)...); len(faults) > 0 {
			return exit{exitFailed, fmt.Errorf("%s is not as uiproof wrote it:\n  %s", folder, strings.Join(faults, "\n  "))}
		}
		fmt.Fprintf(cmd.OutOrStdout(), "%s is intact: every file matches the manifest, and every verdict follows from the findings and the policy.\n", folder)
		return nil
	}
}

// verdictFaults decides a saved record again, and lists where it says something else.
func verdictFaults(folder results.Folder) (faults []string) {
	saved, err := folder.Load()
	if err != nil {
		return nil // Verify has named it
	}
	again, err := folder.Load()
	if err != nil {
		return []string{err.Error()}
	}
	gates.Decide(again)
	compare := func(who string, said, follows results.Verdict) {
		if said != follows {
			faults = append(faults, fmt.Sprintf("%s is recorded as %s, but the findings and the policy make it %s", who, said, follows))
		}
	}
	compare("the result", saved.Verdict, again.Verdict)
	for i, scenario := range saved.Scenarios {
		who, decided := fmt.Sprintf("%s (%s)", scenario.ID, scenario.Generator), again.Scenarios[i]
		compare(who, scenario.Verdict, decided.Verdict)
		for _, gate := range scenario.Gates {
			if j := slices.IndexFunc(decided.Gates, func(g results.Gate) bool { return g.Name == gate.Name }); j >= 0 {
				compare(who+" gate "+gate.Name, gate.Verdict, decided.Gates[j].Verdict)
			}
		}
		for j, run := range scenario.Runs {
			compare(fmt.Sprintf("%s run %d", who, run.Index), run.Verdict, decided.Runs[j].Verdict)
		}
	}
	return faults
}
