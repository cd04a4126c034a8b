package fidelity

import (
	"maps"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/checks/internal/hint"
	"github.com/uiproof/uiproof/checks/internal/lex"
	"github.com/uiproof/uiproof/internal/base/datatree"
	"github.com/uiproof/uiproof/scenarios"
)

// Data is a scenario's data, prepared to be looked for. It does not change, so pages can be checked
// against it concurrently.
type Data struct {
	// Unchecked lists the paths that are not looked for.
	Unchecked []string

	locale string
	values []*value
	// collections has each parent before its children.
	collections []*collection
	// top holds the values that belong to no list of records.
	top   *record
	terms vocabulary
	// texts is every string of the data, and keys every key, to tell placeholders from content.
	texts   string
	keys    map[string]bool
	hasNull bool
}

// collection is all the records at one place in the data, such as orders[].items[], whichever
// parent they have.
type collection struct {
	pattern string
	parent  *collection
	records []*record
	fields  []*field
}

type record struct {
	collection *collection
	parent     *record
	values     []*value
	// unchecked is set if it has a value that is not looked for, and that a page may put in its own words.
	unchecked bool
}

// field is the same key in every record of a collection.
type field struct {
	// words are those of its keys, to compare with labels.
	words []string
	// order is its place among the fields of the data.
	order  int
	values []*value
	// many is set for a list, of which one record can have several values.
	many bool
	// echoes is set when each value only repeats another of its record, as "winner" does. A page can
	// show that by marking the other.
	echoes bool
}

// value is one thing to find. A date with a time is two, with one path.
type value struct {
	path, pattern string
	// text is the value as the data has it.
	text   string
	term   *term
	field  *field
	record *record
	// repeat counts the equal values before it in its list.
	repeat int
	// rule is the one that the scenario gives it.
	rule *scenarios.Field
	// optional values may be left out. Names, which are the keys of an object of records, are always so.
	optional, name bool
	// dayOfInstant is set for the first of the two that a date with a time makes, and otherHalf gives each the other.
	dayOfInstant bool
	otherHalf    *value
}

// mayBeLeftOut reports whether a value is optional by a rule. What is wrong with such a value is not
// for this package to say, and it never counts against another.
func (v *value) mayBeLeftOut() bool { return v.optional && !v.name }

// Compile prepares a scenario's data.
func Compile(scenario scenarios.Scenario) (*Data, error) {
	root, err := datatree.ParseJSON(scenario.Data)
	if err != nil {
		return nil, err
	}
	c := compiler{
		Data:   &Data{locale: scenario.Locale, top: &record{}, keys: map[string]bool{}},
		groups: map[string]*collection{}, fields: map[string]*field{}, uses: map[fieldTerm]bool{}, repeats: map[repeated]int{},
	}
	for _, text := range slices.Sorted(maps.Keys(scenario.Fields)) {
		c.rules = append(c.rules, rule{datatree.NewPattern(text), scenario.Fields[text]})
	}
	slices.SortStableFunc(c.rules, func(a, b rule) int { return b.Weight - a.Weight })
	c.walk(root, position{record: c.top})
	c.texts = c.strings.String()
	for _, group := range c.collections {
		for _, f := range group.fields {
			f.echoes = len(f.values) > 1 && !slices.ContainsFunc(f.values, func(v *value) bool {
				return v.term.kind != textKind || v.record.values[slices.IndexFunc(v.record.values, func(w *value) bool { return w.term == v.term })] == v
			})
		}
	}
	return c.Data, nil
}

type rule struct {
	datatree.Pattern
	scenarios.Field
}

var noRule scenarios.Field

type compiler struct {
	*Data
	rules   []rule
	groups  map[string]*collection
	fields  map[string]*field
	uses    map[fieldTerm]bool
	repeats map[repeated]int
	strings strings.Builder
}

type fieldTerm struct {
	field *field
	term  *term
}

type repeated struct {
	record *record
	fieldTerm
}

// position is a place in the data.
type position struct {
	path datatree.Path
	// shape is the path with the indexes and names of records left out.
	shape  string
	record *record
	// keys are those passed since the record began, and owner is the object that holds the last.
	keys  []string
	owner *datatree.Node
	many  bool
	// subtracted holds the numbers that the arithmetic of their object takes off.
	subtracted map[*datatree.Node]bool
}

func (c *compiler) walk(node *datatree.Node, at position) {
	if node.Kind != datatree.List && node.Kind != datatree.Object {
		c.leaf(node, at)
		return
	}
	named := node.Kind == datatree.Object && node.KeyedByName(at.record != c.top)
	// The items of a list within a list are the columns of a row.
	row := node.Kind == datatree.List && at.record != c.top && len(at.keys) == 0 && at.path[len(at.path)-1].Index >= 0
	at.subtracted = subtracted(node)
	for i, item := range node.Items {
		next := at
		next.path = at.path.Child(node, i)
		switch nested := item.Kind == datatree.List || item.Kind == datatree.Object; {
		case named:
			next = c.startRecord(next, at.shape+".*")
			c.add(next, "#name", c.terms.of(&datatree.Node{Kind: datatree.String, Text: node.Keys[i]}, scenarios.Field{}, false)[0], node.Keys[i]).name = true
		case node.Kind == datatree.Object:
			c.keys[node.Keys[i]] = true
			next.shape, next.keys, next.owner = at.shape+"."+node.Keys[i], append(slices.Clip(at.keys), node.Keys[i]), node
		case nested:
			next = c.startRecord(next, at.shape+"[]")
		case row:
			next.shape += next.path[len(at.path):].String()
		default:
			next.shape, next.many = at.shape+"[]", true
		}
		c.walk(item, next)
	}
}

func (c *compiler) startRecord(at position, shape string) position {
	group := c.groups[shape]
	if group == nil {
		group = &collection{pattern: strings.TrimPrefix(shape, "."), parent: at.record.collection}
		c.groups[shape], c.collections = group, append(c.collections, group)
	}
	r := &record{collection: group, parent: at.record}
	group.records = append(group.records, r)
	return position{path: at.path, shape: shape, record: r}
}

func (c *compiler) leaf(node *datatree.Node, at position) {
	path := at.path.String()
	how := &noRule
	if i := slices.IndexFunc(c.rules, func(r rule) bool { return r.Match(path) }); i >= 0 {
		how = &c.rules[i].Field
	}
	if node.Kind == datatree.String {
		c.strings.WriteString(node.Text + "\n")
	}
	c.hasNull = c.hasNull || node.Kind == datatree.Null
	terms := c.terms.of(node, *how, at.subtracted[node] || calledDeduction(at))
	if len(terms) == 0 {
		c.Unchecked = append(c.Unchecked, path)
		at.record.unchecked = at.record.unchecked || !hint.Any(hint.Highlight, lex.KeyWords(at.keys))
	}
	for n, t := range terms {
		v := c.add(at, strings.Repeat("#time", n), t, node.Text)
		v.rule, v.dayOfInstant = how, n == 0 && len(terms) > 1
		if n > 0 {
			day := c.values[len(c.values)-1-n]
			v.otherHalf, day.otherHalf = day, v
		}
		v.optional = how.Optional || slices.Contains(how.Map[node.Text], "")
	}
}

func (c *compiler) add(at position, part string, t *term, text string) *value {
	f := c.fields[at.shape+part]
	if f == nil {
		f = &field{words: lex.KeyWords(at.keys), order: len(c.fields), many: at.many}
		c.fields[at.shape+part] = f
		if group := at.record.collection; group != nil {
			group.fields = append(group.fields, f)
		}
	}
	v := &value{path: at.path.String(), pattern: at.path.Pattern(), text: text, term: t, field: f, record: at.record, rule: &noRule, optional: true}
	if !c.uses[fieldTerm{f, t}] {
		c.uses[fieldTerm{f, t}], t.fields = true, append(t.fields, f)
	}
	if f.many {
		v.repeat = c.repeats[repeated{at.record, fieldTerm{f, t}}]
		c.repeats[repeated{at.record, fieldTerm{f, t}}]++
	}
	f.values, at.record.values, c.values = append(f.values, v), append(at.record.values, v), append(c.values, v)
	return v
}
