package claims

import (
	"slices"
	"strings"

	"github.com/uiproof/uiproof/checks/internal/account"
	"github.com/uiproof/uiproof/checks/internal/chart"
	"github.com/uiproof/uiproof/checks/internal/derive"
	"github.com/uiproof/uiproof/checks/internal/hint"
	"github.com/uiproof/uiproof/checks/internal/lex"
	"github.com/uiproof/uiproof/internal/base/scene"
	"github.com/uiproof/uiproof/results"
)

// Drawing is a chart with the scene that it was read from.
type Drawing struct {
	chart.Chart
	Scene *scene.Scene
	// Later is set if only a control brings it to light, so that it is on no screenshot.
	Later bool
}

// Ticks returns the IDs of the texts along the axes of values.
func Ticks(drawings []Drawing) map[int]bool {
	ids := map[int]bool{}
	for _, d := range drawings {
		for _, tick := range d.Ticks {
			for _, node := range tick.Nodes {
				ids[d.Scene.Nodes[node].ID] = true
			}
		}
	}
	return ids
}

// plot is a chart whose labels have been found in the page's text.
type plot struct {
	Drawing
	series []*series
}

type series struct {
	*chart.Series
	plot  *plot
	marks []*mark
	// named is what its name, its axis and its chart's titles say.
	named []clue
	// keys are the ways to give each mark its records by its label, once they are needed.
	keys [][]derive.Part
	// fit is set once it is known to agree with the data or with its captions.
	fit bool
	// legible is set if its marks have a scale and their records are known.
	legible bool
}

type mark struct {
	*chart.Mark
	series *series
	// names are those in its category, and figures those in its captions, the nearest first.
	names   []clue
	figures []*claim
}

func (m *mark) clues() []clue { return slices.Concat(m.names, m.series.named) }

// maxPlots bounds the charts of a page that are compared with the data.
const maxPlots = 60

// findPlots ties the labels of charts to the page's text. Those of their axes claim nothing by themselves.
func (j *judge) findPlots(drawings []Drawing) {
	if len(drawings) > 0 {
		j.spanOf = map[int]account.Span{}
		for token, run := range slices.Backward(j.Runs) {
			j.spanOf[run.Node] = account.Span{From: token, To: max(token+1, j.spanOf[run.Node].To)}
		}
	}
	for _, d := range drawings {
		p := &plot{Drawing: d}
		j.plots = append(j.plots, p)
		if len(d.Ticks) > 0 && !d.Later {
			from, to := d.Ticks[0], d.Ticks[len(d.Ticks)-1]
			j.list(results.Addition{Text: from.Text + " … " + to.Text, Origin: results.Furniture, Explanation: "the ticks of " + p.title()}, from.Box.Union(to.Box))
		}
		for _, label := range filter(slices.Concat(d.Categories, d.Legend), isTick) {
			j.settleLabel(p, label, "a label of an axis")
		}
		for i := range d.Series {
			p.series = append(p.series, j.newSeries(p, &d.Series[i]))
		}
	}
	j.skipUnreadDrawings()
}

// maxTickTokens is the length of a label that is a number with a word or a mark.
const maxTickTokens = 2

// isTick reports whether a label is just a number that names something, maybe with a word: "2024", "'21", "Mon 2".
func isTick(l chart.Label) bool {
	tokens := lex.Tokenize(l.Text)
	isAmount := strings.Contains(l.Text, "%") || slices.ContainsFunc(tokens.Read(lex.Style{}), func(r lex.Reading) bool { return r.Currency != "" })
	return !isAmount && (len(tokens) <= maxTickTokens || len(wordsOf(tokens)) == 0)
}

func (j *judge) spansOf(p *plot, label chart.Label) (spans []account.Span) {
	for _, node := range label.Nodes {
		if s, found := j.spanOf[p.Scene.Nodes[node].ID]; found {
			spans = append(spans, s)
		}
	}
	return spans
}

func (j *judge) claimsOf(p *plot, label chart.Label) (claims []*claim) {
	for _, s := range j.spansOf(p, label) {
		claims = append(claims, j.claimsIn(s)...)
	}
	return claims
}

func (j *judge) settleLabel(p *plot, label chart.Label, why string) {
	for _, c := range filter(j.claimsOf(p, label), (*claim).open) {
		c.settle(results.Furniture, why)
	}
}

// maxChartLabelCells bounds the cells that are read of one text of a chart.
const maxChartLabelCells = 6

func (j *judge) cluesOf(p *plot, label chart.Label, weight float64) (clues []clue) {
	for _, s := range j.spansOf(p, label) {
		for _, cell := range j.cellsIn(s, maxChartLabelCells) {
			for _, it := range filter(j.itemsOf(cell), func(it item) bool { return it.From < s.To && s.From < it.To }) {
				clues = append(clues, clue{it, weight})
			}
		}
	}
	return clues
}

// namesOf returns the names in a label. It may be cut short, or run over several lines.
func (j *judge) namesOf(p *plot, label chart.Label) []clue {
	clues, spans := j.cluesOf(p, label, inClause), j.spansOf(p, label)
	if len(spans) == 0 {
		return nil
	}
	tokens := lex.Tokenize(label.Text)
	whole := item{Span: spans[0]}
	if claims := j.claimsIn(spans[0]); len(claims) == 1 && len(tokens) <= maxTickTokens && claims[0].dress != derive.Percent {
		whole.parts = j.inCalendar(int(claims[0].amount()), label.Text)
	} else if !slices.ContainsFunc(clues, func(k clue) bool { return k.sure && k.Span == whole.Span && len(spans) == 1 && len(k.words) > 0 }) {
		var words []string
		for _, token := range filter(tokens, func(t lex.Token) bool { return t.Kind != lex.Symbol }) {
			words = append(words, token.Text)
		}
		whole.parts = j.tables.Worded(words, true)
	}
	if whole.parts == nil {
		return clues
	}
	return append([]clue{{whole, inClause}}, clues...)
}

// calendarCost is that of taking a bare number for a day or an hour.
const calendarCost = 2.0

func (j *judge) inCalendar(n int, name string) (parts []derive.Part) {
	const century = 2000
	day, hour := anyTime, anyTime
	day.Day, hour.Hour = n, n
	if strings.ContainsAny(name, "'’") { // as in '21
		day.Day, day.Year = -1, century+n
	}
	for _, m := range []account.Moment{day, hour} {
		for _, p := range j.solver.During(derive.Stretch{From: m, To: m}, name) {
			p.Cost, p.Dimension = p.Cost+calendarCost, j.solver.Apart(p.Dimension, m == day)
			parts = append(parts, p)
		}
	}
	return parts
}

func (j *judge) newSeries(p *plot, read *chart.Series) *series {
	s := &series{Series: read, plot: p, named: j.namesOf(p, read.Name)}
	weight := inCaption
	if len(p.Series) > 1 && read.Name.Text != "" && !slices.ContainsFunc(s.named, func(k clue) bool { return k.sure }) {
		weight *= fading
	}
	for _, title := range first(p.Titles, maxTitles) {
		s.named = append(s.named, j.cluesOfTitle(s, title, weight)...)
		weight *= inCaption
	}
	for i := range read.Marks {
		m := &mark{Mark: &read.Marks[i], series: s}
		if len(read.Marks) <= maxMarks {
			m.names = j.namesOf(p, m.Category)
		}
		captions := m.Captions
		if !isTick(m.Category) { // as in "Rent: $900"
			captions = append(slices.Clip(captions), m.Category)
		}
		for _, caption := range captions {
			m.figures = append(m.figures, filter(j.claimsOf(p, caption), func(c *claim) bool { return !c.Told && !j.isChosen(c) })...)
		}
		for _, c := range filter(m.figures, func(c *claim) bool { return c.mark == nil }) {
			c.mark = m
		}
		s.marks = append(s.marks, m)
	}
	return s
}

// cluesOfTitle returns what a title says of one series. A sentence says more than what is drawn.
func (j *judge) cluesOfTitle(s *series, title chart.Label, weight float64) []clue {
	states := slices.ContainsFunc(j.claimsOf(s.plot, title), func(c *claim) bool { return !j.isChosen(c) && c.Numbers[0].Amount > 1 })
	if states || len(strings.Fields(title.Text)) > maxTitleWords {
		weight = min(weight, pastFigure)
	}
	return filter(j.cluesOf(s.plot, title, weight), func(k clue) bool { return !s.plot.isOfOthers(s.Series, k) })
}

// maxTitles bounds those of a chart that are read. One of more than maxTitleWords is a sentence.
const maxTitles, maxTitleWords = 3, 6

// isOfOthers reports whether a word of a chart's title is about its other series, or sets them against each other.
func (p *plot) isOfOthers(s *chart.Series, k clue) bool {
	return len(p.Series) > 1 && slices.ContainsFunc(k.words, func(word string) bool {
		return means(word, hint.Working, "change") || slices.ContainsFunc(p.Series, func(other chart.Series) bool {
			return other.Name.Text != s.Name.Text && slices.ContainsFunc(wordsOf(lex.Tokenize(other.Name.Text)), func(name string) bool { return hint.SameStem(name, word) })
		})
	})
}

// maxMarks bounds those of a series whose labels are read.
const maxMarks = 20_000

// maxLooseFigures is the most figures of a drawing that are judged though they belong to no mark.
const maxLooseFigures = 4

// skipUnreadDrawings leaves alone the figures of a drawing if too many are neither ticks nor captions.
func (j *judge) skipUnreadDrawings() {
	loose, order := map[int][]*claim{}, []int{}
	for _, c := range filter(j.claims, func(c *claim) bool { return c.open() && c.mark == nil }) {
		if b := j.closest(j.CellOf[c.From], "svg", "canvas"); b >= 0 {
			loose[b] = append(loose[b], c)
			if len(loose[b]) == maxLooseFigures+1 {
				order = append(order, b)
			}
		}
	}
	for _, b := range order {
		if !slices.ContainsFunc(j.plots, func(p *plot) bool { return p.Unread != "" && !p.Box.Intersect(j.Blocks[b].Frame).Empty() }) {
			j.Notes = append(j.Notes, "the figures in a drawing were not checked, such as "+j.Quote(j.written(loose[b][0]))+", since it is unclear what they belong to")
		}
		for _, c := range loose[b] {
			c.closed = true
		}
	}
}
