package account

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/uiproof/uiproof/checks/internal/hint"
	"github.com/uiproof/uiproof/checks/internal/lex"
	"github.com/uiproof/uiproof/internal/base/datatree"
	"github.com/uiproof/uiproof/internal/base/selection"
	"github.com/uiproof/uiproof/scenarios"
)

// Compile prepares a scenario's data. Lists are its expectations, evaluated.
func Compile(scenario scenarios.Scenario, root *datatree.Node, lists []*selection.List) *Data {
	c := compiler{Data: &Data{keys: map[string]bool{}, keyWords: map[string]bool{}, prompt: newRequest(scenario.Prompt)},
		groups: map[string]*collection{}, fields: map[string]*field{}, records: map[string]*record{}}
	for _, text := range slices.Sorted(maps.Keys(scenario.Fields)) {
		c.rules = append(c.rules, rule{datatree.NewPattern(text), scenario.Fields[text]})
		if location, err := time.LoadLocation(scenario.Fields[text].TimeZone); err == nil && location != time.UTC {
			c.zones = append(c.zones, &zone{location: location, stated: true})
		}
	}
	slices.SortStableFunc(c.rules, func(a, b rule) int { return b.Weight - a.Weight })
	c.top = c.startRecord(position{}, "").record
	c.walk(root, position{record: c.top})
	c.join()
	c.index = newIndex(c.Data)
	for _, list := range lists {
		e := expectation{List: list, standings: map[*record]selection.Record{}}
		for _, item := range list.Records {
			if r := c.records[item.Path]; r != nil {
				e.collection, e.standings[r] = r.collection, item
			}
		}
		c.expectations = append(c.expectations, e)
	}
	return c.Data
}

type rule struct {
	datatree.Pattern
	scenarios.Field
}

type compiler struct {
	*Data
	rules   []rule
	groups  map[string]*collection
	fields  map[string]*field
	records map[string]*record
}

// position is a place in the data.
type position struct {
	path datatree.Path
	// shape is the path with the indexes and names of records left out.
	shape  string
	record *record
	// keys are those passed since the record began.
	keys []string
}

func (at position) under(key string) position {
	at.shape, at.keys = strings.TrimPrefix(at.shape+"."+key, "."), append(slices.Clip(at.keys), key)
	return at
}

func nested(node *datatree.Node) bool {
	return node.Kind == datatree.List || node.Kind == datatree.Object
}

func (c *compiler) walk(node *datatree.Node, at position) {
	switch {
	case node.Kind == datatree.List:
		c.list(node, at)
	case node.Kind != datatree.Object:
		c.leaf(node, at)
	case node.KeyedByName(at.record != c.top):
		for i, item := range node.Items {
			next := at
			next.path = at.path.Child(node, i)
			next = c.startRecord(next, strings.TrimPrefix(at.shape+".*", "."))
			c.leaf(&datatree.Node{Kind: datatree.String, Text: node.Keys[i]}, position{path: next.path, shape: next.shape + nameSuffix, record: next.record})
			c.walk(item, next)
		}
	default:
		c.object(node, at)
	}
}

// nameSuffix ends the pattern of the keys of an object of records.
const nameSuffix = " (its key)"

func (c *compiler) object(node *datatree.Node, at position) {
	length := parallelLength(node)
	var rows []position
	for i, item := range node.Items {
		c.keys[node.Keys[i]] = true
		next := at.under(node.Keys[i])
		next.path = at.path.Child(node, i)
		if length == 0 || len(item.Items) != length || item.Kind != datatree.List || nested(item.Items[0]) {
			c.walk(item, next)
			continue
		}
		for n, cell := range item.Items {
			path := next.path.Child(item, n)
			if n == len(rows) {
				rows = append(rows, c.startRecord(position{path: path, record: at.record}, next.shape+"[]"))
			}
			c.walk(cell, position{path: path, shape: next.shape + "[]", record: rows[n].record, keys: next.keys})
		}
	}
}

// minParallel is the least length at which lists that are equally long are taken for the columns of a table.
const minParallel = 3

// parallelLength returns the length of an object's lists of plain values, if they are such columns.
// Some of them must be numbers or moments, since two lists of tags are equally long by chance.
func parallelLength(node *datatree.Node) int {
	lists := filter(node.Items, func(item *datatree.Node) bool {
		return item.Kind == datatree.List && len(item.Items) > 0 && !nested(item.Items[0])
	})
	if len(lists) <= 1 || len(lists[0].Items) < minParallel || !every(lists, func(list *datatree.Node) bool { return len(list.Items) == len(lists[0].Items) }) {
		return 0
	}
	if every(lists, func(list *datatree.Node) bool {
		return list.Items[0].Kind == datatree.String && parseMoment(list.Items[0].Text) == nil
	}) {
		return 0
	}
	return len(lists[0].Items)
}

func (c *compiler) list(node *datatree.Node, at position) {
	c.hasEmptyList = c.hasEmptyList || len(node.Items) == 0
	if len(node.Items) == 0 && at.record == c.top {
		c.emptyLists = append(c.emptyLists, at.path.String())
	}
	// The items of a list within a list are the columns of a row.
	isRow := len(at.keys) == 0 && at.record != c.top
	for i, item := range node.Items {
		next := at
		next.path = at.path.Child(node, i)
		switch {
		case nested(item):
			next = c.startRecord(next, at.shape+"[]")
		case isRow:
			next.shape += "[" + strconv.Itoa(i) + "]"
		default:
			next = c.startRecord(next, at.shape+"[]")
			next.keys, next.record.collection.plain = at.keys, true
		}
		c.walk(item, next)
	}
}

func (c *compiler) startRecord(at position, shape string) position {
	group := c.groups[shape]
	if group == nil {
		group = &collection{pattern: shape}
		c.groups[shape], c.collections = group, append(c.collections, group)
	}
	r := &record{path: at.path.String(), collection: group, parent: at.record, order: len(group.records)}
	if r.parent != nil {
		group.parent, r.parent.children = r.parent.collection, append(r.parent.children, r)
	}
	group.records, c.records[r.path] = append(group.records, r), r
	return position{path: at.path, shape: shape, record: r}
}

func (c *compiler) leaf(node *datatree.Node, at position) {
	v := newValue(node)
	if v == nil {
		return
	}
	v.path, v.record, v.field = at.path.String(), at.record, c.fields[at.shape]
	if v.field == nil {
		v.field = &field{pattern: at.shape, collection: at.record.collection, words: lex.KeyWords(at.keys), many: at.record.collection.plain, holders: map[string]int{}}
		for _, word := range v.field.words {
			c.keyWords[word] = true
		}
		c.fields[at.shape], at.record.collection.fields = v.field, append(at.record.collection.fields, v.field)
	}
	if i := slices.IndexFunc(c.rules, func(r rule) bool { return r.Match(v.path) }); i >= 0 {
		v.rule = &c.rules[i].Field
	}
	if location := namedZone(v.text, v.field.words); location != nil {
		v.record.zones = append(v.record.zones, location)
	}
	if lex.IsCurrency(v.text) && (v.text == strings.ToUpper(v.text) || hint.Any(hint.Currency, v.field.words)) {
		v.record.currencies = append(v.record.currencies, v.text)
	}
	v.order = len(c.values)
	v.field.holders[v.text]++
	v.field.values, v.record.values, c.values = append(v.field.values, v), append(v.record.values, v), append(c.values, v)
}

// join finds the fields whose values are all the ids of another list's records.
func (c *compiler) join() {
	for _, target := range c.collections[1:] {
		for _, id := range target.fields {
			if len(id.holders) != len(target.records) || len(id.words) != 1 || !slices.Contains([]string{"id", "code", "key", "sku"}, id.words[0]) {
				continue
			}
			byID := map[string]*record{}
			for _, v := range id.values {
				byID[v.text] = v.record
			}
			for _, other := range c.collections[1:] {
				for _, f := range other.fields {
					if other != target && refersTo(f, byID) {
						for _, v := range f.values {
							v.record.joined, byID[v.text].referrers = append(v.record.joined, byID[v.text]), append(byID[v.text].referrers, v.record)
						}
					}
				}
			}
		}
	}
}

// refersTo reports whether a field holds ids. Small numbers are those only if the key says so.
func refersTo(f *field, byID map[string]*record) bool {
	named := len(f.words) > 1 && strings.HasPrefix(f.words[len(f.words)-1], "id")
	return every(f.values, func(v *value) bool { return byID[v.text] != nil && (named || !v.numeric) }) && !slices.Equal(f.words, []string{"id"})
}
