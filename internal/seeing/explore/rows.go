package explore

import (
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/uiproof/uiproof/internal/seeing/browser"
	"github.com/uiproof/uiproof/results"
)

// A page that has shown its records rightly has also shown where in a row each field stands. That tells a value
// that has left its record in a later state with no snapshot, and even where no row of that state is right.

// layout is how a page sets out the records of one list.
type layout struct {
	list string
	// namePath is where a row has the name of its record, which is the value of nameField. A row has depth levels.
	namePath, nameField string
	depth               int
	// fields has those that stand at each place within a row.
	fields map[browser.Place][]string
}

// row is a record as one view shows it.
type row struct {
	record *record
	place  browser.Place
	texts  map[browser.Place]string
}

var ranks = regexp.MustCompile(`\d+(/|$)`)

func pathOf(place browser.Place) string { return ranks.ReplaceAllString(string(place), "$1") }

// namedBy returns the record whose value of a field a text holds. Of "Ann" and "Anna", that is the longer.
func (e *explorer) namedBy(list, field, text string) (best *record) {
	longest := 0
	for i, r := range e.records {
		if v := r.valueOf(field); r.list == list && v.unique && len(v.text) > longest && strings.Contains(text, v.text) {
			best, longest = &e.records[i], len(v.text)
		}
	}
	return best
}

// rowsIn returns the rows that a view has of a layout.
func (e *explorer) rowsIn(v *view, l *layout) (rows []row) {
	for _, line := range v.Lines {
		if pathOf(line.Place) != l.namePath {
			continue
		}
		r := row{record: e.namedBy(l.list, l.nameField, line.Text), texts: map[browser.Place]string{}}
		r.place = browser.Place(strings.Join(strings.Split(string(line.Place), "/")[:l.depth], "/"))
		if r.record == nil || len(rows) > 0 && rows[len(rows)-1].place == r.place {
			continue
		}
		for _, inner := range v.Lines {
			if inner.Place.Within(r.place) {
				r.texts[inner.Place[len(r.place):]] = inner.Text
			}
		}
		rows = append(rows, r)
	}
	return rows
}

// learnLayouts notes those of a view that are not known yet.
func (e *explorer) learnLayouts(v *view) {
	for i, r := range e.records {
		name := r.nameValue()
		if i > 0 && e.records[i-1].list == r.list || name.text == "" {
			continue
		}
		places := map[string][]browser.Place{}
		for _, line := range v.Lines {
			if path := pathOf(line.Place); e.namedBy(r.list, name.field, line.Text) != nil {
				places[path] = append(places[path], line.Place)
			}
		}
		for _, path := range slices.Sorted(maps.Keys(places)) {
			known := slices.ContainsFunc(e.layouts, func(l *layout) bool { return l.namePath == path && l.list == r.list })
			if named := places[path]; len(named) > 1 && !known {
				l := &layout{list: r.list, namePath: path, nameField: name.field}
				for j := 1; j < len(named); j++ {
					l.depth = max(l.depth, nearness(named[j-1], named[j])+1)
				}
				if l.fields = fieldsOf(e.rowsIn(v, l), name.field); len(l.fields) > 0 {
					e.layouts = append(e.layouts, l)
				}
			}
		}
	}
}

// fieldsOf returns the places at which every row shows its own value of one field, and the rows differ.
func fieldsOf(rows []row, nameField string) map[browser.Place][]string {
	fields := map[browser.Place][]string{}
	if len(rows) < 2 {
		return nil
	}
	for place := range rows[0].texts {
		for _, v := range rows[0].record.values {
			differ := slices.ContainsFunc(rows, func(r row) bool { return r.record.valueOf(v.field).text != v.text })
			all := !slices.ContainsFunc(rows, func(r row) bool { return !r.record.valueOf(v.field).isIn(r.texts[place]) })
			if all && differ && v.field != nameField {
				fields[place] = append(fields[place], v.field)
			}
		}
	}
	return fields
}

var figure = regexp.MustCompile(`\d[\d.,'\x{a0}\x{202f}]*\d|\d`)

// isIn reports whether a text holds a value. A number may have any separators, and any zeros at its end.
func (v value) isIn(text string) bool {
	if v.isText || v.text == "" {
		return v.text != "" && strings.Contains(strings.ToLower(text), strings.ToLower(v.text))
	}
	bare := func(number string) string {
		return strings.Trim(strings.Map(func(r rune) rune {
			if r < '0' || r > '9' {
				return -1
			}
			return r
		}, number), "0")
	}
	return slices.ContainsFunc(figure.FindAllString(text, -1), func(shown string) bool { return bare(shown) == bare(v.text) })
}

// strayValues reports the values that stand with another record than their own, each with its place. It also
// says whether the view has any row that could be judged.
func (e *explorer) strayValues(v *view) (findings []results.Finding, places []browser.Place, judged bool) {
	for _, l := range e.layouts {
		rows := e.rowsIn(v, l)
		judged = judged || len(rows) > 0
		for _, place := range slices.Sorted(maps.Keys(l.fields)) {
			for _, field := range l.fields[place] {
				for _, stray := range e.straysAt(rows, l, place, field) {
					findings, places = append(findings, stray.Finding), append(places, stray.place)
				}
			}
		}
	}
	return findings, places, judged
}

type stray struct {
	results.Finding
	place browser.Place
}

// straysAt looks at one field of all rows. If any has a value there that is no record's, the place now shows something else.
func (e *explorer) straysAt(rows []row, l *layout, place browser.Place, field string) (strays []stray) {
	sure := false
	for i, r := range rows {
		text, shown := r.texts[place]
		// The place may have been switched to another field.
		switched := slices.ContainsFunc(r.record.values, func(v value) bool {
			return v.isIn(text) && v.isText == r.record.valueOf(field).isText && v.field != l.nameField && !slices.Contains(l.fields[place], v.field)
		})
		if !shown || r.record.valueOf(field).isIn(text) || switched {
			continue
		}
		at := slices.IndexFunc(e.records, func(other record) bool {
			v := other.valueOf(field)
			return other.list == l.list && v.isIn(text) && !slices.ContainsFunc(r.record.values, func(own value) bool { return own.text == v.text })
		})
		if at < 0 {
			return nil
		}
		own, number := r.record.valueOf(field), e.records[at].valueOf(field)
		// The rows may be numbered anew.
		rank, _ := strconv.ParseFloat(number.text, 64)
		sure = sure || number.isText || math.Abs(rank) != float64(i+1) && (len(number.text) > 1 || len(strays) > 0)
		strays = append(strays, stray{results.Finding{Rule: "fidelity/misplaced", Path: r.record.path + "." + field, Value: own.text,
			Message: fmt.Sprintf("%.60q is shown with %.60q, whose %s is %.60q", number.text, r.record.valueOf(l.nameField).text, field, own.text)}, r.place + place})
	}
	if !sure {
		return nil
	}
	return strays
}
