package derive

import (
	"slices"
	"strings"
	"time"

	"github.com/uiproof/uiproof/checks/internal/account"
)

// Dimension sorts the records of a table into groups.
type Dimension struct {
	table *table
	// field is the pattern of the field that it goes by, if it does.
	name, field string
	words       []string
	// of gives each record's group, or -1.
	of     []int32
	groups []*Set
	names  []string
	byName map[string]int
	// numeric is set if its names are numbers, and isMoment if they are moments.
	numeric, isMoment bool
	// line is set for one by periods, whose groups are in the order of time.
	line   *timeline
	period period
}

// Part is records that a page can name: one group of a dimension, or several.
type Part struct {
	Dimension *Dimension
	*Set
	Name string
	// Cost is that of taking the page's words to mean it.
	Cost float64
}

// IsAll reports whether a part has every record of its table.
func (p Part) IsAll() bool { return p.size == p.Dimension.table.size }

// ByKey reports whether a dimension's names are keys of the data that stand for things of one kind.
func (d *Dimension) ByKey() bool { return d == d.table.keys && d.table.cost < looseKeysCost }

// IsBackwards reports whether some parts go back in time.
func IsBackwards(parts []Part) bool {
	t := parts[0].Dimension.table
	if len(t.timelines) == 0 {
		return false
	}
	start := func(p Part) time.Time { return t.timelines[0].times[p.rows[0]] }
	latestFirst := slices.IsSortedFunc(parts, func(a, b Part) int {
		if a.size == 0 || b.size == 0 {
			return -1
		}
		return start(b).Compare(start(a))
	})
	return latestFirst && parts[0].size > 0 && parts[1].size > 0 && !start(parts[0]).Equal(start(parts[1]))
}

// InTime reports whether a dimension goes by the calendar or the clock.
func (d *Dimension) InTime() bool { return d.line != nil }

// Groups returns all that a dimension has.
func (d *Dimension) Groups() (parts []Part) {
	for g := range d.groups {
		parts = append(parts, d.part(g))
	}
	return parts
}

func (d *Dimension) part(group int) Part {
	if d.names == nil {
		return Part{Dimension: d, Set: d.groups[group], Name: d.recordName(group)}
	}
	return Part{Dimension: d, Set: d.groups[group], Name: d.names[group]}
}

func (d *Dimension) recordName(group int) string {
	for _, l := range d.table.links {
		if l.by == d {
			return l.to.list.Paths[group]
		}
	}
	return d.table.list.Paths[group]
}

func newDimension(t *table, name string, words []string, groups int, groupOf func(row int) int) *Dimension {
	d := &Dimension{table: t, name: name, words: words, of: make([]int32, t.size), groups: make([]*Set, groups)}
	sets := make([]Set, groups)
	for row := range t.size {
		g := groupOf(row)
		d.of[row] = int32(g)
		if g >= 0 {
			sets[g].rows, sets[g].size = append(sets[g].rows, int32(row)), sets[g].size+1
		}
	}
	for g := range sets {
		d.groups[g] = &sets[g]
	}
	return d
}

// dimensionOf returns nil for a field that has no values.
func dimensionOf(t *table, f *account.Field) *Dimension {
	byName, names := map[string]int{}, []string{}
	for _, v := range f.Values {
		if _, known := byName[v.Text]; !known && v.Path != "" {
			byName[v.Text], names = len(names), append(names, v.Text)
		}
	}
	if len(names) == 0 {
		return nil
	}
	d := newDimension(t, f.Pattern, f.Words, len(names), func(row int) int {
		if f.Values[row].Path == "" {
			return -1
		}
		return byName[f.Values[row].Text]
	})
	d.field, d.names, d.byName = f.Pattern, names, byName
	return d
}

// sortsNumbers reports whether numbers may be the names of groups, as years, ranks and rates of tax are.
func (d *Dimension) sortsNumbers() bool {
	few := len(d.groups) <= maxKinds && len(d.groups) < d.table.size
	return few || len(d.groups) <= maxNamedGroups && !slices.ContainsFunc(d.names, func(name string) bool { return strings.Contains(name, ".") })
}

// Join returns parts of one dimension as one.
func Join(parts []Part, name string) Part {
	sets := make([]*Set, len(parts))
	for i, p := range parts {
		sets[i] = p.Set
	}
	return Part{Dimension: parts[0].Dimension, Set: either(sets...), Name: name}
}

// Dimensions returns those that have some number of groups, to try where a page names them in words of its own.
func (d *Data) Dimensions(groups int) (dims []*Dimension) {
	for _, t := range d.tables {
		moments := slices.DeleteFunc(slices.Clone(t.dimensions), func(dim *Dimension) bool { return !dim.isMoment && !dim.numeric || len(dim.groups) == t.size })
		for _, dim := range slices.Concat(t.groupers, []*Dimension{t.itself}, moments) {
			if len(dim.groups) == groups && !t.isTerms() {
				dims = append(dims, dim)
			}
		}
	}
	return dims
}

// Rivals returns a part, and then the other groups of its kind. A time is one of the longest periods that it fills.
func (s *Solver) Rivals(p Part) []Part {
	if p.Dimension.table.cost >= looseKeysCost {
		return nil
	}
	for _, d := range p.Dimension.kinds() {
		if g := d.of[p.rows[0]]; g >= 0 && d.groups[g].size == p.size && s.both(p.Set, d.groups[g]) == p.Set {
			return append([]Part{d.part(int(g))}, slices.Delete(d.Groups(), int(g), int(g)+1)...)
		}
	}
	return nil
}

// kinds returns the dimensions whose groups one's parts may be: itself, or the periods of the calendar.
func (d *Dimension) kinds() []*Dimension {
	dims := []*Dimension{d}
	if l := d.line; l != nil {
		dims = []*Dimension{l.by(yearly), l.by(quarterly), l.by(monthly), l.by(weekly), l.by(daily), l.by(hourly)}
	}
	return slices.DeleteFunc(dims, func(d *Dimension) bool { return d == nil || len(d.groups) == 0 })
}
