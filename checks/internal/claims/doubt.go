package claims

import (
	"math"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/checks/internal/account"
	"github.com/uiproof/uiproof/checks/internal/derive"
	"github.com/uiproof/uiproof/checks/internal/hint"
	"github.com/uiproof/uiproof/checks/internal/lex"
)

// A figure is doubted by the bits by which its formula is unlikely, and by those below. Most figures are right, so it
// is reported only beyond maxDoubt.
const (
	maxDoubt = 5.5
	// maxEarlyDoubt is the limit in the first passes, whose results other figures are worked out from.
	maxEarlyDoubt = maxDoubt - 1
	// Each bit of its digits takes off digitShare, and less beyond fullBits: a wrong formula gives many digits too.
	digitShare, furtherDigitShare, fullBits = 0.75, 0.4, 13.0

	alienTopicBits = 5.0 // its label is about something that neither the data nor the prompt has, such as a rating
	unknownBits    = 1.1 // for each word of its label that neither has, up to maxUnknown
	maxUnknown     = 3
	noWordBits     = 1.5  // it has several such words, and a far-fetched formula accounts for nothing around it
	noMeanBits     = 2.0  // its label calls it a mean, and the formula is none
	otherNameBits  = 1.0  // its label names records that the formula is not about
	noSuchTimeBits = 6.0  // its label names a month or a year that the data has nothing of
	strayedBits    = 1.0  // the figures that are set like it share no formula
	statedBits     = 5.0  // its label says what it is, and that comes to something near
	nearMissBits   = 1.5  // the likeliest formula comes to something near
	percentBits    = 1.0  // it is a percentage, which many pairs of numbers come to
	valueBits      = -2.0 // it is a value of the data as it stands, which fidelity judges
	countBits      = -2.0 // it may be a count, and records are counted by more tests than we try
)

// alienTopics are those on which pages make figures up.
var alienTopics = []string{"rating", "discount", "target", "benchmark", "previous", "tax", "stock", "reward"}

// doubt weighs what speaks against the best formula for a figure.
func (j *judge) doubt(c *claim, a derive.Answer) float64 {
	ctx, m := j.contextOf(c), a.Best
	bits := m.Rarity - digitShare*min(c.target.Bits, fullBits) - furtherDigitShare*max(c.target.Bits-fullBits, 0)
	left := j.leftOver(ctx, m)
	bits += bitsIf(left.alien, alienTopicBits) + bitsIf(left.otherName, otherNameBits) + bitsIf(left.noSuchTime, noSuchTimeBits)
	bits += unknownBits*float64(min(left.unknown, maxUnknown)) + bitsIf(left.mean && !m.IsValue(0), noMeanBits) + bitsIf(left.unknown > 1 && ctx.covered(m) == 0 && m.Rarity >= farFetched, noWordBits)
	if e := a.Expected; e != nil && (m.Rarity >= e.Rarity+statedBits || ctx.covered(e) > ctx.covered(m)) {
		bits += bitsIf(j.isStated(c, e), statedBits/2) + bitsIf(j.isNamed(c, e), statedBits/2) + bitsIf(isNearMiss(c, e), nearMissBits)
	}
	bits += bitsIf((c.Shows.Path != "" || m.IsAnyValue()) && !j.saysWorking(c) && !j.mayBeCount(c), valueBits)
	return bits + bitsIf(c.strayed, strayedBits) + bitsIf(c.Percent, percentBits) + bitsIf(j.mayBeCount(c) && j.isWordedAsCount(c), countBits)
}

// leftOver is what a figure's label says and a formula does not account for.
type leftOver struct {
	alien, otherName, noSuchTime, mean bool
	// unknown counts the words that neither the data nor the prompt has.
	unknown int
}

// leftOver takes a nil formula for one that accounts for nothing.
func (j *judge) leftOver(ctx *context, m *derive.Match) (left leftOver) {
	for i, k := range ctx.clues {
		if k.weight < inLabel || m != nil && m.Covers[i] > 0 {
			continue
		}
		names := slices.ContainsFunc(k.parts, func(p derive.Part) bool { return p.Size() > 0 })
		left.alien = left.alien || slices.ContainsFunc(k.words, j.isAlien)
		left.otherName = left.otherName || k.sure && names
		left.noSuchTime = left.noSuchTime || k.sure && !names && j.isUnknownMonth(k)
		left.mean = left.mean || len(k.words) == 1 && means(k.words[0], hint.Working, "mean", "median")
		left.unknown += oneIf(j.isUnknownWord(k))
	}
	return left
}

// saysWorking reports whether a figure's label calls it a sum, a mean or the like.
func (j *judge) saysWorking(c *claim) bool {
	return slices.ContainsFunc(j.contextOf(c).ownWords(), func(word string) bool { return means(word, hint.Working, "sum", "mean", "median", "greatest", "least") })
}

// isUnknownWord reports whether a clue is about something that neither the data nor the prompt has a word for.
func (j *judge) isUnknownWord(k clue) bool {
	hasSubject := len(k.words) > 0 && (!isFunctional(k.words[0]) || j.isAcronym(k.Span))
	return hasSubject && !j.knows(k.words[0]) && j.speaksAsData()
}

func (j *judge) isAcronym(at account.Span) bool {
	text := j.Quote(at)
	inCapitals := len(text) > 1 && text == strings.ToUpper(text)
	return inCapitals && at.To == at.From+1 && j.Tokens[at.From].Kind == lex.Word && !hint.Is(hint.Working, j.Tokens[at.From].Text)
}

// isWordedAsCount reports whether a number is followed by what it counts, or has a label that a count could have.
func (j *judge) isWordedAsCount(c *claim) bool {
	words := j.contextOf(c).ownWords()
	if c.To < j.cellOf(c.From).To || c.strayed || !j.speaksAsData() {
		return true
	}
	return len(words) == 0 || slices.ContainsFunc(words, func(word string) bool {
		return strings.HasSuffix(word, "s") || strings.HasSuffix(word, "ed") || j.knows(word)
	})
}

// A page that is not in English speaks as the data if its first maxLanguageTokens have minSharedWords of the data's keys.
const maxLanguageTokens, minSharedWords = 2400, 3

// speaksAsData reports whether a page is in the language of the data's keys, so that a word which they lack says something.
func (j *judge) speaksAsData() bool {
	if j.sharedWords == nil {
		j.sharedWords = map[string]bool{}
		for _, token := range first(j.Tokens, maxLanguageTokens) {
			if token.Kind == lex.Word && !isFunctional(token.Text) && j.solver.IsKey(token.Text) {
				j.sharedWords[token.Text] = true
			}
		}
	}
	return j.inEnglish() || len(j.sharedWords) >= minSharedWords
}

// inEnglish reports whether the page is in English, or names no language.
func (j *judge) inEnglish() bool { return j.Language == "" || strings.HasPrefix(j.Language, "en") }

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
	if len(k.parts) == 0 {
		isMonth := f != nil && f.Moment != nil && f.Moment.Month > 0 && f.Moment.Day < 0
		return isMonth && f.Shows.Path == "" && !j.knows(j.Tokens[f.From].Text) && j.tables.LacksMonth(f.Moment.Month)
	}
	if !k.parts[0].Dimension.InTime() {
		return false
	}
	if f == nil {
		return true
	}
	return f.Shows.Path == "" && (f.Moment == nil || f.Moment.Month > 0 && f.Moment.Day < 0)
}

func (j *judge) knows(word string) bool { return j.promptWords[word] || j.solver.Knows(word) }

func (j *judge) isAlien(word string) bool {
	return !j.knows(word) && slices.ContainsFunc(hint.Meanings(hint.Topic, word), func(topic string) bool {
		return slices.Contains(alienTopics, topic) && !j.promptWords["topic "+topic]
	})
}
