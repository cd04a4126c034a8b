package claims

import (
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/checks/internal/chart"
	"github.com/uiproof/uiproof/checks/internal/derive"
	"github.com/uiproof/uiproof/checks/internal/hint"
	"github.com/uiproof/uiproof/results"
)

const (
	// maxSeries bounds those of a chart that are judged.
	maxSeries = 16
	// maxShuffledMarks bounds those of a series that is compared with the data in any order.
	maxShuffledMarks = 16
	// minPatternMarks is the least number of marks that show what a series is drawn from.
	minPatternMarks = 3
	// minNamedSeries is how many series must be groups of the data for another to count as made up.
	minNamedSeries = 2
)

// judgePlots compares each series with its captions and with the data.
func (j *judge) judgePlots() {
	for n, p := range j.plots {
		switch {
		case n == maxPlots:
			j.Notes = append(j.Notes, fmt.Sprintf("only the first %d charts were checked", maxPlots))
			return
		case p.Supposed && !j.promisesFigures(p):
		case p.Empty != "" && !j.hasNothingToDraw(p):
			j.addChart(p, Chart, p.title()+" "+p.Empty, "", p.Box)
		case p.Flat && j.hasSomethingToDraw(p):
			j.addChart(p, Chart, p.title()+" has only bars of no length", "", p.Box)
			continue
		case p.Unread != "":
			j.Notes = append(j.Notes, p.title()+" was not checked in full: "+p.Unread)
		}
		before := len(j.Findings)
		if len(p.series) > maxSeries {
			j.Notes = append(j.Notes, fmt.Sprintf("only the first %d series of %s were checked", maxSeries, p.title()))
		}
		for _, s := range filter(first(p.series, maxSeries), func(s *series) bool { return p.Empty == "" && len(s.marks) > 0 }) {
			j.judgeSeries(s)
		}
		j.judgeUnfit(p, len(j.Findings) > before)
	}
}

// promisesFigures reports whether a title speaks of the data's numbers, and no list of the data is empty.
func (j *judge) promisesFigures(p *plot) bool {
	words := wordsOfClues(j.cluesOf(p, p.Titles[0], inClause))
	isMeasure := func(word string) bool {
		return j.solver.IsKey(word) && !j.solver.IsList(word) || means(word, hint.Working, "share", "mean", "sum")
	}
	return slices.ContainsFunc(words, isMeasure) && !j.hasEmptyList
}

// hasNothingToDraw reports whether a chart may be empty since its values are: the data has no numbers but 0, or its captions say so.
func (j *judge) hasNothingToDraw(p *plot) bool {
	var figures []*claim
	for _, s := range p.series {
		for _, m := range s.marks {
			figures = append(figures, m.figures...)
		}
	}
	return j.tables.IsEmpty() || len(figures) > 0 && !slices.ContainsFunc(p.series, func(s *series) bool {
		return slices.ContainsFunc(s.marks, func(m *mark) bool {
			return len(m.figures) > 0 && !slices.ContainsFunc(m.figures, func(c *claim) bool { return c.amount() == 0 })
		})
	})
}

// hasSomethingToDraw reports whether bars of no length have labels that say otherwise: a figure that is not 0, or names
// of records none of whose numbers could all be 0.
func (j *judge) hasSomethingToDraw(p *plot) bool {
	return !j.hasNothingToDraw(p) && slices.ContainsFunc(p.series, func(s *series) bool {
		return len(s.captions()) > 0 || len(j.keysFor(s)) > 0 && !j.tables.HasZeros()
	})
}

func (j *judge) judgeSeries(s *series) {
	gauges := s.gauges()
	if len(gauges) == 0 {
		return
	}
	var captions *captionFit
	if fits := s.captionFits(gauges); len(fits) > 0 {
		captions = &fits[0]
	}
	if share := s.shareCaptions(); share != nil && captions != nil && (len(share.agreeing) >= len(share.off) || len(captions.agreeing) <= len(captions.off)) {
		captions = share
	}
	keys := j.keysFor(s)
	if s.Kind == chart.Slices {
		gauges = gauges[len(gauges)-1:]
	}
	if captions.accountsFor(s) {
		j.judgeCaptioned(s, gauges, keys)
		return
	}
	data := j.fitData(s, gauges, slices.Concat(keys, j.keysByPlace(s, true)), false)
	inAnyOrder := sync.OnceValue(func() bool { return len(keys) == 0 && j.fitData(s, gauges, j.keysByPlace(s, true), true).whole() })
	switch {
	case data.whole() && !j.captionsPrevail(s, captions, data) && j.isCredible(s, data):
		j.judgeWholeFit(s, data)
	case captions != nil && len(captions.off) > 0 && len(captions.agreeing) > max(len(captions.off), int(captions.gauge.scale)+1):
		j.reportCaptions(s, captions)
	case (len(keys) > 0 || s.Kind == chart.Line) && !data.whole() && j.reportOutOfStep(s, gauges, keys, data):
	case data.holds() && !data.whole() && data.Best.Rarity < farFetched && !inAnyOrder():
		j.reportMarks(s, data)
	case captions != nil && len(captions.off) == 0:
		j.credit(s, "its marks are drawn to the figures that are written by them")
	case j.mustMatch(s, captions):
		j.reportCaptions(s, captions)
	case inAnyOrder():
		j.credit(s, "its marks have the sizes of groups in the data, which its labels name in other words")
	case data != nil && len(keys) > 0 && j.isStatedSeries(s, data):
		j.reportOtherThing(s, data)
	default:
		searched := len(keys) > 0 && data != nil && !data.Cut
		s.legible = searched && len(s.marks) >= minPatternMarks && (s.Kind == chart.Slices || data.gauge.hasTicks())
	}
}

// judgeCaptioned credits a series whose marks are drawn to their captions, unless both are made up or stand under the wrong labels.
func (j *judge) judgeCaptioned(s *series, gauges []gauge, keys [][]derive.Part) {
	if len(s.marks) >= minPatternMarks && len(keys) > 0 {
		data := j.fitData(s, gauges, keys, false)
		if j.reportMadeUp(s, data) {
			return
		}
		if data.whole() {
			j.markDrawn(s, j.asValues(s, data, keys))
		} else if !s.hasAccountedCaptions() && j.reportOutOfStep(s, gauges, keys, data) {
			return
		}
	}
	j.credit(s, "each mark is drawn to the figure that is written by it")
}

// asValues returns the fit of some bars to the values that they are in proportion to, if they fill their tracks as shares of those.
func (j *judge) asValues(s *series, f *dataFit, keys [][]derive.Part) *dataFit {
	if f.Best.Path(0) != "" || f.gauge.scale != derive.AsShown || f.gauge.hasTicks() {
		return f
	}
	if plain := j.fitData(s, []gauge{s.proportions()}, keys, false); plain.whole() {
		return plain
	}
	return f
}

// hasAccountedCaptions reports whether most marks have a figure that follows from the records of their label.
func (s *series) hasAccountedCaptions() bool {
	return most(countOf(s.marks, func(m *mark) bool {
		return slices.ContainsFunc(m.figures, func(c *claim) bool { return c.column != nil || c.Faulty })
	}), len(s.marks))
}

// isCredible reports whether a formula that all marks follow is likely enough to be what they draw.
func (j *judge) isCredible(s *series, f *dataFit) bool {
	return !f.Best.IsOddlyDressed() && (f.Best.Rarity < farFetched || !j.isStatedSeries(s, f))
}

// maxSaidRarity bounds the formula that the labels of a chart may be taken to state.
const maxSaidRarity = 5.0

// captionsPrevail reports whether marks should have the sizes of their captions, though they have those of something
// else in the data. A bar may well be labelled with another figure than it draws, if the chart says what it draws.
func (j *judge) captionsPrevail(s *series, captions *captionFit, data *dataFit) bool {
	if s.Kind == chart.Slices && captionsAreShares(captions) && len(captions.off) > 0 {
		return true
	}
	said := data.cues.covered(data.Best) >= otherSeriesBits && data.Best.Rarity < maxSaidRarity
	return j.mustMatch(s, captions) && (!said || j.isDrawn(captions.figures[captions.off[0]].From))
}

func (m *mark) hasSize() bool { return m.series.Kind == chart.Line || m.End != m.Start }

// captionsAreShares reports whether the percentages by some slices make up the whole.
func captionsAreShares(f *captionFit) bool {
	if f == nil {
		return false
	}
	s := f.figures[slices.IndexFunc(f.figures, func(c *claim) bool { return c != nil })].mark.series
	return slices.ContainsFunc(s.captions(), func(figures []*claim) bool {
		sum := 0.0
		for _, c := range filter(figures, func(c *claim) bool { return c != nil && c.Percent }) {
			sum += c.amount()
		}
		return math.Abs(sum-percent) <= float64(len(figures))
	})
}

// mustMatch reports whether captions can only be the sizes of their marks, though few or none agree.
func (j *judge) mustMatch(s *series, f *captionFit) bool {
	if f == nil || len(f.off) == 0 {
		return false
	}
	c := f.figures[f.off[0]]
	if f.gauge.scale == derive.AsShown && f.gauge.axis.Ticks == nil {
		if f.wholes == nil {
			return c.Percent && c.target.Sign == 0 && c.amount() <= percent
		}
		whole := f.wholes[f.off[0]]
		return j.isWhole(whole) && whole.order == c.order+1
	}
	// The one figure at the tip of each mark.
	sameDress := f.gauge.scale != derive.AsShown || (f.gauge.dress == derive.Percent) == c.Percent
	atTips := len(s.captions()) == 1 && len(f.off)+len(f.agreeing) >= minPatternMarks && j.isDrawn(c.From)
	return atTips && sameDress && c.target.Sign == 0
}

func (j *judge) credit(s *series, working string) {
	var box capture.Rect
	for _, m := range s.marks {
		box = box.Union(m.Box)
	}
	name := s.Name.Text
	if name == "" {
		name = s.plot.title()
	}
	s.fit = true
	j.list(results.Addition{Text: name, Origin: results.FromChart, Explanation: working}, box)
}

// judgeWholeFit credits a series whose marks all follow one formula, unless its labels say that it is something else.
func (j *judge) judgeWholeFit(s *series, f *dataFit) {
	if said := j.otherSeries(s, f); said != nil {
		j.addChart(s.plot, Chart, fmt.Sprintf("%s is drawn from %s, but its label says %s", s.called(), f.Best.Rule(), said.Rule()), said.Field(), s.boxes(nil)...)
		return
	}
	j.reportMadeUp(s, f)
	j.solver.Learn(f.Best, nil)
	j.credit(s, "its marks are drawn to "+f.Best.Rule())
	j.markDrawn(s, f)
}

// markDrawn counts the values of a series as shown. Where most marks have theirs written by them, one that has not is a gap.
func (j *judge) markDrawn(s *series, f *dataFit) {
	written := 0
	for i, m := range s.marks {
		written += oneIf(slices.ContainsFunc(m.figures, func(c *claim) bool { return c.Shows.Path != "" && c.Shows.Path == f.Best.Path(i) }))
	}
	if 2*written >= len(s.marks) {
		return
	}
	for i, agrees := range f.Best.Agrees {
		if path := f.Best.Path(i); path != "" && (agrees || !slices.Contains(f.off, i)) {
			j.Drawn[path] = true
			j.Drawn[f.Best.TimePath(i)] = true // an axis of time need not label every mark
		}
	}
	delete(j.Drawn, "")
}

// reportMadeUp reports the one mark that stands for no record, where the others stand for all that there are.
func (j *judge) reportMadeUp(s *series, f *dataFit) bool {
	if !f.holds() {
		return false
	}
	spare := slices.Concat(f.unknown, f.off)
	if len(spare) != 1 || f.agreeing < minPatternMarks || !f.Best.CoversAll() {
		return false
	}
	i := spare[0]
	words := wordsOfClues(s.marks[i].names)
	isStranger := len(words) > 0 && !slices.ContainsFunc(words, func(word string) bool {
		return isFunctional(word) || j.knows(word) || hint.Is(hint.Rest, word)
	})
	// A period without records counts as 0, among marks that are values of the data.
	isEmptyPeriod := f.Best.Values[i] == 0 && f.Best.Path(i) == "" && f.Best.Path((i+1)%len(s.marks)) != ""
	if len(f.unknown) == 1 && !isStranger || len(f.off) == 1 && !isEmptyPeriod {
		return false
	}
	j.addChart(s.plot, Chart, fmt.Sprintf("in %s, %s stands for nothing in the data", s.plot.title(), s.marks[i].name(i)), f.Best.Field(), s.boxes(spare)...)
	return true
}

func wordsOfClues(clues []clue) (words []string) {
	for _, k := range clues {
		words = append(words, k.words...)
	}
	return words
}

// reportOutOfStep reports a series whose marks have the data's sizes, but not under their labels.
func (j *judge) reportOutOfStep(s *series, gauges []gauge, keys [][]derive.Part, byLabel *dataFit) bool {
	f := j.fitData(s, gauges, j.keysByPlace(s, false), false)
	if !f.whole() && len(s.marks) <= maxShuffledMarks {
		f = j.fitData(s, gauges, keys, true)
	}
	if !f.whole() || f.Best.Support < chartFaultBits || f.agreeing < len(s.marks) {
		return false
	}
	if byLabel.holds() && byLabel.Best.Support >= f.Best.Support {
		return false
	}
	j.addChart(s.plot, Chart, fmt.Sprintf("the marks of %s have the values of %s, but not under the labels that those belong to", s.called(), f.Best.Rule()), f.Best.Field(), s.boxes(nil)...)
	return true
}

// isStatedSeries reports whether the labels of a series leave little doubt about what it should show.
func (j *judge) isStatedSeries(s *series, f *dataFit) bool {
	m := f.Expected
	readable := len(s.marks) >= minPatternMarks && f.gauge.hasTicks()
	if m == nil || m.Rarity > maxWrongRarity || f.Cut || !readable {
		return false
	}
	return f.cues.covered(m) >= otherSeriesBits && j.saysNoMore(f.cues, m)
}

func (j *judge) reportOtherThing(s *series, f *dataFit) {
	var off []int
	for i, value := range f.Expected.Values {
		if !math.IsNaN(value) && f.gauge.differs(i, f.Expected.Form.Show(value), 0) {
			off = append(off, i)
		}
	}
	if len(off) > 0 {
		j.addChart(s.plot, Chart, markMessage(s, f, f.Expected, off), f.Expected.Field(), s.boxes(off)...)
	}
}

// judgeUnfit speaks of the series that agree with nothing. One is made up if the others of its chart are groups of the
// data and its name is none.
func (j *judge) judgeUnfit(p *plot, reported bool) {
	unfit := filter(first(p.series, maxSeries), func(s *series) bool { return !s.fit })
	if len(unfit) == 0 || reported || p.Empty != "" {
		return
	}
	named := countOf(p.series, func(s *series) bool {
		return s.fit && len(s.named) > 0 && s.named[0].sure && s.named[0].weight == inClause
	})
	words := wordsOfClues(j.cluesOf(p, unfit[0].Name, inClause))
	if named >= minNamedSeries && len(unfit) == 1 && len(words) > 0 && !slices.ContainsFunc(words, func(word string) bool { return isFunctional(word) || j.knows(word) }) {
		j.addChart(p, Chart, unfit[0].called()+" stands for nothing in the data", "", unfit[0].boxes(nil)...)
		return
	}
	if s := unfit[0]; s.legible {
		j.addChart(p, Unsupported, "the marks of "+s.called()+" do not follow from "+j.grounds(), "", s.boxes(nil)...)
		return
	}
	j.Notes = append(j.Notes, unfit[0].called()+" was not checked, since it is unclear what its marks show")
}
