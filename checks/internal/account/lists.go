package account

import (
	"slices"
	"time"

	"github.com/uiproof/uiproof/checks/internal/lex"
)

// List is one collection of the data, field by field. The values outside all lists are a List of one record.
type List struct {
	Pattern string
	// Paths are those of its records.
	Paths  []string
	Fields []*Field
	// Links lead to the list around it, which comes first, and to those that it refers to by id.
	Links []Link
}

// Link gives each record of a list its record in another, or -1.
type Link struct {
	To      *List
	Records []int
	Around  bool
}

// Field is one key of a list's records.
type Field struct {
	Pattern string
	Words   []string
	// Units are those that its key can name.
	Units []Unit
	// Values has one for each record. An absent one has no Path.
	Values []Value
}

// Value is a leaf of the data.
type Value struct {
	Path, Text    string
	Numeric, Flag bool
	Number        float64
	// Money is set for a text with a currency.
	Money bool
	// Times are the moment as it is written, and in the zones that the data or the config names.
	Times                      []time.Time
	HasMonth, HasDay, HasClock bool
}

// Unit is a unit of measure: an amount in it is Size × amount + Zero in the first of its kind.
type Unit struct {
	Measures   string
	Size, Zero float64
}

// UnitsOf returns the units of a kind of quantity.
func UnitsOf(measures string) []Unit { return exportUnits(unitsByMeasure[measures]) }

// UnitsNamed returns the units that a word can name.
func UnitsNamed(word string) []Unit { return exportUnits(unitsByName[word]) }

// UnitEnd returns the end of the unit that starts at a token, or that token.
func UnitEnd(tokens lex.Tokens, at int) int {
	_, end := unitAt(tokens, at)
	return end
}

func exportUnits(units []*unit) (all []Unit) {
	for _, u := range units {
		all = append(all, Unit{u.measures, u.size, u.zero})
	}
	return all
}

// Lists returns the data for those that work figures out from it. Each list comes after the one around it.
func (d *Data) Lists() (lists []*List) {
	of := map[*collection]*List{}
	for _, c := range d.collections {
		of[c] = &List{Pattern: c.pattern}
		lists = append(lists, of[c])
	}
	for _, c := range d.collections {
		list := of[c]
		for _, r := range c.records {
			list.Paths = append(list.Paths, r.path)
			if r.parent != nil && r.parent != d.top {
				list.link(of[r.parent.collection], true, len(c.records)).Records[r.order] = r.parent.order
			}
			for _, other := range r.joined {
				if link := list.link(of[other.collection], false, len(c.records)); link.Records[r.order] < 0 {
					link.Records[r.order] = other.order
				}
			}
		}
		for _, f := range c.fields {
			field := &Field{Pattern: f.pattern, Words: f.words, Units: exportUnits(f.units()), Values: make([]Value, len(c.records))}
			for _, v := range f.values {
				field.Values[v.record.order] = d.export(v)
			}
			list.Fields = append(list.Fields, field)
		}
	}
	return lists
}

func (l *List) link(to *List, around bool, records int) Link {
	i := slices.IndexFunc(l.Links, func(link Link) bool { return link.To == to && link.Around == around })
	if i < 0 {
		i, l.Links = len(l.Links), append(l.Links, Link{to, slices.Repeat([]int{-1}, records), around})
	}
	return l.Links[i]
}

func (d *Data) export(v *value) Value {
	out := Value{Path: v.path, Text: v.text, Numeric: v.numeric, Flag: v.flag, Number: v.number, Money: v.currency != ""}
	if m := v.moment; m != nil && !m.isWeekday {
		out.HasMonth, out.HasDay, out.HasClock = m.hasMonth, m.hasDay, m.hasClock
		for _, z := range append([]*zone{asWritten, ownZone, utc}, d.zones...) {
			out.Times = append(out.Times, z.times(v)...)
		}
	}
	return out
}
