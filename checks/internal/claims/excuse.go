package claims

import (
	"fmt"

	"github.com/uiproof/uiproof/checks/internal/derive"
)

const (
	// A cell of minSentenceWords is a sentence, and a figure in it is reported only beyond maxSentenceDoubt.
	minSentenceWords, maxSentenceDoubt = 8, maxDoubt + 4
	// maxUnreadBits is the most of a figure that is excused since its label cannot be read. With more digits, the
	// search goes deep enough to find its formula without one.
	maxUnreadBits = 11.5
)

// isBeyondUs reports whether a figure without a likely formula may well have one that we do not try, so that it gets a
// note. That is never so if its label is about something that the data lacks.
func (j *judge) isBeyondUs(c *claim, a derive.Answer) bool {
	isMislabelled := a.Best != nil && j.isMislabelled(c, a)
	if c.Faulty || hasWrongSign(a) || isMislabelled || j.isWrong(c, a) {
		return false
	}
	left := j.leftOver(j.contextOf(c), a.Best)
	if left.alien || left.noSuchTime {
		return false
	}
	beatsChance := a.Best != nil && a.Best.Support >= 0 && left.unknown <= 1 && !j.isStated(c, a.Expected)
	return beatsChance || j.isExcusedBySentence(c, a, left) || j.isHardToFollow(c, a, left)
}

// isExcusedBySentence allows for running text, which says in its grammar what a label says in its words, and counts
// records by tests of its own.
func (j *judge) isExcusedBySentence(c *claim, a derive.Answer, left leftOver) bool {
	cell := j.cellOf(c.From)
	inSentence := len(wordsOf(first(j.Tokens[cell.From:cell.To], maxContextTokens))) >= minSentenceWords
	isAboutData := left.unknown <= oneIf(!c.Percent) || j.mayBeCount(c)
	return inSentence && isAboutData && a.Best != nil && !j.isContradicted(c, a) && j.doubt(c, a) <= maxSentenceDoubt
}

// isContradicted reports whether the words around a figure lead to a formula that comes to something near, and say no
// more for the one that gives the figure.
func (j *judge) isContradicted(c *claim, a derive.Answer) bool {
	ctx, e := j.contextOf(c), a.Expected
	if e == nil || e.Rarity > maxStatedRarity {
		return false
	}
	lead := ctx.covered(e) - ctx.covered(a.Best)
	return j.isStated(c, e) && lead > 0 || isNearMiss(c, e) && lead >= 0
}

// isHardToFollow finds the figures that are more often right than wrong where no likely formula comes near them: one
// in a unit that the data may not name, a whole column, and one on a page in another language than the data's keys.
func (j *judge) isHardToFollow(c *claim, a derive.Answer, left leftOver) bool {
	if left.unknown > 0 || c.target.Sign != 0 || isNearMiss(c, a.Expected) {
		return false
	}
	isUnread := !j.speaksAsData() && c.target.Bits <= maxUnreadBits
	inOtherUnit := c.dress == derive.Quantity && c.measures != "time"
	return inOtherUnit || c.strayed && !j.isStated(c, a.Expected) || isUnread
}

// maxExcusedNotes bounds the figures that get a note of their own.
const maxExcusedNotes = 5

func (j *judge) noteExcused(excused []*claim) {
	for _, c := range first(excused, maxExcusedNotes) {
		j.Notes = append(j.Notes, j.called(c)+" was not checked, since its formula is unclear")
	}
	if len(excused) > maxExcusedNotes {
		j.Notes = append(j.Notes, fmt.Sprintf("%d more figures were not checked, since their formulas are unclear", len(excused)-maxExcusedNotes))
	}
}
