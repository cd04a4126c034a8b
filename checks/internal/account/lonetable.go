package account

import (
	"fmt"
	"slices"

	"github.com/uiproof/uiproof/checks/internal/hint"
)

// inventedBeside reports further rows in a table's column that is headed by the key of a lone value and holds it.
func (a *audit) inventedBeside() {
	for _, g := range a.structure {
		if len(g.rows) < minRepeats || a.Blocks[g.rows[0].roots[0]].Tag != "tr" || a.inSeries[g.rows[0].spans[0].From] != nil {
			continue
		}
		for _, r := range first(g.rows, smallRowSample) {
			for n, cell := range r.spans {
				if v := a.loneValueOf(cell); v != nil && a.labelBits(a.headerOver(cell.From), v.field) > 0 {
					a.reportOthers(g, n, v)
					return
				}
			}
		}
	}
}

func (a *audit) loneValueOf(cell Span) *value {
	for _, at := range a.anchorsIn(cell) {
		wholeText := at.Span == a.trimmed(cell) && at.figure == nil && at.bits() >= strong
		if v := at.term.values[0]; wholeText && len(v.field.values) == 1 && !v.code {
			return v
		}
	}
	return nil
}

func (a *audit) reportOthers(g *group, nth int, v *value) {
	for _, r := range g.rows {
		if nth >= len(r.spans) || len(a.anchorsIn(r.span())) > 0 {
			continue
		}
		if said := words(a.in(r.spans[nth])); len(said) > 0 && !hint.Any(hint.Sum, said) && !slices.ContainsFunc(said, a.isKeyWord) {
			a.add(Finding{Rule: Invented, Path: v.path, Places: []Span{r.span()},
				Message: fmt.Sprintf("%s is listed beside %s, but is not in the data", a.quote(r.spans[nth]), show(v.text))})
		}
	}
}
