package claims

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/checks/internal/account"
	"github.com/uiproof/uiproof/checks/internal/derive"
	"github.com/uiproof/uiproof/checks/internal/hint"
	"github.com/uiproof/uiproof/checks/internal/lex"
	"github.com/uiproof/uiproof/results"
)

type figure = account.Figure

// plainly is the bits by which a formula must beat chance to be accepted at once, and to be worked on from.
const plainly = 3.0

// A figure is doubted by the bits by which its formula is unlikely, and by those below. Most figures are right, so it
// is reported only beyond maxDoubt.
const (
	maxDoubt = 5.5
	// Each bit of its digits takes off digitShare, and less beyond fullBits: a wrong formula gives many digits too.
	digitShare, furtherDigitShare, fullBits = 0.75, 0.4, 13.0

	alienTopicBits = 5.0 // its label is about something that neither the data nor the prompt has, such as a rating
	unknownBits    = 1.1 // for each word of its label that neither has, up to maxUnknown
	maxUnknown     = 3
	otherNameBits  = 1.0  // its label names records that the formula is not about
	noSuchTimeBits = 6.0  // its label names a month or a year that the data has nothing of
	strayedBits    = 1.0  // the figures that are set like it share no formula
	statedBits     = 5.0  // its label says what it is, and that comes to something near
	nearMissBits   = 1.5  // the likeliest formula comes to something near
	percentBits    = 1.0  // it is a percentage, which many pairs of numbers come to
	valueBits      = -2.0 // it is a value of the data as it stands, which fidelity judges
	countBits      = -2.0 // it may be a count, and records are counted by more tests than we try
)

// maxLone bounds the figures of a page that are weighed one by one.
const maxLone = 400

func (j *judge) ask(c *claim, slack, depth float64) derive.Answer {
	ctx := j.contextOf(c)
	var taken []float64
	for _, other := range first(j.claimsIn(j.cellOf(c.From)), maxClues) {
		if other.operand != nil && other.amount() != c.amount() {
			taken = append(taken, other.operand.Values[0])
		}
	}
	return j.solver.Solve(derive.Question{Taken: taken, Targets: []derive.Target{c.target}, Dress: c.dress, Measures: c.measures, Cues: ctx.cues(),
		Shown: slices.Concat(j.recordsBeside(c), j.shownNear(c.From)), Operands: j.operandsFor(c), Leaders: ctx.leaders, Slack: slack, Depth: depth})
}

// solveLone accepts the figures that plainly follow, and reports whether there were any.
func (j *judge) solveLone(depth float64) (progress bool) {
	for _, c := range first(filter(j.claims, (*claim).isDue), maxLone) {
		answer := j.ask(c, -plainly, depth)
		debug(j, c, answer, -99)
		if answer.Best != nil && answer.Best.Support >= plainly && j.doubt(c, answer) <= maxDoubt+dbgShift-1 && !hasWrongSign(answer) && !j.isMislabelled(c, answer) {
			j.accept(c, answer.Best, 0)
			j.solver.Learn(answer.Best, j.contextOf(c).ownWords())
			progress = true
		}
	}
	return progress
}

// clearingBits is the support with which a formula clears a figure that fidelity takes for a wrong value.
const clearingBits = 6.0

// accept settles a claim as one of the results of a match.
func (j *judge) accept(c *claim, m *derive.Match, i int) {
	operand := m.Operand(m.Values[i : i+1])
	c.operand, c.match, c.index, c.closed, c.source = &operand, m, i, true, results.Derived
	if c.Faulty {
		if !m.IsValue(i) && (m.Support >= clearingBits && m.Rarity <= farFetched || m.Rarity <= plainly) {
			j.Derived[c.From] = c.column != nil
		}
		c.operand, c.source = nil, ""
	} else if c.column == nil {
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
		for _, c := range first(filter(open, (*claim).isDue), maxLone) {
			answer := j.ask(c, maxDoubt+bitsIf(featMode, 3), 0)
			answers[c] = answer
			if answer.Best == nil {
				debug(j, c, answer, 99)
				continue
			}
			doubt := j.doubt(c, answer)
			debug(j, c, answer, doubt)
			if featMode || doubt <= maxDoubt+dbgShift && !hasWrongSign(answer) && !j.isMislabelled(c, answer) {
				j.accept(c, answer.Best, 0)
				progress = true
			}
			if c.match != nil && answer.Best.Support >= 0 {
				j.solver.Learn(answer.Best, j.contextOf(c).ownWords())
			}
		}
	}
	unweighed := 0
	for _, c := range filter(open, (*claim).open) {
		answer, asked := answers[c]
		if c.closed { // with the others of its column
			continue
		} else if !asked || answer.Cut {
			unweighed++
		} else if c.Numbers[0].Step != 1 || c.Numbers[0].Amount > 1 || c.Percent { // 0 and 1 are said in too many ways
			j.report(c, answer)
		}
	}
	if unweighed > 0 {
		j.Notes = append(j.Notes, fmt.Sprintf("%d figures were not checked, since the search for their source reached its limit", unweighed))
	}
}

// alienTopics are those on which pages make figures up.
var alienTopics = []string{"rating", "discount", "target", "benchmark", "previous", "tax", "stock", "reward"}

// doubt weighs what speaks against the best formula for a figure.
func (j *judge) doubt(c *claim, a derive.Answer) float64 {
	ctx, m := j.contextOf(c), a.Best
	bits := m.Rarity - digitShare*min(c.target.Bits, fullBits) - furtherDigitShare*max(c.target.Bits-fullBits, 0)
	alien, otherName, noSuchTime, unknown := false, false, false, 0
	for i, k := range ctx.clues {
		if k.weight < own || m.Covers[i] > 0 {
			continue
		}
		names := slices.ContainsFunc(k.parts, func(p derive.Part) bool { return p.Size() > 0 })
		alien, otherName = alien || slices.ContainsFunc(k.words, j.isAlien), otherName || k.sure && names
		noSuchTime = noSuchTime || k.sure && !names && j.isUnknownMonth(k)
		unknown += oneIf(len(k.words) > 0 && (!isFunctional(k.words[0]) || j.isAcronym(k.Span)) && !j.knows(k.words[0]) && j.speaksAsData())
	}
	bits += bitsIf(alien, alienTopicBits) + bitsIf(otherName, otherNameBits) + bitsIf(noSuchTime, noSuchTimeBits) + unknownBits*float64(min(unknown, maxUnknown))
	if e := a.Expected; e != nil && (m.Rarity >= e.Rarity+statedBits || ctx.covered(e) > ctx.covered(m)) {
		bits += bitsIf(j.isStated(c, e), statedBits/2) + bitsIf(j.isNamed(c, e), statedBits/2) + bitsIf(isNearMiss(c, e), nearMissBits)
	}
	bits += bitsIf((c.Shows.Path != "" || m.IsAnyValue()) && !j.saysWorking(c) && !j.mayBeCount(c), valueBits)
	return bits + bitsIf(c.strayed, strayedBits) + bitsIf(c.Percent, percentBits) + bitsIf(j.mayBeCount(c) && j.isWordedAsCount(c), countBits)
}

// saysWorking reports whether a figure's label calls it a sum, a mean or the like.
func (j *judge) saysWorking(c *claim) bool {
	return slices.ContainsFunc(j.contextOf(c).ownWords(), func(word string) bool { return means(word, hint.Working, "sum", "mean", "median", "greatest", "least") })
}

func (j *judge) isAcronym(at account.Span) bool {
	text := j.quote(at)
	return len(text) > 1 && at.To == at.From+1 && text == strings.ToUpper(text) && j.Tokens[at.From].Kind == lex.Word && !hint.Is(hint.Working, j.Tokens[at.From].Text)
}

// isWordedAsCount reports whether a number is followed by what it counts, or has a label that a count could have.
func (j *judge) isWordedAsCount(c *claim) bool {
	words := j.contextOf(c).ownWords()
	return c.To < j.cellOf(c.From).To || c.strayed || !j.speaksAsData() || len(words) == 0 ||
		slices.ContainsFunc(words, func(word string) bool {
			return strings.HasSuffix(word, "s") || strings.HasSuffix(word, "ed") || j.knows(word)
		})
}

// speaksAsData reports whether a page is in the language of the data's keys, so that a word which they lack says something.
func (j *judge) speaksAsData() bool {
	if j.sharedWords == nil {
		j.sharedWords = map[string]bool{}
		for _, token := range first(j.Tokens, maxScan*maxTileCells) {
			if token.Kind == lex.Word && !isFunctional(token.Text) && j.solver.IsKey(token.Text) {
				j.sharedWords[token.Text] = true
			}
		}
	}
	return len(j.sharedWords) >= minRun-oneIf(j.Language == "" || strings.HasPrefix(j.Language, "en"))*minRun
}

// A result is a near miss if its formula is among the likeliest, and it is within a factor of the figure.
const maxMissRarity, maxMissFactor = 4.0, 1.4

func isNearMiss(c *claim, m *derive.Match) bool {
	return m != nil && !m.Agrees[0] && m.Rarity <= maxMissRarity && factorBetween(c, m) <= maxMissFactor
}

func factorBetween(c *claim, m *derive.Match) float64 {
	ratio := math.Abs(m.Form.Show(m.Values[0])) / shownAs(c, m.Form)
	return max(ratio, 1/ratio)
}

// isUnknownMonth reports whether a time is a month, a quarter or a year that is no value of the data.
func (j *judge) isUnknownMonth(k clue) bool {
	f := j.figureAt(k.From, k.To)
	if f != nil && f.Moment == nil && len(f.Numbers) > 0 && isYear(*f, j.Tokens) {
		return !j.tables.HasYear(int(f.Numbers[0].Amount)) && !j.promptWords[f.Digits] && !j.solver.IsKey(f.Digits)
	}
	if len(k.parts) == 0 || !k.parts[0].Dimension.InTime() {
		return false
	}
	return f == nil || f.Shows.Path == "" && (f.Moment == nil || f.Moment.Month > 0 && f.Moment.Day < 0)
}

func (j *judge) knows(word string) bool { return j.promptWords[word] || j.solver.Knows(word) }

func (j *judge) isAlien(word string) bool {
	return !j.knows(word) && slices.ContainsFunc(hint.Meanings(hint.Topic, word), func(topic string) bool {
		return slices.Contains(alienTopics, topic) && !j.promptWords["topic "+topic]
	})
}

// What it takes for a label to say what its figure is.
const (
	maxStatedRarity = 2.5 // bits by which its formula is less likely than all together
	minStatedBits   = 5.5 // of the cues that the formula accounts for
	maxStatedFactor = 2.0 // between the figure and the result
)

// isStated reports whether a figure's label leaves little doubt about its formula, and that comes to something near.
func (j *judge) isStated(c *claim, m *derive.Match) bool {
	if m == nil || m.Rarity > maxStatedRarity || m.Agrees[0] {
		return false
	}
	covered := j.contextOf(c).covered(m)
	worded := covered >= minStatedBits || covered >= contraryBits && m.Rarity <= covered-contraryBits+1
	return (worded && m.FromData() || j.isTotalOfColumn(c, m)) && factorBetween(c, m) < maxStatedFactor
}

// isTotalOfColumn reports whether a figure stands under others as their total does, and a match is their sum.
func (j *judge) isTotalOfColumn(c *claim, m *derive.Match) bool {
	words := j.contextOf(c).ownWords()
	says := func(meanings ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return means(word, hint.Working, meanings...) })
	}
	return m.AddsUp && (says("sum") || j.endsColumn(c)) && !says("mean", "median", "greatest", "least", "rest", "per", "change", "except")
}

// isNamed reports whether a figure's label or its place says all that a formula is, and nothing else.
func (j *judge) isNamed(c *claim, m *derive.Match) bool {
	return j.isStated(c, m) && (j.saysNoMore(j.contextOf(c), m) || j.isTotalOfColumn(c, m) && !slices.ContainsFunc(j.contextOf(c).ownWords(), j.isAlien))
}

// endsColumn reports whether a figure is set off from the sums above it as their total is: it is the last, and looks otherwise.
func (j *judge) endsColumn(c *claim) bool {
	above := j.above(c)
	inFoot := j.closest(j.CellOf[c.From], "tfoot") >= 0
	return len(above) >= minRun && (inFoot || c.Money && j.Box(c.Span).H > j.Box(above[0].Span).H)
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
// less likely than the stated one, and those by which the label's words speak for a rival.
const (
	mislabelledBits = 7.0
	contraryBits    = 3.5
)

// isMislabelled reports whether a figure follows from the data, but only in a way that its label gives no reason for,
// while the label plainly says another. A line that is left out of a total is such a way.
func (j *judge) isMislabelled(c *claim, a derive.Answer) bool {
	ctx, stated := j.contextOf(c), a.Expected
	if a.Best.IsUnscaled() {
		return true
	}
	if r := a.Rival; r != nil && r.Rarity <= maxStatedRarity && factorBetween(c, r) < maxStatedFactor && j.saysNoMore(ctx, r) && !j.mayBeCount(c) {
		return ctx.favours(r, a.Best, func(k clue) bool { return k.weight >= own }) >= contraryBits && !r.Agrees[0]
	}
	if stated == nil || stated.Agrees[0] || stated.IsValue(0) || factorBetween(c, stated) > maxStatedFactor || j.mayBeCount(c) {
		return false
	}
	named := stated.Rarity <= maxWrongRarity && ctx.covered(stated) >= contraryBits && stated.FromData() && j.saysNoMore(ctx, stated) || j.isNamed(c, stated) && stated.AddsUp
	return named && a.Best.Rarity >= stated.Rarity+mislabelledBits && ctx.favours(a.Best, stated, func(clue) bool { return true }) < contraryBits/2
}

func (j *judge) mayBeCount(c *claim) bool {
	return c.dress == derive.Whole && c.amount() <= float64(j.tables.Records())
}
