package checks

import (
	"fmt"
	"strings"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/results"
)

func checkAxe(shot *capture.Capture, out sheet) {
	if shot.Axe == nil {
		if shot.AxeError != "" {
			out.block("axe", shot.AxeError)
		} else if shot.Fault == nil {
			out.block("axe", "axe did not run")
		}
		return
	}
	for _, rule := range shot.Axe.Violations {
		for _, element := range rule.Elements {
			out.find(results.Finding{
				Rule: "axe/" + rule.ID, Message: rule.Help, Impact: element.Impact, HelpURL: rule.HelpURL,
				Element: element.Selector, Snippet: element.HTML, Fix: strings.TrimSpace(element.Summary),
			}, element.Box)
		}
		if rule.Count > len(rule.Elements) {
			out.note("axe", "", fmt.Sprintf("axe/%s concerns %d elements, and the first %d are listed", rule.ID, rule.Count, len(rule.Elements)))
		}
	}
	for _, rule := range shot.Axe.Incomplete {
		if len(rule.Elements) > 0 {
			out.note("axe", "", fmt.Sprintf("axe could not decide %s (%s), for example on %s", rule.ID, rule.Help, rule.Elements[0].Selector))
		}
	}
}
