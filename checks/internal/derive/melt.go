package derive

import (
	"slices"
	"strings"

	"github.com/uiproof/uiproof/checks/internal/account"
	"github.com/uiproof/uiproof/checks/internal/lex"
)

// family is the measures of a table whose keys differ at one step, such as cost.compute and cost.storage, or
// web.visits and store.visits.
type family struct {
	// object is the pattern before that step, and keys are its names.
	object string
	keys   []string
	// endings are what follows it, and members has the measure of each ending and key.
	endings []string
	members map[[2]string]*measure
}

// minFamily is the least number of keys that make a family.
const minFamily = 2

// melted returns a table for each object whose keys name things of one kind, such as costs by service.
// It has a record for each key, and the keys as a dimension.
func (t *table) melted() (tables []*table) {
	for depth := range maxMeltedDepth {
		for _, f := range t.families(depth) {
			if len(f.keys) >= minFamily && len(f.keys)*t.size <= maxMelted && len(f.endings) > 0 {
				tables = append(tables, t.melt(f))
			}
		}
	}
	return tables
}

// families sorts the measures by the step of their keys that lies some number before the last.
func (t *table) families(depth int) (all []*family) {
	for _, m := range t.measures {
		steps := strings.Split(strings.TrimPrefix(strings.TrimPrefix(m.name, t.pattern), "."), ".")
		at := len(steps) - 1 - depth
		if m.field == nil || m.cost > 0 || at < 0 || !strings.HasPrefix(m.name, t.pattern) {
			continue
		}
		object := strings.Trim(t.pattern+"."+strings.Join(steps[:at], "."), ".")
		i := slices.IndexFunc(all, func(f *family) bool { return f.object == object })
		if i < 0 {
			i, all = len(all), append(all, &family{object: object, members: map[[2]string]*measure{}})
		}
		all[i].add(steps[at], strings.Join(steps[at+1:], "."), m)
	}
	for _, f := range all {
		f.endings = slices.DeleteFunc(f.endings, func(ending string) bool {
			return len(slices.DeleteFunc(slices.Clone(f.keys), func(key string) bool { return f.members[[2]string{ending, key}] == nil })) < minFamily
		})
		f.keys = slices.DeleteFunc(f.keys, func(key string) bool {
			return !slices.ContainsFunc(f.endings, func(ending string) bool { return f.members[[2]string{ending, key}] != nil })
		})
	}
	return all
}

func (f *family) add(key, ending string, m *measure) {
	if len(f.keys) >= maxMeltedKeys {
		return
	}
	if !slices.Contains(f.keys, key) {
		f.keys = append(f.keys, key)
	}
	if !slices.Contains(f.endings, ending) {
		f.endings = append(f.endings, ending)
	}
	f.members[[2]string{ending, key}] = m
}

// minScale is the least number of keys that may be the steps of a scale.
const minScale = 4

func (t *table) melt(f *family) *table {
	keys := &account.Field{Pattern: "the key of " + f.object}
	list := &account.List{Pattern: strings.TrimPrefix(f.object+".*", "."), Fields: []*account.Field{keys}}
	var rows []int
	var places []float64
	for row := range t.size {
		for n, key := range f.keys {
			list.Paths, rows, places = append(list.Paths, key), append(rows, row), append(places, float64(n+1))
			keys.Values = append(keys.Values, account.Value{Path: key, Text: strings.TrimSuffix(key, "[]")})
		}
	}
	models := map[string]*measure{}
	for _, ending := range f.endings {
		field := &account.Field{Pattern: strings.TrimSuffix(list.Pattern+"."+ending, "."), Words: lex.KeyWords([]string{lastKey(f.object), ending})}
		for i, row := range rows {
			var value account.Value
			if m := f.members[[2]string{ending, f.keys[i%len(f.keys)]}]; m != nil {
				value, field.Units, models[field.Pattern] = m.field.Values[row], m.field.Units, m
			}
			field.Values = append(field.Values, value)
		}
		list.Fields = append(list.Fields, field)
	}
	melted, ofValues := newTable(list), f.endings[0] == ""
	melted.keys, melted.fields, melted.cost = melted.dimensions[0], nil, meltedCost+bitsIf(ofValues && f.object == t.pattern, looseKeysCost)
	melted.dimensions = melted.dimensions[:1]
	for _, m := range melted.measures {
		m.of = models[m.name]
	}
	if ofValues && f.object != t.pattern && len(f.keys) >= minScale {
		melted.measures = append(melted.measures, &measure{name: "the place of the key", words: []string{"score"}, values: places, cost: scoreCost, isScore: true})
	}
	melted.addLink(t, rows)
	return melted
}
