package claims

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"strconv"
	"strings"
	"time"

	"github.com/uiproof/uiproof/checks/internal/account"
	"github.com/uiproof/uiproof/checks/internal/chart"
	"github.com/uiproof/uiproof/checks/internal/derive"
	"github.com/uiproof/uiproof/checks/internal/hint"
	"github.com/uiproof/uiproof/checks/internal/lex"
)

// item is a word of a cell, or something in it that names records.
type item struct {
	account.Span
	words []string
	parts []derive.Part
	// sure is set if it is a text of the data, a time or a range, and not just a word that one of those has.
	sure bool
	// choice says what its numbers are, if the page has chosen them. Leaders is the n of "top n".
	choice  string
	leaders int
}

// maxCellTokens is the most of one cell that is read.
const maxCellTokens = 20_000

// itemsOf cuts a cell into its words and names.
func (j *judge) itemsOf(cell int) []item {
	if items, known := j.items[cell]; known {
		return items
	}
	var items []item
	span := j.Blocks[cell].Span
	for token := span.From; token < min(span.To, span.From+maxCellTokens); {
		found := j.namesAt(token, span.To)
		if found == nil {
			found = j.wordAt(token, span.To)
		}
		token++
		for _, it := range found {
			items, token = append(items, it), max(token, it.To)
		}
	}
	j.items[cell] = items
	return items
}

// itemsNear returns the items of a span's cell that may say something about it.
func (j *judge) itemsNear(at account.Span) []item {
	items := j.itemsOf(j.CellOf[at.From])
	from := sort.Search(len(items), func(i int) bool { return items[i].From >= at.From-maxContextTokens })
	return items[from:sort.Search(len(items), func(i int) bool { return items[i].From > at.To+maxContextTokens })]
}

func (j *judge) quote(s account.Span) string { return j.Quote(s) }

// figureAt returns the figure that starts at a token before an end, or nil.
func (j *judge) figureAt(token, end int) *account.Figure {
	i := sort.Search(len(j.Figures), func(i int) bool { return j.Figures[i].From >= token })
	if token >= end || i == len(j.Figures) || j.Figures[i].From != token {
		return nil
	}
	return &j.Figures[i]
}

func (j *judge) claimAt(token, end int) *claim {
	if claims := j.claimsIn(account.Span{From: token, To: min(token+1, end)}); token < end && len(claims) > 0 {
		return claims[0]
	}
	return nil
}

func (j *judge) namesAt(token, end int) []item {
	i := sort.Search(len(j.Quotes), func(i int) bool { return j.Quotes[i].From >= token })
	var quoted *item
	if i < len(j.Quotes) && j.Quotes[i].From == token && j.Quotes[i].To <= end {
		quoted = &item{Span: j.Quotes[i].Span, words: wordsOf(j.Tokens[token:j.Quotes[i].To])}
		for _, ref := range j.Quotes[i].Values {
			quoted.parts = append(quoted.parts, j.tables.Quoted(ref)...)
		}
		quoted.sure = quoted.parts != nil
	}
	others := j.timesAt(token, end)
	if others == nil {
		others = j.boundsAt(token, end)
	}
	switch {
	case quoted == nil || len(others) > 0 && others[0].To > quoted.To:
		return others
	case len(others) > 0 && others[0].Span == quoted.Span:
		quoted.parts = append(quoted.parts, others[0].parts...)
	case !quoted.sure && len(quoted.words) <= maxLabelWords:
		return nil
	}
	return []item{*quoted}
}

// maxLabelWords is the length up to which a text of the data may be a label too.
const maxLabelWords = 4

// wordAt returns a word, or the words that together are part of one name.
func (j *judge) wordAt(token, end int) []item {
	if c := j.claimAt(token, end); c != nil {
		if j.tables.NumbersKey(c.Digits, j.beside(c, c.From-1), j.beside(c, c.To)) {
			return []item{{Span: c.Span, words: []string{c.Digits}, choice: "part of the name of a field"}}
		}
		return []item{{Span: c.Span, parts: j.tables.Numbered(c.amount())}}
	}
	if j.Tokens[token].Kind == lex.Digits && j.solver.IsKey(j.Tokens[token].Text) { // as in "p95"
		return []item{{Span: account.Span{From: token, To: token + 1}, words: []string{j.Tokens[token].Text}}}
	}
	it := item{Span: account.Span{From: token, To: token + 1}}
	it.words = first(wordsOf(j.Tokens[token:min(token+2, end)]), oneIf(len(wordsOf(j.Tokens[token:token+1])) > 0))
	if len(it.words) == 0 || hint.Is(hint.Particle, it.words[0]) {
		return nil
	}
	worded := func(words []string) []derive.Part {
		return filter(j.tables.Worded(words, false), func(p derive.Part) bool { return !j.solver.IsKey(words[0]) || p.Dimension.ByKey() })
	}
	if !hint.Is(hint.Plain, it.words[0]) {
		it.parts = worded(it.words)
	}
	for len(it.parts) > 0 {
		next := it.To + oneIf(j.Tokens.At(it.To).Text == "-" || j.Tokens.At(it.To).Text == "_")
		if next >= end || j.Tokens[next].Kind != lex.Word {
			break
		}
		longer := append(slices.Clip(it.words), j.Tokens[next].Text)
		parts := worded(longer)
		if len(parts) == 0 || parts[0].Cost >= it.parts[0].Cost {
			break
		}
		it.words, it.parts, it.To = longer, parts, next+1
	}
	it.sure = len(it.words) > 1 && it.parts[0].Cost == 0
	return []item{it}
}

var anyTime = account.Moment{Year: -1, Month: -1, Day: -1, Hour: -1, Minute: -1, Weekday: -1}

// longestMonth is the greatest number of a day.
const longestMonth = 31

// stretchAt reads one date, month, quarter or the like.
func (j *judge) stretchAt(token, end int) (s derive.Stretch, to int, ok bool) {
	f := j.figureAt(token, end)
	switch {
	case f != nil && f.Moment != nil && j.isForeignMonth(f):
	case f != nil && f.Moment != nil:
		m, to := *f.Moment, f.To
		if date := j.figureAt(to+oneIf(j.Tokens.At(to).Kind == lex.Symbol), end); m.Weekday >= 0 && date != nil && date.Moment != nil && date.Moment.Day > 0 {
			m, to = *date.Moment, date.To
		}
		if day := j.claimAt(to, end); day != nil && m.Weekday >= 0 && day.dress == derive.Whole && day.amount() <= longestMonth && day.To == end {
			m.Day, to = int(day.amount()), day.To
		}
		return derive.Stretch{From: m, To: m}, to, true
	case f != nil && len(f.Digits) == yearDigits && f.To == token+1 && !f.Percent && len(f.Numbers) > 0:
		m := anyTime
		m.Year = int(f.Numbers[0].Amount)
		return derive.Stretch{From: m, To: m}, f.To, m.Year >= firstYear && m.Year <= lastYear
	case token+1 < end && j.Tokens[token+1].Kind == lex.Digits:
		n, _ := strconv.Atoi(j.Tokens[token+1].Text)
		s, ok = derive.Months(j.Tokens[token].Text, n)
		return s, token + 2, ok && (j.Tokens.At(token-1).Kind != lex.Digits || j.Tokens[token].Gap == lex.NewCell || j.Tokens[token+1].Gap == lex.Glued && j.Tokens[token].Gap > lex.Seam)
	}
	return s, token, false
}

// isForeignMonth finds an English word that is the name of a month only in another language, such as "out".
func (j *judge) isForeignMonth(f *account.Figure) bool {
	bare := f.Moment.Month > 0 && f.Moment.Day < 0 && f.Moment.Year < 0 && j.Tokens[f.From].Kind == lex.Word
	inEnglish := j.Language == "" || strings.HasPrefix(j.Language, "en")
	return bare && hint.Is(hint.Plain, j.Tokens[f.From].Text) || bare && inEnglish && !strings.HasPrefix(strings.ToLower(time.Month(f.Moment.Month).String()), j.Tokens[f.From].Text)
}

// timesAt reads a time, or a range of two. Its ends are names too, as in "Jan → Dec".
func (j *judge) timesAt(token, end int) []item {
	from, to, ok := j.stretchAt(token, end)
	if !ok {
		return nil
	}
	named := func(s derive.Stretch, at account.Span) item {
		it := item{Span: at, parts: j.solver.During(s, j.quote(at)), sure: true, choice: "part of a date"}
		if j.solver.IsKey(j.Tokens[at.To-1].Text) { // as in share_2020
			it.words = []string{j.Tokens[at.To-1].Text}
		}
		return it
	}
	start := named(from, account.Span{From: token, To: to})
	until, last, ok := j.stretchAt(to+1, end)
	if day := cmp.Or(j.claimAt(to+1, end), j.claimAt(to, end)); !ok && day != nil && from.From.Day > 0 && day.Numbers[0].Amount <= longestMonth {
		until, last, ok = from, day.To, true
		until.To.Day = int(day.Numbers[0].Amount)
	}
	if !ok || !hint.Is(hint.Through, j.Tokens[to].Text) || (from.From.Hour < 0) != (until.To.Hour < 0) || (from.From.Weekday < 0) != (until.To.Weekday < 0) {
		return []item{start}
	}
	whole := derive.Stretch{From: from.From, To: until.To}
	if (whole.From.Year < 0) != (whole.To.Year < 0) {
		whole.From.Year, whole.To.Year = -1, -1
	}
	ranged := named(whole, account.Span{From: token, To: last})
	// "14:00–16:00" may end before its last hour.
	if whole.To.Hour > whole.From.Hour && whole.To.Minute == 0 {
		whole.To.Hour, whole.To.Minute = whole.To.Hour-1, 59
		ranged.parts = slices.Concat(named(whole, ranged.Span).parts, ranged.parts)
	}
	ending := named(until, account.Span{From: to + 1, To: last})
	start.sure, ending.sure = false, false
	return []item{ranged, start, ending}
}

// maxLeaders is the greatest n of "top n".
const maxLeaders = 100

// boundsAt reads "10–20", "over 3.5", "90+" and "top 5".
func (j *judge) boundsAt(token, end int) []item {
	word, next := j.Tokens[token].Text, j.claimAt(token+1, end)
	if next == nil && hint.Is(hint.Than, j.Tokens.At(token+1).Text) {
		next = j.claimAt(token+2, end)
	}
	bounds := derive.Bounds{Low: math.Inf(-1), High: math.Inf(1)}
	own, last := j.claimAt(token, end), next
	switch {
	case own != nil:
		last = j.rangeFrom(own, end, &bounds)
	case next == nil:
	case means(word, hint.Working, "top") && next.amount() <= maxLeaders && next.Numbers[0].Step == 1 && !next.Money && !next.Percent:
		at, n := account.Span{From: token, To: next.To}, int(next.amount())
		return []item{{Span: at, words: []string{word}, parts: j.solver.Extremes(n, j.quote(at)), leaders: n, choice: "how many the page has chosen to take"}}
	case means(word, hint.Working, "above"):
		bounds.Low = next.amount()
	case means(word, hint.Working, "below"):
		bounds.High = next.amount()
	default:
		last = nil
	}
	if last == nil || last.Sure {
		return nil
	}
	// A range that is all of its cell is a bucket, and needs no round numbers.
	isBucket := own != nil && own != last && j.cellOf(token).From == token && end-last.To <= 2 && isShort(own) && isShort(last)
	if !isBucket && (!isRound(last) || own != nil && !isRound(own)) {
		return nil
	}
	for _, n := range filter(last.Numbers, func(n account.Number) bool { return n.Measures != "" && last.amount() != 0 }) {
		bounds.Factors = append(bounds.Factors, n.Amount/last.amount())
	}
	if last.Percent {
		bounds.Low, bounds.High = bounds.Low/100, bounds.High/100
	}
	it := item{Span: account.Span{From: token, To: last.To}, sure: true}
	if it.parts = j.solver.Between(bounds, j.quote(it.Span)); isBucket || j.boundsSomething(it.Span) {
		it.choice = "a bound that the page has chosen"
	}
	return []item{it}
}

// boundsSomething reports whether a bound may say which records are meant: it heads some, or has a figure near it. One
// that stands by itself, as in "Free shipping over $50", is a claim.
func (j *judge) boundsSomething(at account.Span) bool {
	const minSentence = 2 // words besides those of the bound
	cell := j.CellOf[at.From]
	if j.closest(cell, "h1", "h2", "h3", "h4", "h5", "h6", "th", "caption", "legend", "label", "svg", "canvas") >= 0 || j.Runs[at.From].Control {
		return true
	}
	tile := cell
	for j.Blocks[tile].Parent >= 0 && j.cellCount(j.Blocks[tile].Parent) <= maxTileCells/2 {
		tile = j.Blocks[tile].Parent
	}
	words := len(wordsOf(j.Tokens[j.Blocks[cell].From:j.Blocks[cell].To])) - len(wordsOf(j.Tokens[at.From:at.To]))
	return words < minSentence || len(j.claimsIn(j.Blocks[tile].Span)) > len(j.claimsIn(at)) || slices.ContainsFunc(j.plots, func(p *plot) bool {
		return slices.ContainsFunc(slices.Concat(p.Legend, p.Titles), func(l chart.Label) bool { return l.Box.Contains(j.Box(at).Center()) })
	})
}

// rangeFrom returns the last number of a range that starts with a claim, or nil.
func (j *judge) rangeFrom(own *claim, end int, bounds *derive.Bounds) *claim {
	mark := own.To + oneIf(own.Percent)
	if mark >= end {
		return nil
	}
	bounds.Low = own.amount()
	if j.Tokens[mark].Text == "+" && j.Tokens[mark].Gap == lex.Glued {
		return own
	}
	high := j.claimAt(mark+1, end)
	if high == nil {
		high = j.claimAt(mark, end) // with the dash read as its sign
	}
	if high == nil || !hint.Is(hint.Through, j.Tokens[mark].Text) || j.Tokens[mark].Text == "→" || high.Numbers[0].Amount <= own.amount() {
		return nil
	}
	bounds.High = high.Numbers[0].Amount
	return high
}

// listedRow is a row of the page that shows a record.
type listedRow struct {
	listedGroup
	record int
}

// listedGroup is the rows of a listing that lie side by side, or all of them if its group is -1.
type listedGroup struct {
	*account.Listing
	group int
}

func (j *judge) findRows() {
	j.rowAt = make([]*listedRow, len(j.Tokens))
	sizes := make([]int, len(j.Tokens))
	for i := range j.Listings {
		for _, r := range j.Listings[i].Rows {
			row, size := &listedRow{listedGroup{&j.Listings[i], r.Group}, r.Record}, 0
			for _, s := range r.Spans {
				size += s.To - s.From
			}
			for _, s := range r.Spans {
				for token := s.From; token < s.To; token++ {
					if j.rowAt[token] == nil || size < sizes[token] {
						j.rowAt[token], sizes[token] = row, size
					}
				}
			}
		}
	}
}

// What it costs to take a figure to be about the records that the page lists: those next to it, any, or all others.
const (
	besideListCost = 1.0
	anyListCost    = 2.5
	unlistedCost   = 3.0
	maxListings    = 6
)

// shownNear returns the sets of records that the page lists.
func (j *judge) shownNear(token int) (parts []derive.Part) {
	add := func(g listedGroup, cost float64) {
		for _, p := range j.listed(g) {
			p.Cost = cost
			parts = append(parts, p)
			if g.group < 0 {
				others := j.solver.Others(p, "those that are not listed")
				others.Cost += unlistedCost
				parts = append(parts, others)
			}
		}
	}
	var near []listedGroup
	for _, step := range []int{-1, 1} {
		for t, n := token, 0; t >= 0 && t < len(j.Tokens) && n < maxContextTokens; t, n = t+step, n+1 {
			if row := j.rowAt[t]; row != nil && row != j.rowAt[token] {
				near = append(near, row.listedGroup)
				break
			}
		}
	}
	for _, g := range slices.Compact(near) {
		add(g, besideListCost)
	}
	for i := range first(j.Listings, maxListings) {
		add(listedGroup{&j.Listings[i], -1}, anyListCost)
	}
	return parts
}

func (j *judge) listed(g listedGroup) []derive.Part {
	if _, known := j.shown[g]; !known {
		var records []int
		for _, r := range g.Rows {
			if g.group < 0 || r.Group == g.group {
				records = append(records, r.Record)
			}
		}
		j.shown[g] = j.solver.Listed(g.Pattern, records, "those that are listed")
	}
	return j.shown[g]
}
