package flow

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/uiproof/uiproof/internal/seeing/app"
	"github.com/uiproof/uiproof/scenarios"
)

// Describe writes a valid step in words, masked.
func Describe(step scenarios.Step) string {
	if step.Action != "" {
		return app.Mask(describeAction(step))
	}
	return app.Mask(describeAssertion(step))
}

func describeAction(step scenarios.Step) string {
	target := describeTarget(step.Target)
	switch step.Action {
	case "navigate":
		return "navigate to " + step.URL
	case "back":
		return "go back"
	case "upload":
		return fmt.Sprintf("upload %s to %s", some(quoted(filesOf(step))), target)
	case "fill":
		if step.Value == nil {
			return fmt.Sprintf("fill %s with $%s", target, step.ValueEnv)
		}
		return fmt.Sprintf("fill %s with %.80q", target, *step.Value)
	case "select":
		return fmt.Sprintf("select %.80q in %s", *step.Value, target)
	case "press":
		return strings.TrimSuffix(fmt.Sprintf("press %s on %s", step.Key, target), " on ")
	case "scroll":
		if step.To == "" {
			return "scroll to " + target
		}
		return fmt.Sprintf("scroll %s to its %s", cmp.Or(target, "the page"), step.To)
	case "text-scale":
		return fmt.Sprintf("scale the text to %d%%", step.Percent)
	}
	return strings.TrimSpace(step.Action + " " + target)
}

func describeAssertion(step scenarios.Step) string {
	target, expected := describeTarget(step.Target), fmt.Sprintf("contains %.120q", step.Contains)
	if step.Equals != nil {
		expected = fmt.Sprintf("is %.120q", *step.Equals)
	} else if step.Absent {
		expected = "is absent"
	}
	switch step.Assert {
	case "text", "value", "description":
		return fmt.Sprintf("the %s of %s %s", step.Assert, target, expected)
	case "attribute":
		return fmt.Sprintf("%s of %s %s", step.Attribute, target, expected)
	case "url":
		return "the URL " + expected
	case "title":
		return "the title " + expected
	case "count":
		return fmt.Sprintf("the count of %s is %d", target, *step.Count)
	case "order":
		return fmt.Sprintf("the order of %s is [%s]", target, some(quoted(step.Texts)))
	case "list":
		return fmt.Sprintf("the list of %s under %s is whole", target, describeTarget(step.Fingerprint))
	case "sent":
		return strings.TrimSuffix(fmt.Sprintf("the view sends %s with %.120s", step.Name, step.With), " with ")
	case "popup":
		if !expectsText(step) {
			return "a popup opens"
		}
		return "a popup opens whose URL " + expected
	case "download":
		text := "a file is downloaded"
		if step.Name != "" {
			text = fmt.Sprintf("%.80q is downloaded", step.Name)
		}
		if expectsText(step) {
			text += ", and its text " + expected
		}
		return text
	case "response":
		return strings.TrimSpace(fmt.Sprintf("%s %s answers %d", strings.ToUpper(step.Method), step.URL, step.Status))
	}
	return cmp.Or(map[string]string{"console": "the console has no new error", "overflow": "the page does not scroll sideways",
		"axe": "axe finds no violation", "screenshot": "take a screenshot", "fidelity": "the page shows its data"}[step.Assert],
		target+" is "+step.Assert)
}

func describeTarget(target *scenarios.Target) string {
	if target == nil {
		return ""
	}
	text := target.Role
	for _, part := range [][2]string{{"", target.Name}, {"field ", target.Label}, {"text ", target.Text}, {"test id ", target.TestID}, {"containing ", target.Containing}} {
		if part[1] != "" {
			text += fmt.Sprintf(" %s%.80q", part[0], part[1])
		}
	}
	if target.Nth != 0 {
		text += fmt.Sprint(" number ", target.Nth)
	}
	if target.Within != nil {
		text += " within " + describeTarget(target.Within)
	}
	return strings.TrimSpace(text)
}
