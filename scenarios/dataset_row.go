package scenarios

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/internal/base/datafile"
	"github.com/uiproof/uiproof/internal/base/datatree"
	"github.com/uiproof/uiproof/internal/base/decode"
	"github.com/uiproof/uiproof/internal/base/export"
	"github.com/uiproof/uiproof/internal/base/jq"
	"github.com/uiproof/uiproof/internal/base/suggest"
	"github.com/uiproof/uiproof/internal/base/words"
)

// row is an item of a dataset, read as a scenario.
type row struct {
	Scenario
	// number counts the file's items from 1, and lot decides whether the row is in a sample.
	number int
	lot    uint64
	// written has the keys of the item whose faults show only in a file.
	written *datatree.Node
	// leftOut says why a row is no scenario, though nothing is wrong with it.
	leftOut omission
	doubts  []export.Doubt
	fault   error
}

// omission is a reason to leave out a row. Its text follows "left out 3 items whose".
type omission string

const (
	unfinished omission = "chat ends with the call of a tool" // a later item goes on with it
	noText     omission = "last message of the user has no text"
)

// unusable marks the fault of an item that could not be read.
type unusable struct{ error }

// rowReader reads the items of one dataset, and remembers which columns it met.
type rowReader struct {
	// mapping is nil for a file with our own keys, and where if all items are wanted.
	mapping *mapping
	where   *jq.Program
	isTable bool
	// jsonOutput is set if the host may take JSON as an output.
	jsonOutput bool
	// columns has the first keys of the file, and unused those of them that some item had in vain.
	columns, unused []string
}

// maxColumns bounds the keys that are remembered for messages.
const maxColumns = 40

func newRowReader(p *problems, key string, dataset Dataset, jsonOutput bool) *rowReader {
	r := &rowReader{isTable: datafile.IsTable(dataset.File), jsonOutput: jsonOutput}
	if dataset.Columns != nil {
		r.mapping = newMapping(*dataset.Columns, jsonOutput)
	}
	if dataset.Where != "" {
		var err error
		if r.where, err = jq.Compile(dataset.Where); err != nil {
			p.add(key+".where", "%v", err)
		}
	}
	return r
}

func remember(names *[]string, name string) {
	if len(*names) < maxColumns && !slices.Contains(*names, name) {
		*names = append(*names, name)
	}
}

// read returns an item as a row, unless it fails the dataset's test.
func (r *rowReader) read(item *datatree.Node, number int) (next row, wanted bool) {
	next = row{number: number, written: &datatree.Node{Kind: datatree.Object}}
	for _, key := range item.Keys {
		remember(&r.columns, key)
	}
	decoded := item
	if r.mapping != nil {
		decoded = export.WithCells(item, export.Unquoted)
	} else if r.isTable || r.where != nil {
		decoded = export.WithCells(item, export.Decoded)
	}
	if r.where != nil {
		values, err := export.Run(r.where, decoded)
		if err != nil {
			next.fault = fmt.Errorf("where fails: %w", err)
			return next, true
		} else if !slices.ContainsFunc(values, jq.Holds) {
			return next, false
		}
	}
	if r.mapping != nil {
		if err := r.mapping.fill(&next, decoded, item, func(key string) { remember(&r.unused, key) }); err != nil {
			next.fault = unusable{err}
		}
	} else {
		next.fault = r.fillByOwnKeys(&next, item)
	}
	return next, true
}

var scenarioKeys = decode.Keys(reflect.TypeFor[Scenario]())

// fillByOwnKeys reads an item that is a whole scenario, or else its data with maybe an id and a prompt.
func (r *rowReader) fillByOwnKeys(next *row, item *datatree.Node) (err error) {
	if item.Kind != datatree.Object {
		next.Data = item.JSON()
		return nil
	}
	scenario, data := &datatree.Node{Kind: datatree.Object}, &datatree.Node{Kind: datatree.Object}
	whole := item.Get("data") != nil || item.Get("data_file") != nil
	for i, key := range item.Keys {
		value, name := item.Items[i], strings.ToLower(key)
		own := name == "id" || name == "prompt"
		if r.isTable && !own && (name != "output" || !whole) {
			value = export.Decoded(value)
		}
		switch {
		case !own && !whole:
			data.Add(key, value)
		case !slices.Contains(scenarioKeys, name):
			remember(&r.unused, key)
		case value.Kind == datatree.Null:
		case own && value.Kind == datatree.Number:
			scenario.Add(name, &datatree.Node{Kind: datatree.String, Text: value.Text})
		case name == "tags":
			next.Tags = export.Tags(value)
		case name == "messages":
			next.Messages = messagesOf(export.Spoken(value))
		case name == "output":
			var chat export.Chat
			if err := chat.AddOutput(value, r.jsonOutput); err != nil {
				return unusable{fmt.Errorf("output: %w", err)}
			}
			next.setAnswer(&chat)
		case name == "data":
			if value, err = export.Data(value); err != nil {
				return unusable{fmt.Errorf("data: %w", err)}
			}
			next.doubts = append(next.doubts, export.DoubtsOn(value)...)
			scenario.Add(name, value)
		default:
			scenario.Add(name, value)
		}
	}
	if len(data.Keys) > 0 {
		scenario.Add("data", data)
	}
	for i, key := range scenario.Keys {
		if value := scenario.Items[i]; key != "data" || value.Kind == datatree.String { // the rest would only take memory
			next.written.Add(key, value)
		}
	}
	return decoder.Into(scenario, &next.Scenario)
}

func (r *row) setAnswer(chat *export.Chat) {
	r.doubts = append(r.doubts, chat.Doubts()...)
	if chat.Unfinished() {
		r.leftOut = unfinished
	}
	if text := chat.Reply(); text != "" {
		r.Output = &text
	}
}

// columnsThereAre ends a message about a column that is missing.
func (r *rowReader) columnsThereAre() string {
	if len(r.columns) == 0 {
		return "; its items have no columns"
	}
	return "; the columns are " + strings.Join(r.columns, ", ")
}

// ignored is the note on the columns that nothing read, if there are any.
func (r *rowReader) ignored() string {
	if len(r.unused) == 0 {
		return ""
	}
	note := fmt.Sprintf("ignored %s (%s)", words.Count(len(r.unused), "column"), strings.Join(r.unused, ", "))
	for _, name := range r.unused {
		if meant, near := suggest.Misspelt(name, scenarioKeys); near && r.mapping == nil {
			note += fmt.Sprintf("; is %q meant to be %q?", name, meant)
		}
	}
	return note
}

// checkFound refuses a column that gave nothing for any item.
func (r *rowReader) checkFound(p *problems, key string) {
	if r.mapping == nil {
		return
	}
	for _, c := range r.mapping.all() {
		if c.given && c.Column != nil && !c.found {
			p.add(key+".columns."+c.name, "no item has anything at %q%s", c.Column, r.columnsThereAre())
		}
	}
}
