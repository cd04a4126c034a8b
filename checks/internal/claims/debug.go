package claims

import (
	"fmt"
	"math"
	"os"
	"regexp"
	"slices"
	"strconv"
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
	if os.Getenv("WHY") != "" && a.Best != nil {
		c.dbg = fmt.Sprintf("{%s b%.0f r%.1f s%.1f k%.1f", j.called(c), c.target.Bits, a.Best.Rarity, a.Best.Support, max(slack, -9))
		if e := a.Expected; e != nil && !e.Agrees[0] {
			c.dbg += fmt.Sprintf(" E r%.1f c%.1f %.50s=%.4g", e.Rarity, j.contextOf(c).covered(e), short(e.Working(0)), e.Values[0])
		}
		c.dbg += "} "
	}
	if os.Getenv("FEAT") != "" && a.Best != nil {
		c.dbg = features(j, c, a)
	}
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
		fmt.Printf("  SUP %s %.2f |%s%s%s\n", j.quote(at), a.Leads, showClues(j, ctx), show("best", a.Best), show("expd", a.Expected))
	}
}

func short(s string) string {
	return strings.NewReplacer("the ", "", " of ", " ").Replace(regexp.MustCompile(`[a-z_.]*\[\]\.`).ReplaceAllString(s, ""))
}

func short2(s string) string {
	if os.Getenv("WHY") != "" {
		return short(s)
	}
	return s
}

func features(j *judge, c *claim, a derive.Answer) string {
	ctx, m, e := j.contextOf(c), a.Best, a.Expected
	alien, named, content, unknown, uncov := false, false, 0, 0, 0.0
	for i, k := range ctx.clues {
		covered := m.Covers[i] > 0
		alien = alien || k.weight >= own && !covered && slices.ContainsFunc(k.words, j.isAlien)
		named = named || k.weight >= pastFigure && covered && (k.sure || len(k.words) == 0 || !isFunctional(k.words[0]))
		if k.weight >= own && len(k.words) > 0 && !isFunctional(k.words[0]) && !covered {
			content++
			if !j.knows(k.words[0]) {
				unknown++
			}
		}
		if k.weight >= own && !covered && k.sure {
			uncov++
		}
	}
	er, lost, ratio, ec, nomore := 9.0, 0.0, 9.0, 0.0, false
	if e != nil && !e.Agrees[0] {
		er, lost, ec, nomore = e.Rarity, ctx.favours(e, m, func(clue) bool { return true }), ctx.covered(e), j.saysNoMore(ctx, e)
		ratio = math.Abs(math.Log2(math.Abs(e.Form.Show(e.Values[0])) / shownAs(c, e.Form)))
	}
	return fmt.Sprintf("FEAT %.2f %.2f %d %d %d %d %.0f %.2f %.2f %.2f %.2f %d %d %d %.2f %d @ %s @ ", c.target.Bits, m.Rarity, oneIf(alien), oneIf(named), content, unknown, uncov, er, lost, min(ratio, 9), ec, oneIf(nomore), c.dress, oneIf(c.strayed), ctx.covered(m), oneIf(m.FromData()), j.called(c))
}

var featMode = os.Getenv("FEAT") != ""

var dbgShift, _ = strconv.ParseFloat(os.Getenv("SHIFT"), 64)
