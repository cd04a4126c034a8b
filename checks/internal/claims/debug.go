package claims

import (
	"fmt"
	"os"
	"strings"

	"github.com/uiproof/uiproof/checks/internal/account"
	"github.com/uiproof/uiproof/checks/internal/derive"
)

var dbg = os.Getenv("DBG")

func show(name string, m *derive.Match) string {
	if m == nil {
		return ""
	}
	return fmt.Sprintf("\n      %s sup=%.1f rar=%.1f %.220s = %.6g x%.4g %v", name, m.Support, m.Rarity, m.Working(0), m.Values[:min(len(m.Values), 8)], m.Form.Factor, m.Agrees[:min(len(m.Values), 12)])
}
func showClues(j *judge, ctx *context) (s string) {
	for _, k := range ctx.clues {
		t := "REC"
		if k.From >= 0 {
			t = j.quote(k.Span)
		}
		s += fmt.Sprintf(" %.20s:%.1f", t, k.weight)
		if len(k.parts) > 0 {
			s += fmt.Sprintf("[%d]", k.parts[0].Size())
		}
	}
	return s
}
func debug(j *judge, c *claim, a derive.Answer, slack float64) {
	if dbg != "" && (dbg == "all" || dbg == "late" && slack > -50 || strings.Contains(j.quote(c.Span), dbg)) {
		fmt.Printf("  ? %s bits=%.1f slack=%.1f cut=%v |%s%s%s%s\n", j.called(c), c.target.Bits, slack, a.Cut, showClues(j, j.contextOf(c)), show("best", a.Best), show("flip", a.Flipped), show("expd", a.Expected))
	}
}
func debugColumn(j *judge, col *column, a derive.Answer) {
	if dbg == "all" || dbg == "col" {
		s := ""
		for _, c := range first(col.claims, 8) {
			s += " " + j.quote(c.Span)
		}
		fmt.Printf("  COL%s keys=%d |%s%s\n", s, len(col.keys), showClues(j, col.common), show("best", a.Best))
	}
}
func debugFit(j *judge, s *series, f *dataFit) {
	if dbg == "chart" {
		var cats []string
		for _, m := range first(s.marks, 8) {
			cats = append(cats, fmt.Sprint(m.Category.Text, len(m.figures)))
		}
		fmt.Printf("  SER %s kind=%d st=%v n=%d scale=%d keys=%d %q %.4g ±%.3g off=%v |%s%s%s\n", s.called(), s.Kind, s.Stacked, len(s.marks), f.gauge.scale, len(s.keys), cats, first(f.gauge.values, 8), f.gauge.fine, f.off, showClues(j, f.cues), show("best", f.Best), show("expd", f.Expected))
	}
}
func debugExtreme(j *judge, at account.Span, ctx *context, a derive.Answer) {
	if dbg == "sup" {
		fmt.Printf("  SUP %s |%s%s%s\n", j.quote(at), showClues(j, ctx), show("best", a.Best), show("expd", a.Expected))
	}
}
