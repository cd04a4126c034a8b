package claims

import (
	"fmt"
	"math"
	"slices"

	"github.com/uiproof/uiproof/checks/internal/account"
	"github.com/uiproof/uiproof/checks/internal/derive"
	"github.com/uiproof/uiproof/checks/internal/hint"
	"github.com/uiproof/uiproof/results"
)

type figure = account.Figure

// The bits by which a formula must beat chance.
const (
	// plainly is enough to accept it at once, and to work on from its result.
	plainly = 3.0
	// benefitOfDoubt is how far below chance it may be in the end, since most figures are right.
	benefitOfDoubt = 5.0
)

// What takes away from that benefit.
const (
	alienTopicBits = 5.0 // the label is about something that neither the data nor the prompt has, such as a rating
	unknownBits    = 1.5 // the formula accounts for nothing that the label is about
	noSuchTimeBits = 3.0 // the label names a time that the data has nothing of
	strayedBits    = 2.0 // the figures that are set like it share no formula
	statedBits     = 4.0 // the label says what it is, and that comes to something near
)

// maxLone bounds the figures of a page that are weighed one by one.
const maxLone = 400

func (j *judge) ask(c *claim, slack, depth float64) derive.Answer {
	ctx := j.contextOf(c)
	return j.solver.Solve(derive.Question{Targets: []derive.Target{c.target}, Dress: c.dress, Measures: c.measures, Cues: ctx.cues(),
		Shown: j.shownNear(c.From), Operands: j.operandsFor(c), Leaders: ctx.leaders, Slack: slack, Depth: depth})
}

// solveLone accepts the figures that plainly follow, and reports whether there were any.
func (j *judge) solveLone(depth float64) (progress bool) {
	for _, c := range first(filter(j.claims, (*claim).open), maxLone) {
		if c.strayed && c.target.Bits < 2*plainly {
			continue
		}
		answer := j.ask(c, -plainly, depth)
		debug(j, c, answer, -99)
		if answer.Best != nil && answer.Best.Support >= plainly+bitsIf(answer.Best.Support < 2*plainly, j.doubt(c, answer.Best)) && !hasWrongSign(answer) && !j.isMislabelled(c, answer) {
			j.accept(c, answer.Best, 0)
			j.solver.Learn(answer.Best, j.contextOf(c).ownWords())
			progress = true
		}
	}
	return progress
}

// accept settles a claim as one of the results of a match.
func (j *judge) accept(c *claim, m *derive.Match, i int) {
	operand := m.Operand(m.Values[i : i+1])
	c.operand, c.match, c.index, c.closed, c.source = &operand, m, i, true, results.Derived
	if c.column == nil {
		j.solved = append(j.solved, c)
	}
}

// flippedBits is how much better a formula with the wrong sign must be than any with the right one.
const flippedBits = 3.0

func hasWrongSign(a derive.Answer) bool {
	return a.Flipped != nil && a.Flipped.Support >= -flippedBits && (a.Best == nil || a.Flipped.Support >= a.Best.Support+flippedBits)
}

// judgeLone gives each figure that is still open the benefit of the doubt, and reports it if that is not enough.
func (j *judge) judgeLone() {
	open := filter(j.claims, (*claim).open)
	answers := map[*claim]derive.Answer{}
	for progress, pass := true, 0; progress && pass < 2; pass++ {
		progress = false
		for _, c := range filter(first(open, maxLone), (*claim).open) {
			answer := j.ask(c, benefitOfDoubt, 0)
			answers[c] = answer
			slack := benefitOfDoubt - j.doubt(c, answer.Best) - bitsIf(j.isStated(c, answer.Expected), statedBits)
			debug(j, c, answer, slack)
			if answer.Best != nil && answer.Best.Support >= -slack && !hasWrongSign(answer) && !j.isMislabelled(c, answer) {
				j.accept(c, answer.Best, 0)
				progress = true
			}
		}
	}
	unweighed := 0
	for _, c := range filter(open, (*claim).open) {
		answer, asked := answers[c]
		if !asked || answer.Cut {
			unweighed++
		} else if c.dress != derive.Whole || c.amount() > 1 { // 0 and 1 are said in too many ways
			j.report(c, answer)
		}
	}
	if unweighed > 0 {
		j.Notes = append(j.Notes, fmt.Sprintf("%d figures were not checked, since the search for their source reached its limit", unweighed))
	}
}

// alienTopics are those on which pages make figures up.
var alienTopics = []string{"rating", "discount", "target", "benchmark", "previous", "tax", "stock", "reward"}

// doubt weighs what speaks against a formula for a figure, besides how unlikely it is.
func (j *judge) doubt(c *claim, m *derive.Match) (bits float64) {
	ctx := j.contextOf(c)
	words := ctx.ownWords()
	content := filter(words, func(word string) bool { return !isFunctional(word) })
	noSuchTime := slices.ContainsFunc(ctx.clues, func(k clue) bool {
		return k.weight >= own && k.sure && len(k.parts) > 0 && k.parts[0].Dimension.InTime() && !slices.ContainsFunc(k.parts, func(p derive.Part) bool { return p.Size() > 0 })
	})
	alien, named := false, false
	for i, k := range ctx.clues {
		covered := m != nil && m.Covers[i] > 0
		alien = alien || k.weight >= own && !covered && slices.ContainsFunc(k.words, j.isAlien)
		named = named || k.weight >= pastFigure && covered && (k.sure || len(k.words) == 0 || !isFunctional(k.words[0]))
	}
	bits += bitsIf(alien, alienTopicBits) + bitsIf(len(content) > 0 && !named, unknownBits)
	return bits + bitsIf(noSuchTime, noSuchTimeBits) + bitsIf(c.strayed, strayedBits)
}

func (j *judge) knows(word string) bool { return j.promptWords[word] || j.solver.Knows(word) }

func (j *judge) isAlien(word string) bool {
	return !j.knows(word) && slices.ContainsFunc(hint.Meanings(hint.Topic, word), func(topic string) bool {
		return slices.Contains(alienTopics, topic) && !j.promptWords["topic "+topic]
	})
}

// What it takes for a label to say what its figure is.
const (
	maxStatedRarity = 1.6 // bits: its formula is half as likely as all others together
	minStatedBits   = 5.5 // of the cues that the formula accounts for
	maxStatedFactor = 2.0 // between the figure and the result
)

// isStated reports whether a figure's label leaves little doubt about its formula, and that comes to something near.
func (j *judge) isStated(c *claim, m *derive.Match) bool {
	if m == nil || m.Rarity > maxStatedRarity || m.Agrees[0] {
		return false
	}
	covered := j.contextOf(c).covered(m)
	structural := m.Working(0) == sumAbove && covered > 0
	ratio := math.Abs(m.Form.Show(m.Values[0])) / shownAs(c, m.Form)
	return (covered >= minStatedBits && m.FromData() || structural) && ratio < maxStatedFactor && ratio > 1/maxStatedFactor
}

// shownAs returns a figure's amount in the unit that a form leads to.
func shownAs(c *claim, form derive.Form) float64 {
	for _, n := range c.Numbers {
		if (n.Measures != "") == form.Measured && (n.Measures == c.measures || !form.Measured) {
			return n.Amount
		}
	}
	return c.Numbers[0].Amount
}

// What it takes for a figure that follows from the data to be other than its label says: the bits by which its formula is
// less likely than the stated one, and those by which the label's words speak for that.
const (
	mislabelledBits = 5.0
	contraryBits    = 3.5
)

// isMislabelled reports whether a figure follows from the data, but is not what its label says.
func (j *judge) isMislabelled(c *claim, a derive.Answer) bool {
	ctx := j.contextOf(c)
	if !j.isStated(c, a.Expected) || !ctx.saysNoMore(a.Expected) || a.Best.IsValue(0) && a.Best.Rarity < farFetched {
		return false
	}
	return a.Best.Rarity >= a.Expected.Rarity+mislabelledBits && ctx.favours(a.Expected, a.Best, func(k clue) bool { return k.weight >= own }) >= contraryBits
}
