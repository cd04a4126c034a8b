package claims

import (
	"fmt"
	"slices"

	"github.com/uiproof/uiproof/checks/internal/derive"
	"github.com/uiproof/uiproof/results"
)

// plainly is the bits by which a formula must beat chance to be accepted at once, and to be worked on from.
const plainly = 3.0

// maxLone bounds the figures of a page that are weighed one by one.
const maxLone = 400

// ask looks for a figure's formula. One in points may be a percentage in all but its sign.
func (j *judge) ask(c *claim, slack, depth float64) derive.Answer {
	answer := j.askAs(c, c.dress, slack, depth)
	if j.pointsEnd(c) == 0 {
		return answer
	}
	if other := j.askAs(c, derive.Percent, slack, depth); other.Best != nil && (answer.Best == nil || other.Best.Support > answer.Best.Support) {
		return other
	}
	return answer
}

func (j *judge) askAs(c *claim, dress derive.Dress, slack, depth float64) derive.Answer {
	ctx := j.contextOf(c)
	var taken []float64
	for _, other := range first(j.claimsIn(j.cellOf(c.From)), maxCellFigures) {
		if other.operand != nil && other.amount() != c.amount() {
			taken = append(taken, other.operand.Values[0])
		}
	}
	return j.solver.Solve(derive.Question{Taken: taken, Targets: []derive.Target{c.target}, Dress: dress, Measures: c.measures, Cues: ctx.cues(),
		Shown: slices.Concat(j.recordsBeside(c), j.shownNear(c.From)), Operands: j.operandsFor(c), Leaders: ctx.leaders, Slack: slack, Depth: depth})
}

// solveLone accepts the figures that plainly follow.
func (j *judge) solveLone(depth float64) {
	for _, c := range first(filter(j.claims, (*claim).isDue), maxLone) {
		answer := j.ask(c, -plainly, depth)
		if answer.Best != nil && answer.Best.Support >= plainly && j.isAcceptable(c, answer, maxEarlyDoubt) {
			j.accept(c, answer.Best, 0)
			j.solver.Learn(answer.Best, j.contextOf(c).ownWords())
		}
	}
}

// isAcceptable reports whether the best formula for a figure is within a limit of doubt, and fits its sign and its label.
func (j *judge) isAcceptable(c *claim, a derive.Answer, limit float64) bool {
	return j.doubt(c, a) <= limit && !hasWrongSign(a) && !j.isMislabelled(c, a)
}

// clearingBits is the support with which a formula clears a figure that fidelity takes for a wrong value. One of
// at most clearingRarity does so with any support.
const clearingBits, clearingRarity = 6.0, 3.0

// accept settles a claim as one of the results of a match.
func (j *judge) accept(c *claim, m *derive.Match, i int) {
	operand := m.Operand(m.Values[i : i+1])
	c.operand, c.match, c.index, c.closed, c.source = &operand, m, i, true, results.Derived
	if c.Faulty {
		if !m.IsValue(i) && (m.Support >= clearingBits && m.Rarity <= farFetched || m.Rarity <= clearingRarity) {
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

// lonePasses is how often the open figures are tried, since one that is accepted may explain another.
const lonePasses = 2

// judgeLone gives each figure that is still open the benefit of the doubt, and reports it if that is not enough.
func (j *judge) judgeLone() {
	open := filter(j.claims, (*claim).open)
	answers := j.weighLone(open)
	unweighed := 0
	var excused []*claim
	for _, c := range filter(open, (*claim).open) {
		switch answer, asked := answers[c]; {
		case c.closed: // with the others of its column
		case !asked || answer.Cut:
			unweighed++
		case c.Numbers[0].Step == 1 && c.Numbers[0].Amount <= 1 && !c.Percent: // 0 and 1 are said in too many ways
		case j.isBeyondUs(c, answer):
			excused = append(excused, c)
		default:
			j.report(c, answer)
		}
	}
	j.noteExcused(filter(excused, (*claim).open))
	if unweighed > 0 {
		j.Notes = append(j.Notes, fmt.Sprintf("%d figures were not checked, since the search for their source reached its limit", unweighed))
	}
}

// weighLone accepts the figures whose doubt is within the limit, and returns the answers for all that it asked about.
func (j *judge) weighLone(open []*claim) map[*claim]derive.Answer {
	answers := map[*claim]derive.Answer{}
	for progress, pass := true, 0; progress && pass < lonePasses; pass++ {
		progress = false
		for _, c := range first(filter(open, (*claim).isDue), maxLone) {
			answer := j.ask(c, maxDoubt, 0)
			answers[c] = answer
			if answer.Best == nil {
				continue
			}
			if j.isAcceptable(c, answer, maxDoubt) {
				j.accept(c, answer.Best, 0)
				progress = true
			} else if c.operand == nil && !c.strayed && j.isBeyondUs(c, answer) { // others may follow from it
				c.operand, progress = &j.solver.Written([]float64{c.amount()}, c.dress)[0], true
			}
			if c.match != nil && answer.Best.Support >= 0 {
				j.solver.Learn(answer.Best, j.contextOf(c).ownWords())
			}
		}
	}
	return answers
}
