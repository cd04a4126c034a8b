package explore

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/uiproof/uiproof/internal/base/datatree"
	"github.com/uiproof/uiproof/results"
)

// record is an item of one of the data's lists.
type record struct {
	list, path string
	index      int
	values     []value
	// whole is all of it as text.
	whole string
}

type value struct {
	field, text string
	// unique is set if no other record of the list has it, and isText if it is no number.
	unique, isText bool
}

// maxRecords bounds those that are known of one list.
const maxRecords = 200

func recordsOf(data json.RawMessage) (all []record) {
	tree, err := datatree.ParseJSON(data)
	if err != nil {
		return nil
	}
	counts := map[[3]string]int{}
	tree.Walk(func(path datatree.Path, list *datatree.Node) {
		for i, item := range list.Items[:min(len(list.Items), maxRecords)] {
			if list.Kind != datatree.List || item.Kind != datatree.Object {
				continue
			}
			r := record{list: path.Pattern(), path: path.Child(list, i).String(), index: i, whole: string(item.JSON())}
			for j, field := range item.Items {
				if field.Kind == datatree.String || field.Kind == datatree.Number {
					r.values = append(r.values, value{field: item.Keys[j], text: field.Text, isText: field.Kind == datatree.String})
					counts[[3]string{r.list, item.Keys[j], field.Text}]++
				}
			}
			all = append(all, r)
		}
	})
	for _, r := range all {
		for i, v := range r.values {
			r.values[i].unique = counts[[3]string{r.list, v.field, v.text}] == 1
		}
	}
	return all
}

// minMark is the fewest characters of a value by which its record can be known.
const minMark = 3

// marksIn returns the values of a record that no other has, and that a text holds.
func (r record) marksIn(text string) []value {
	return slices.DeleteFunc(slices.Clone(r.values), func(v value) bool {
		return !v.unique || utf8.RuneCountInString(v.text) < minMark && len(v.text) < 2*minMark || !strings.Contains(text, v.text)
	})
}

func (r record) valueOf(field string) value {
	if at := slices.IndexFunc(r.values, func(v value) bool { return v.field == field }); at >= 0 {
		return r.values[at]
	}
	return value{}
}

// nameValue returns the first text of a record that people would know it by, or else its code.
func (r record) nameValue() (name value) {
	for _, v := range slices.Backward(r.values) {
		isProse := longWord.MatchString(v.text) && !strings.ContainsAny(v.text, "_/@") && v.text != strings.ToLower(v.text) || strings.Contains(v.text, " ") || v.text != "" && v.text[0] >= utf8.RuneSelf
		isCode := strings.ContainsAny(v.text, "0123456789") && !strings.Contains(v.text, " ")
		if v.unique && v.isText && len(v.text) >= minMark && (isProse && !isCode || name.text == "") {
			name = v
		}
	}
	return name
}

// named returns the one record that a text names by one of its own texts, or nil.
func named(records []record, text string) (only *record, by value) {
	for i, r := range records {
		marks := r.marksIn(text)
		if at := slices.IndexFunc(marks, func(v value) bool { return v.isText }); at >= 0 {
			if only != nil {
				return nil, value{}
			}
			only, by = &records[i], marks[at]
		}
	}
	return only, by
}

// recordOf returns the record whose row a step's control was in, and the value that names it there.
func (e *explorer) recordOf(done *outcome) (*record, value) {
	c := done.before.usableOrNot(done.step.key)
	if c.row == "" && c.Kind != "guess" && len(c.Name) <= maxLabel {
		return nil, value{}
	}
	place := c.row
	if place == "" {
		place = c.Place
	}
	return named(e.records, strings.Join(done.before.textIn(place), "\n"))
}

// wrongRecord reports an action in the row of one record that brings up another.
func (e *explorer) wrongRecord(done *outcome) []results.Finding {
	own, name := e.recordOf(done)
	if own == nil {
		return nil
	}
	added, removed := done.lines()
	came := strings.Join(added, "\n")
	others := slices.DeleteFunc(slices.Clone(e.records), func(r record) bool { return r.list != own.list })
	other, _ := named(others, came)
	if other == nil || other.path == own.path || len(own.marksIn(came)) > 0 || strings.Contains(strings.Join(removed, "\n"), name.text) {
		return nil
	}
	marks := slices.DeleteFunc(other.marksIn(came), func(v value) bool { return strings.Contains(own.whole, v.text) })
	at := slices.IndexFunc(marks, func(v value) bool { return v.field == name.field })
	// One name alone may be that of a related record, unless a dialog is about nothing else.
	if opened := done.after.Panel != done.before.Panel; at < 0 || len(marks) < 2 && !opened {
		return nil
	}
	return []results.Finding{{Rule: "fidelity/misplaced", Path: other.path + "." + name.field, Value: marks[at].text,
		Message: fmt.Sprintf("%.60q is shown for an action on %.60q", marks[at].text, name.text)}}
}
