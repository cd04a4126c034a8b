// Package feedback tells the model that made a page what is wrong with it. It says nothing of the config,
// which that model cannot change.
package feedback

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/checks"
	"github.com/uiproof/uiproof/internal/base/observed"
	"github.com/uiproof/uiproof/internal/base/plain"
	"github.com/uiproof/uiproof/internal/base/words"
	"github.com/uiproof/uiproof/internal/records/causes"
	"github.com/uiproof/uiproof/results"
)

const (
	maxFaults = 8
	// maxMinor is the most faults that only warn, beside some that fail the page.
	maxMinor = 2
	// maxFindings is the most that are given of one fault.
	maxFindings = 5
	// maxQuote is the most characters that are quoted from the output, and maxMessage from a finding.
	maxQuote, maxMessage = 160, 400
)

// Writer writes feedback on the pages of one set of checks and viewports.
type Writer struct {
	Catalogue results.Catalogue
	Viewports []results.Viewport
}

// For returns a few numbered lines on the faults of a decided run, root causes first, or "" if it has none.
// The output is that which its lines refer to.
func (w Writer) For(run *results.Run, output string) string {
	roots, lines := causes.Roots(run), strings.Split(output, "\n")
	limit := maxFaults
	if minor := slices.IndexFunc(roots, func(root causes.Root) bool { return root.Level == results.Warn }); minor > 0 {
		limit = min(limit, minor+maxMinor)
	}
	text := first(run)
	given := roots[:min(len(roots), limit)]
	for _, root := range given {
		told := w.tell(root, lines)
		if root.Level == results.Warn && roots[0].Level == results.Error {
			told[0] = "(minor) " + told[0]
		}
		text = append(text, strings.Join(told, "\n   "))
	}
	for i := range text {
		text[i] = fmt.Sprintf("%d. %s", i+1, text[i])
	}
	if more := len(roots) - len(given); more > 0 && roots[len(given)].Level == results.Error {
		text = append(text, fmt.Sprintf("There are %d more faults, so check the whole page.", more))
	}
	return strings.Join(text, "\n")
}

// first gives what is wrong with a page though it is no finding: that it blocked itself, or failed for showing too little.
func first(run *results.Run) (text []string) {
	for _, blocker := range run.Blockers {
		if blocker.Feedback != "" && len(text) < maxFindings {
			text = append(text, blocker.Feedback)
		}
	}
	hasError := slices.ContainsFunc(run.Findings, func(f results.Finding) bool { return f.Level == results.Error })
	if run.Verdict == results.Failed && !hasError && observed.Enough(run) < 1 {
		text = append(text, "The page shows too little of the data. Show the values that answer the request.")
	}
	return text
}

// tell gives the findings of one fault, each with its place, and then what to do.
func (w Writer) tell(root causes.Root, output []string) (told []string) {
	for _, finding := range root.Findings[:min(len(root.Findings), maxFindings)] {
		told = append(told, sentence(what(finding))+where(finding, w.Viewports, output))
	}
	if more := len(root.Findings) - len(told); more > 0 {
		told = append(told, fmt.Sprintf("The same holds in %s.", words.Count(more, "more place")))
	}
	if len(root.Follow) > 0 {
		told = append(told, "Likely for this reason, "+sentence(what(root.Follow[0])))
	}
	if advice := advise(w.Catalogue, root.Findings[0]); advice != "" {
		told = append(told, advice)
	}
	return told
}

// forTheUser matches the end of a message of the page check that turns from the fault to a setting.
var forTheUser = regexp.MustCompile(`(?s)[.;] [^.;]*(?:max_tokens|set host =|the config|browser\.timeout).*`)

func what(finding results.Finding) string {
	if results.CheckOf(finding.Rule) == "page" {
		finding.Message = forTheUser.ReplaceAllString(finding.Message, "")
	}
	finding.Element = "" // the place follows
	return plain.Clip(words.Finding(finding), maxMessage)
}

func sentence(text string) string { return strings.TrimSuffix(text, ".") + "." }

// where gives the line of the output with what it holds, or else the element of the page.
func where(finding results.Finding, viewports []results.Viewport, output []string) (place string) {
	if i := slices.IndexFunc(viewports, func(v results.Viewport) bool { return slices.Equal(finding.Viewports, []string{v.ID}) }); i >= 0 && len(viewports) > 1 {
		place = fmt.Sprintf(" Seen on a screen %d px wide.", viewports[i].Width)
	}
	line := ""
	if finding.Line >= 1 && finding.Line <= len(output) {
		line = strings.TrimSpace(output[finding.Line-1])
	}
	element := cmp.Or(finding.Snippet, finding.Element)
	switch {
	case line != "" && (len(line) <= maxQuote || element == ""):
		return place + fmt.Sprintf(" Line %d: `%s`", finding.Line, plain.Clip(line, maxQuote))
	case line != "":
		return place + fmt.Sprintf(" Line %d, at `%s`", finding.Line, plain.Clip(element, maxQuote))
	case element != "" && finding.Element != "html":
		return place + fmt.Sprintf(" At `%s`", plain.Clip(element, maxQuote))
	}
	return place
}

func advise(catalogue results.Catalogue, finding results.Finding) string {
	check := results.CheckOf(finding.Rule)
	if check == "axe" { // its message is the rule, and its advice a heading above the details
		_, details, _ := strings.Cut(finding.Fix, "\n")
		first, _, _ := strings.Cut(details, "\n")
		return plain.Clip(strings.TrimSpace(first), maxMessage)
	}
	if _, ours := checks.Builtin().Catalogue().Check(check); !ours {
		return plain.Clip(cmp.Or(causes.Ask(catalogue, finding), finding.Fix), maxMessage)
	}
	return causes.Ask(catalogue, finding)
}
