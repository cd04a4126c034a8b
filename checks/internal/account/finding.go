package account

import (
	"fmt"
	"math"
	"strings"

	"github.com/uiproof/uiproof/results"
)

// The rules.
const (
	ruleMissing = "fidelity/missing"
	Misplaced   = "fidelity/misplaced"
	Invented    = "fidelity/invented"
	NoAnswer    = "fidelity/no-answer"
	Selection   = "fidelity/selection"
	ruleOrder   = "fidelity/order"
)

// Finding is a fault. Value is set if it is that of one value, which is then not shown rightly.
type Finding struct {
	Rule, Path, Value, Message, Fix string
	Places                          []Span
	// Absent is set if nothing stands in the value's place.
	Absent bool
	// value is the value that is not shown rightly, and row the row that is made up.
	value *value
	row   *row
	// lone is set if it is about a figure outside all rows.
	lone bool
}

// order lists the faults of values as the data does, and then the rest.
func (f Finding) order() int {
	if f.value == nil {
		return math.MaxInt32
	}
	return f.value.order
}

func (a *audit) add(f Finding) { a.findings = append(a.findings, f) }

// report makes the one finding that a value can have.
func (a *audit) report(v *value, rule, message string, places ...Span) {
	if !a.faulty[v] && !v.rule.Ignore {
		a.faulty[v] = true
		a.add(Finding{Rule: rule, Path: v.path, Value: v.text, Message: message, Places: places, value: v})
	}
}

func (a *audit) reportAbsence(v *value, message string, places ...Span) {
	before := len(a.findings)
	a.report(v, ruleMissing, message, places...)
	if len(a.findings) > before {
		a.findings[before].Absent = true
	}
}

func (a *audit) reportList(c *collection, rule, message string, places ...Span) {
	a.add(Finding{Rule: rule, Path: strings.TrimSuffix(strings.TrimSuffix(c.pattern, "[]"), ".*"), Message: message, Places: places})
}

func (a *audit) remark(v *value, format string, args ...any) { a.remarkOn(v.path, format, args...) }

func (a *audit) remarkOn(path, format string, args ...any) {
	if a.explain != nil && a.explain(path) {
		a.remarks = append(a.remarks, results.Note{Path: path, Message: fmt.Sprintf(format, args...), Explains: true})
	}
}

// dropEchoes keeps one finding for each thing on the page. What a made-up row says is no value's fault, and
// a figure that two fields could explain is wrong only once.
func (a *audit) dropEchoes() {
	accused, echoes := map[int]bool{}, map[int]bool{}
	for _, invented := range []bool{true, false} {
		for i, f := range a.findings {
			if len(f.Places) == 0 || (f.Rule == Invented) != invented || f.Value == "" && !invented {
				continue
			}
			at := f.Places[0]
			echoes[i] = accused[at.From]
			if f.row != nil {
				at = f.row.span()
			}
			for token := at.From; token < at.To && !f.Absent && at.size() <= maxContext; token++ {
				accused[token] = true
			}
		}
	}
	kept := a.findings[:0]
	for i, f := range a.findings {
		if !echoes[i] {
			kept = append(kept, f)
		}
	}
	a.findings = kept
}
