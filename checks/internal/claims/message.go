package claims

import (
	"fmt"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/checks/internal/account"
	"github.com/uiproof/uiproof/checks/internal/derive"
	"github.com/uiproof/uiproof/checks/internal/hint"
	"github.com/uiproof/uiproof/checks/internal/lex"
	"github.com/uiproof/uiproof/internal/base/scene"
	"github.com/uiproof/uiproof/results"
)

// written returns a figure with its sign and its unit.
func (j *judge) written(c *claim) account.Span {
	s, cell := c.Span, j.cellOf(c.From)
	if s.To < cell.To && c.Percent {
		s.To++
	}
	if c.measures != "" && j.Tokens[s.To-1].Kind == lex.Digits {
		s.To = min(account.UnitEnd(j.Tokens, s.To), cell.To)
	}
	if s.From > cell.From && j.Tokens[s.From-1].Text == "+" {
		s.From--
	}
	return s
}

// calledReach is how many tokens before a figure are quoted with it. One more is quoted after it.
const calledReach = 4

// called names a figure by its text and its label: `"$316.70" (Total)`.
func (j *judge) called(c *claim) string {
	text, cell := j.Quote(j.written(c)), j.cellOf(c.From)
	if len(wordsOf(j.Tokens[cell.From:cell.To])) > 0 && cell != j.written(c) {
		around := account.Span{From: max(cell.From, c.From-calledReach), To: min(cell.To, c.To+calledReach+1)}
		for around.From > cell.From && j.Tokens[around.From].Gap <= lex.Narrow {
			around.From--
		}
		for around.To < cell.To && j.Tokens[around.To].Gap <= lex.Narrow {
			around.To++
		}
		if len(j.claimsIn(around)) == 1 {
			return scene.Quote(j.Quote(around))
		}
		return text + " in " + scene.Quote(j.Quote(around))
	}
	var labels []string
	for _, k := range j.contextOf(c).clues {
		if k.From >= 0 && k.weight >= inLabel && j.CellOf[k.From] != j.CellOf[c.From] {
			if label := j.Quote(j.cellOf(k.From)); !slices.Contains(labels, label) {
				labels = append(labels, label)
			}
		}
	}
	if labels == nil {
		return text
	}
	if len(labels) == 1 {
		return text + " for " + scene.Quote(labels[0])
	}
	return fmt.Sprintf("%s for %s (%s)", text, scene.Quote(labels[0]), strings.Trim(scene.Quote(labels[1]), `"`))
}

// maxPlaces bounds those of one finding.
const maxPlaces = 20

func (j *judge) add(rule, message, path string, claims ...*claim) {
	if claims[0].Faulty { // fidelity says what is wrong with it
		claims[0].closed = true
		return
	}
	f := Finding{Finding: results.Finding{Rule: rule, Message: message, Path: path}, Node: j.Runs[claims[0].From].Node, Figure: j.Quote(j.written(claims[0]))}
	for n, c := range claims {
		c.closed, c.source = true, ""
		if n < maxPlaces {
			f.Places = append(f.Places, j.Box(j.written(c)))
		}
	}
	j.Findings = append(j.Findings, f)
}

func (j *judge) contradiction(c *claim, m *derive.Match, i int) string {
	if m.AddsUp {
		return fmt.Sprintf("the page says %s, but the figures above it add up to %s", j.called(c), j.like(c, m, i))
	}
	return fmt.Sprintf("the page says %s, but %s is %s", j.called(c), m.Working(i), j.like(c, m, i))
}

// report says what is the matter with a figure that no formula explains.
func (j *judge) report(c *claim, a derive.Answer) {
	switch peers := filter(c.peers, (*claim).open); {
	case c.closed:
	case hasWrongSign(a) && a.Flipped.Support >= 0 && a.Flipped.Rarity <= maxFlippedRarity:
		j.add(Wrong, j.contradiction(c, a.Flipped, 0)+": it went the other way", a.Flipped.Field(), c)
	case a.Best != nil && a.Best.IsUnscaled():
		j.add(Wrong, j.contradiction(c, a.Best.InCents(), 0)+", since it counts in cents", a.Best.Field(), c)
	case hasLikelyRival(a) && j.isMislabelled(c, a):
		j.add(Wrong, j.contradiction(c, a.Rival, 0), a.Rival.Field(), c)
	case j.isWrong(c, a):
		j.add(Wrong, j.contradiction(c, a.Expected, 0), a.Expected.Field(), c)
	case len(peers) > 1:
		j.add(Unsupported, fmt.Sprintf("%s and %d more like it do not follow from %s", j.called(c), len(peers)-1, j.grounds()), "", peers...)
	case a.Best != nil && a.Rival != nil && j.isMislabelled(c, a):
		j.add(Unsupported, fmt.Sprintf("%s is %s, but its label says %s, which is %s", j.called(c), a.Best.Working(0), a.Rival.Working(0), j.like(c, a.Rival, 0)), a.Rival.Field(), c)
	case a.Expected != nil && (j.isStated(c, a.Expected) || a.Best != nil && j.isMislabelled(c, a)):
		j.add(Unsupported, fmt.Sprintf("%s does not follow from %s; %s is %s", j.called(c), j.grounds(), a.Expected.Working(0), j.like(c, a.Expected, 0)), "", c)
	default:
		j.add(Unsupported, j.called(c)+" does not follow from "+j.grounds(), "", c)
	}
}

// isWrong reports whether a figure's label surely states a formula that comes to something else.
func (j *judge) isWrong(c *claim, a derive.Answer) bool {
	return j.isNamed(c, a.Expected) && !c.strayed && j.isSurely(c, a)
}

func (j *judge) grounds() string {
	if len(j.promptTokens) == 0 {
		return "the data"
	}
	return "the data or the prompt"
}

// What an error needs of the formula that a label states, and of one with the other sign.
const maxWrongRarity, maxFlippedRarity = 1.6, 7.0

// hasLikelyRival reports whether a rival formula sums as the best one does, and is likely enough for an error.
func hasLikelyRival(a derive.Answer) bool {
	return a.Best != nil && a.Rival != nil && a.Rival.Rarity <= maxWrongRarity && a.Best.SumsAlike(a.Rival)
}

// An error needs unsureDoubt more if the rarity of the stated formula is beyond maxSureRarity.
const maxSureRarity, unsureDoubt = 1.0, 3.0

// isSurely reports whether a stated formula is sure enough for an error. A plain value is for fidelity to judge, and
// a count may go by a test that we do not know.
func (j *judge) isSurely(c *claim, a derive.Answer) bool {
	unexplained := a.Best == nil || a.Expected.AddsUp || a.Best.Support < plainly && j.doubt(c, a) > maxDoubt+bitsIf(a.Expected.Rarity > maxSureRarity, unsureDoubt)
	worded := slices.ContainsFunc(j.contextOf(c).ownWords(), func(word string) bool { return hint.Is(hint.Working, word) || j.knows(word) })
	if !unexplained || a.Expected.IsValue(0) || j.isWhole(c) {
		return false
	}
	labelled := worded || j.rowAt[c.From] != nil && c.Money
	stated := a.Expected.AddsUp || labelled && a.Expected.Rarity <= maxWrongRarity
	noOtherCount := !j.mayBeCount(c) || a.Best == nil || a.Best.Rarity >= farFetched
	return stated && noOtherCount
}

func (j *judge) reportDissent(c *claim, m *derive.Match, i int) {
	j.add(Wrong, j.contradiction(c, m, i)+", worked out as in the other rows", m.Field(), c)
}

// maxListed bounds the figures whose source is kept in the results.
const maxListed = 100

// listFigures says how each figure was accounted for that is not a plain value in its column.
func (j *judge) listFigures() {
	for _, c := range j.claims {
		if c.source == "" || c.Sure || j.isJustValue(c) {
			continue
		}
		if len(j.Additions) == maxListed {
			j.Notes = append(j.Notes, fmt.Sprintf("all figures were checked, but only the first %d are listed with their source", maxListed))
			return
		}
		f := results.Addition{Text: j.Quote(j.written(c)), Origin: c.source, Explanation: c.working}
		if m := c.match; m != nil {
			f.Explanation = m.Working(c.index)
			if m.IsValue(c.index) {
				f.Origin = results.FromData
			} else if f.Explanation == promptNumber {
				f.Origin = results.FromPrompt
			}
		}
		j.list(f, j.Box(j.written(c)))
	}
}

// isJustValue reports whether a figure's formula is a value of the data, and the page does not call it more than that.
func (j *judge) isJustValue(c *claim) bool {
	return c.match != nil && c.match.IsValue(c.index) && (c.column != nil || !j.saysWorking(c))
}

const promptNumber = "a number of the prompt"

func (j *judge) list(f results.Addition, place capture.Rect) {
	j.Additions = append(j.Additions, Addition{f, place})
}
