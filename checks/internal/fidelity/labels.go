package fidelity

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/uiproof/uiproof/checks/internal/lex"
)

// senses groups words that name the same side of a common pair of fields. A word that ends in *
// is the start of words.
var senses = func() (groups [][]string) {
	for _, line := range []string{
		"start* begin* open* from since initial anfang* beginn* von ab début depuis inici* desde iniz* начал* 開始 开始",
		"end ends ending clos* until till final finish* end* schluss* bis fin jusqu* hasta até fine конец конечн* 終了 结束",
		"depart* dep leav* abfahrt abflug départ salida partida partenza отправлен* 出発 出发",
		"arriv* arr ankunft llegada chegada прибыт* 到着 到达",
		"high hi max* höchst* máx* макс* 最高 最大",
		"low lo min minimum tiefst* mín* мин* 最低 最小",
		"quantity qty menge anzahl quantité qté cantidad quantidade 数量",
		"price preis prix precio preço prezzo цена 価格 价格",
		"issue* ausgestellt émis* emisi* emiss* emiti*",
		"due deadline fällig* échéance venc*",
	} {
		groups = append(groups, strings.Fields(line))
	}
	return groups
}()

func sense(word string) int {
	return slices.IndexFunc(senses, func(group []string) bool {
		return slices.ContainsFunc(group, func(entry string) bool {
			stem, open := strings.CutSuffix(entry, "*")
			return word == entry || open && strings.HasPrefix(word, stem)
		})
	})
}

// sameWord allows for endings and for the abbreviations of headers.
func sameWord(key, label string) bool {
	if meaning := sense(key); meaning >= 0 && meaning == sense(label) {
		return true
	}
	key, label = unaccented(key), unaccented(label)
	shared := 0
	for shared < min(len(key), len(label)) && key[shared] == label[shared] {
		shared++
	}
	return key == label || shared >= 3 && shared == min(len(key), len(label)) && len(label) <= len(key)+3 || shared >= 5 && shared >= len(key)-3
}

// unaccented drops the accents that keys are usually written without.
func unaccented(word string) string {
	return strings.Map(func(r rune) rune {
		if r >= 0x300 && r <= 0x36F {
			return -1
		}
		return r
	}, norm.NFD.String(word))
}

// fillers are the words of keys such as created_at that a page uses for anything.
var fillers = strings.Fields("at on of is the")

// named returns the values, among some, whose keys have most of a label's words.
func named(label []string, values []*value) (best []*value) {
	most := 1
	for _, v := range values {
		matched := 0
		for _, key := range v.field.words {
			matched += count(!slices.Contains(fillers, key) && slices.ContainsFunc(label, func(word string) bool { return sameWord(key, word) }))
		}
		if matched > most {
			best, most = nil, matched
		}
		if matched == most {
			best = append(best, v)
		}
	}
	return best
}

// words returns the words of a stretch. Glyphs are taken in pairs, which is how long most words are.
func (s *search) words(at stretch) (words []string) {
	for t := at.from; t < at.to; t++ {
		if token := s.tokens[t]; token.Kind == lex.Word {
			words = append(words, token.Text)
		} else if token.Kind == lex.Glyph && t+1 < at.to {
			words = append(words, token.Text+s.tokens[t+1].Text)
		}
	}
	return words
}

// caption reports whether a cell can be a label: it is short and holds no data.
func (s *search) caption(cell int) bool {
	at := s.tokensOf(cell)
	return at.to-at.from <= 12 && !s.hasData(at) && s.speaks(at)
}

// before returns the words just before an occurrence: in its own cell, or else in the cell before.
func (s *search) before(o *occurrence) []string {
	cell := s.cellOf[o.from]
	from := o.from
	for from > max(s.blocks[cell].from, o.from-8) && !s.known[from-1] {
		from--
	}
	if words, order := s.words(stretch{from, o.from}), s.blocks[cell].order; len(words) > 0 || order == 0 || !s.caption(s.cells[order-1]) {
		return words
	}
	return s.words(s.tokensOf(s.cells[s.blocks[cell].order-1]))
}

// labels yields what may be the label of an occurrence, the likeliest first.
func (s *search) labels(o *occurrence) func(func([]string) bool) {
	return func(yield func([]string) bool) {
		cell, first := s.cellOf[o.from], s.piecesOf(o.stretch)[0]
		if first.node().Tag != "" && !yield(keyWords([]string{first.Name(first.index)})) {
			return
		}
		at, start, to := s.tokensOf(cell), o.from, o.to
		if day := s.dayBefore(o); day != nil { // one label stands before a date and its time
			start = day.From
		}
		from := start
		for from > max(at.from, start-8) && !s.known[from-1] {
			from--
		}
		for to < min(at.to, o.to+4) && !s.known[to] {
			to++
		}
		if !yield(s.words(stretch{from, start})) || !yield(s.words(stretch{o.to, to})) {
			return
		}
		// Of the cells on either side, the one that is nearer in the tree.
		order := s.blocks[cell].order
		beside := s.cells[max(order-1, 0)]
		if next := s.cells[min(order+1, len(s.cells)-1)]; beside == cell || next != cell && s.around(cell, s.blocks[next].from) > s.around(cell, s.blocks[beside].from) {
			beside = next
		}
		if s.caption(beside) && !yield(s.words(s.tokensOf(beside))) {
			return
		}
		box := s.frame(o.stretch)
		for axis := range 2 { // the header of its row, then of its column
			start, end := extent(box, axis)
			for _, header := range slices.Backward(s.cells[max(order-80, 0):order]) {
				if !s.caption(header) {
					continue
				}
				if from, to := extent(s.frame(s.tokensOf(header)), axis); min(to, end)-max(from, start) > 0.7*max(to-from, end-start) {
					if !yield(s.words(s.tokensOf(header))) {
						return
					}
					break
				}
			}
		}
	}
}

// labelledAs returns the values, among some, that the label of a value's occurrence names. A label
// that fits it and others alike, as a unit does, leaves it to the next to choose among those.
func (s *search) labelledAs(o *occurrence, v *value, values []*value) (labelled []*value) {
	for label := range s.labels(o) {
		switch others := named(label, values); {
		case others == nil:
		case len(others) == 1 || !slices.Contains(others, v):
			return others
		case len(others) < len(values) || labelled == nil:
			values, labelled = others, []*value{v}
		}
	}
	// A currency's sign is the only label of many a price.
	if money := []string{"price", "cost", "fee", "fare"}; labelled == nil && o.currency != "" && named(money, []*value{v}) == nil {
		return named(money, values)
	}
	return labelled
}

// exchange is a value that stands where another of its record belongs.
type exchange struct {
	value, with *value
	at          *occurrence
}

// exchangedByLabel finds pairs of values that each stand under the other's label. A label can be
// misread, but hardly two in just this way.
func (s *search) exchangedByLabel(values []*value, places func(*value) []*occurrence) (found []exchange) {
	values = slices.DeleteFunc(slices.Clone(values), func(v *value) bool { return v.field.many || len(v.field.words) == 0 })
	if len(values) < 2 || len(values) > 200 {
		return nil
	}
	under := map[[2]*value]*occurrence{}
	for _, v := range values {
		all := places(v)
		for _, o := range all[:min(len(all), 6)] {
			if o.within != nil || o.loose || o.choice {
				continue
			}
			for _, other := range s.labelledAs(o, v, values) {
				under[[2]*value{v, other}] = o
			}
		}
	}
	for _, v := range values {
		for _, w := range values {
			at := under[[2]*value{v, w}]
			if at != nil && v.term != w.term && v.path != w.path && under[[2]*value{w, v}] != nil && (under[[2]*value{v, v}] == nil || under[[2]*value{w, w}] == nil) {
				found = append(found, exchange{v, w, at})
			}
		}
	}
	return found
}
