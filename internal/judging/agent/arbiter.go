// Package agent carries out plain-language checks. A model, or an MCP client, drives the flow engine
// one step at a time and then claims a verdict. The claim proves nothing: the arbiter gives the
// verdict that the assertions which really ran support.
package agent

import (
	"fmt"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/results"
)

// Ruling is the arbiter's verdict on a check.
type Ruling struct {
	Verdict results.Verdict
	Code    results.Code
	Reason  string
}

func unproven(format string, args ...any) Ruling {
	return Ruling{results.Blocked, results.CodeNoEvidence, fmt.Sprintf(format, args...)}
}

// Arbitrate rules on a check from its claim and its moves alone.
func Arbitrate(check results.Check) Ruling {
	claim := check.Claim
	if claim == nil {
		return unproven("no verdict was given")
	}
	var cited []int
	for _, id := range claim.Cited {
		at := slices.IndexFunc(check.Moves, func(m results.Move) bool { return m.ID == id })
		if at < 0 || id == "" {
			return unproven("the verdict cites %.40q, and no such assertion ran", id)
		}
		cited = append(cited, at)
	}
	slices.Sort(cited)
	switch {
	case claim.Verdict != results.Passed && claim.Verdict != results.Failed:
		return unproven("the check could not be carried out: %s", claim.Summary)
	case len(cited) == 0:
		return unproven("the verdict %s cites no assertion", claim.Verdict)
	case claim.Verdict == results.Failed:
		return ruleOnFailure(check.Moves, cited)
	}
	return ruleOnPass(check.Moves, cited, check.ObserveOnly)
}

func ruleOnFailure(moves []results.Move, cited []int) Ruling {
	for _, at := range cited {
		if move := moves[at]; move.Verdict == results.Failed {
			return Ruling{results.Failed, results.CodeAssertion, describe(move)}
		}
	}
	for _, at := range cited {
		if move := moves[at]; move.Verdict != results.Passed {
			return unproven("the model claims a failure, but the cited assertion could not run: %s", describe(move))
		}
	}
	return unproven("the model claims a failure, but no cited assertion failed")
}

func ruleOnPass(moves []results.Move, cited []int, observeOnly bool) Ruling {
	proof, idle := -1, []string(nil)
	for _, at := range cited {
		switch move := moves[at]; {
		case move.Verdict != results.Passed:
			return unproven("a pass is claimed on an assertion that did not pass: %s", describe(move))
		case move.Kind == "screenshot": // it passes whatever the page shows
		case move.AlreadyTrue && !observeOnly:
			idle = append(idle, move.ID)
		default:
			proof = at
		}
	}
	switch {
	case proof < 0 && len(idle) > 0:
		return unproven("all that is cited (%s) is true on an untouched copy of the page too, so it does not show that the actions did anything",
			strings.Join(slices.Compact(idle), ", "))
	case proof < 0:
		return unproven("a screenshot alone proves nothing")
	}
	// Counting from the last proof, a failure cannot be buried under something that is always true.
	for _, move := range moves[proof+1:] {
		if move.ID != "" && move.Verdict != results.Passed {
			return unproven("a pass is claimed, but a later assertion did not pass: %s", describe(move))
		}
	}
	for _, move := range moves {
		if move.ServerError != "" {
			return unproven("a pass is claimed, but after %s, %s", move.Text, move.ServerError)
		}
	}
	return Ruling{Verdict: results.Passed}
}

func describe(move results.Move) string {
	return strings.TrimSuffix(fmt.Sprintf("%s, %s: %s", move.ID, move.Text, move.Detail), ": ")
}
