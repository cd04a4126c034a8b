package claims

import (
	"math"
	"slices"

	"github.com/uiproof/uiproof/checks/internal/derive"
	"github.com/uiproof/uiproof/checks/internal/hint"
)

const (
	// otherSeriesBits is what the words of a label must say for another formula than the one that is drawn.
	otherSeriesBits = 2.0
	// otherSeriesGap is the bits by which that formula must be the likelier.
	otherSeriesGap = 1.0
	// maxLabelledRarity bounds one that is built in another way.
	maxLabelledRarity = 2.5
)

// otherSeries returns what the labels of a series say that it shows, if all its marks follow something else.
func (j *judge) otherSeries(s *series, f *dataFit) *derive.Match {
	if len(s.marks) < minPatternMarks {
		return nil
	}
	likelier := func(m *derive.Match, maxRarity float64) bool {
		return m != nil && m.Rarity <= maxRarity && m.Support < f.Best.Support && f.Best.Rarity >= m.Rarity+otherSeriesGap
	}
	if likelier(f.Rival, maxMissRarity) && f.cues.favours(f.Rival, f.Best, j.namesSeries) >= otherSeriesBits {
		return f.Rival
	}
	e := f.Expected
	if likelier(e, maxLabelledRarity) && s.isCaptionedWith(e) && f.cues.favours(e, f.Best, func(clue) bool { return true }) >= otherSeriesBits {
		return e
	}
	return nil
}

// namesSeries reports whether a clue is near enough to a series, and definite enough, to say what it shows.
func (j *judge) namesSeries(k clue) bool {
	if k.sure {
		return k.weight == inClause
	}
	return k.weight >= inLabel && slices.ContainsFunc(k.words, func(word string) bool {
		isField := k.weight == inClause && (j.solver.IsKey(word) || len(k.parts) > 0)
		return isField || !isFunctional(word) || means(word, hint.Working, "mean", "sum", "median") || word[0] <= '9'
	})
}

// isCaptionedWith reports whether each mark has the result of a formula written by it.
func (s *series) isCaptionedWith(m *derive.Match) bool {
	for i, mark := range s.marks {
		says := func(c *claim) bool {
			return c.operand != nil && math.Abs(c.operand.Values[0]-m.Values[i]) <= noise*math.Abs(m.Values[i])
		}
		if !slices.ContainsFunc(mark.figures, says) {
			return false
		}
	}
	return true
}
