package scenarios

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/uiproof/uiproof/internal/base/datatree"
	"github.com/uiproof/uiproof/internal/base/selection"
)

// Fitted returns the scenario without the rules that match nothing in its data, for rules that are shared by requests
// with all kinds of data. The notes say what was left out. A rule that is wrong for all data stays, to be refused.
func (s Scenario) Fitted() (fitted Scenario, notes []string) {
	fitted = s
	fitted.Fields, fitted.Expect = newSharedFields(s.Fields).fitting(s.Data), nil
	for _, pattern := range slices.Sorted(maps.Keys(s.Fields)) {
		var faults problems
		s.Fields[pattern].validate(&faults, pattern)
		if _, fits := fitted.Fields[pattern]; len(faults) > 0 {
			fitted.Fields[pattern] = s.Fields[pattern]
		} else if !fits {
			notes = append(notes, fmt.Sprintf("the rule for %q matches nothing in this data", pattern))
		}
	}
	data, _ := datatree.ParseJSON(s.Data) // without data there is no list
	for _, expectation := range s.Expect {
		_, err := expectation.evaluate(data)
		if _, found := selection.ListPath(data, expectation.Records); !found || errors.Is(err, selection.ErrNoField) {
			notes = append(notes, fmt.Sprintf("an expectation was not checked, since it matches nothing in this data: %v", err))
		} else {
			fitted.Expect = append(fitted.Expect, expectation)
		}
	}
	if s.Data == nil {
		fitted.AlwaysAdded = nil
	}
	return fitted, notes
}
