package checks

import (
	"fmt"

	"github.com/uiproof/uiproof/checks/internal/layout"
	"github.com/uiproof/uiproof/checks/internal/scene"
	"github.com/uiproof/uiproof/results"
)

// layoutRules ties each layout rule to the function that finds its faults.
var layoutRules = []struct {
	id   string
	find func(*scene.Scene) []layout.Fault
}{
	{"layout/overflow", layout.Overflow},
	{"layout/overlap", layout.Overlap},
	{"layout/clipped", layout.Clipped},
	{"layout/covered", layout.Covered},
	{"layout/unreachable", layout.Unreachable},
	{"layout/small-target", layout.SmallTargets},
}

// checkLayout reports a blank page, or else what is wrong with what is on it.
func checkLayout(page *scene.Scene, out sheet) {
	report := func(rule string, fault layout.Fault) {
		out.find(results.Finding{Rule: rule, Message: fault.Message, Element: page.Selector(fault.Node)}, fault.Boxes...)
	}
	if fault, blank := layout.Blank(page); blank {
		report("page/blank", fault)
		return
	}
	for _, rule := range layoutRules {
		faults := rule.find(page)
		for _, fault := range faults[:min(len(faults), maxListed)] {
			report(rule.id, fault)
		}
		if len(faults) > maxListed {
			out.note("layout", "", fmt.Sprintf("only the first %d findings of %s are listed", maxListed, rule.id))
		}
	}
}
