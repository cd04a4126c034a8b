package baseline

import "github.com/uiproof/uiproof/results"

// Rows returns how many rows a list step read in the accepted result, or 0 if it read none. The
// step is named by its text. A nil baseline has no rows.
func (b *Baseline) Rows(scenario, generator, step string) int {
	if b != nil {
		for _, e := range b.file.Scenarios {
			if e.ID == scenario && e.Generator == generator {
				return e.Rows[step]
			}
		}
	}
	return 0
}

func countRows(runs []results.Run) (rows map[string]int) {
	for _, run := range runs {
		for _, flow := range run.Flows {
			for _, step := range flow.Steps {
				if fewest, seen := rows[step.Text]; step.Rows > 0 && step.Verdict == results.Passed && (!seen || step.Rows < fewest) {
					if rows == nil {
						rows = map[string]int{}
					}
					rows[step.Text] = step.Rows
				}
			}
		}
	}
	return rows
}
