package words

import (
	"fmt"

	"github.com/uiproof/uiproof/results"
)

// Controls says how the controls of some runs fared together, as in "14 controls tried, 13 work", or "" if none was explored.
func Controls(runs ...results.Run) string {
	var sum results.Controls
	explored := 0
	for _, run := range runs {
		if c := run.Controls; c != nil {
			explored++
			sum = results.Controls{Tried: sum.Tried + c.Tried, Working: sum.Working + c.Working, Undecided: sum.Undecided + c.Undecided, Unreached: sum.Unreached + c.Unreached}
		}
	}
	switch {
	case explored == 0:
		return ""
	case sum == results.Controls{}:
		return "No controls to try"
	}
	text := Count(sum.Tried, "control") + " tried"
	if explored > 1 {
		text += " in " + Count(explored, "run")
	}
	text += fmt.Sprintf(", %d work", sum.Working)
	if sum.Working == 1 {
		text += "s"
	}
	if sum.Undecided > 0 {
		text += fmt.Sprintf(", %d undecided", sum.Undecided)
	}
	if sum.Unreached > 0 {
		text += fmt.Sprintf("; %d not reached", sum.Unreached)
	}
	return text
}
