package scenarios

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/internal/base/datatree"
	"github.com/uiproof/uiproof/internal/base/export"
)

// Columns says where the lines of a dataset have the parts of a scenario. Each is the name of a column, a dotted
// path or a jq expression, and "" stands for none. ID and Prompt default to the columns of those names, and so
// do Data, Tags and Output if there are Messages or a column for the data. If there are not, the other columns are the data.
type Columns struct {
	ID     *string `json:"id,omitempty"`
	Prompt *string `json:"prompt,omitempty"`
	Data   *string `json:"data,omitempty"`
	Tags   *string `json:"tags,omitempty"`
	// Output is what production made of the request.
	Output *string `json:"output,omitempty"`
	// Messages is a logged chat. The user's last message is the prompt, the last results of tools are the
	// data, and the assistant's reply is the output, unless those have columns of their own.
	Messages *string `json:"messages,omitempty"`
}

// place is where items have one part of a scenario. Its Column is nil for none.
type place struct {
	*export.Column
	name string
	// given is set if the config names it, and found once an item had something there.
	given, found bool
}

type mapping struct{ id, prompt, data, tags, output, messages place }

func newMapping(columns Columns) *mapping {
	at := func(name string, text *string) place {
		p := place{name: name, given: text != nil}
		if text == nil && name != "messages" {
			p.Column = export.NewColumn(name)
		} else if text != nil && *text != "" {
			p.Column = export.NewColumn(*text)
		}
		return p
	}
	return &mapping{at("id", columns.ID), at("prompt", columns.Prompt), at("data", columns.Data),
		at("tags", columns.Tags), at("output", columns.Output), at("messages", columns.Messages)}
}

func (m *mapping) all() []*place {
	return []*place{&m.id, &m.prompt, &m.data, &m.tags, &m.output, &m.messages}
}

// fill reads an item into a row, and tells of each key that it leaves unread.
func (m *mapping) fill(next *row, item *datatree.Node, unused func(key string)) error {
	restIsData := !m.data.given && m.messages.Column == nil && export.Cell(item, "data") == nil
	places := slices.DeleteFunc(m.all(), func(p *place) bool {
		return p.Column == nil || restIsData && !p.given && (p == &m.tags || p == &m.output)
	})
	values := map[*place][]*datatree.Node{}
	var errs []error
	for _, p := range places {
		var err error
		if values[p], err = p.Read(item); err != nil {
			errs = append(errs, fmt.Errorf("columns.%s: %w", p.name, err))
		}
		p.found = p.found || err != nil || len(values[p]) > 0
	}
	rest := &datatree.Node{Kind: datatree.Object}
	for i, key := range item.Keys {
		switch {
		case slices.ContainsFunc(places, func(p *place) bool { return p.Uses(key) }):
		case restIsData:
			rest.Add(key, item.Items[i])
		default:
			unused(key)
		}
	}
	if len(rest.Keys) > 0 {
		values[&m.data] = []*datatree.Node{rest}
	}
	for _, p := range []*place{&m.messages, &m.id, &m.prompt, &m.data, &m.tags, &m.output} {
		if len(values[p]) == 0 {
			continue
		}
		if err := m.set(next, p, values[p]); err != nil {
			errs = append(errs, fmt.Errorf("columns.%s: %w", p.name, err))
		}
	}
	// What the config turns off is not taken from the chat either.
	if m.data.Column == nil {
		next.Data = nil
	}
	if m.output.Column == nil {
		next.Output = nil
	}
	return errors.Join(errs...)
}

// set gives a row the one or more values that were found at a place.
func (m *mapping) set(next *row, p *place, values []*datatree.Node) (err error) {
	switch {
	case p == &m.messages:
		return next.setChat(values)
	case p == &m.tags:
		next.Tags = export.Tags(values...)
	case p == &m.data:
		return next.setData(values)
	case len(values) > 1:
		return errors.New("it gives several values for one item; choose one with first(…) or last(…)")
	case p == &m.output:
		next.setOutput(values[0])
	case p == &m.id:
		next.ID, err = textOf(values[0])
	default:
		next.Prompt, err = textOf(values[0])
	}
	return err
}

func textOf(value *datatree.Node) (string, error) {
	text, ok := export.Text(value)
	if !ok {
		return "", fmt.Errorf("it gives %s, not text; a whole chat belongs under columns.messages", value.Kind)
	}
	return text, nil
}

func (r *row) setChat(values []*datatree.Node) error {
	chat, err := export.ReadChat(values...)
	r.Prompt, r.Messages, r.unfinished = chat.Prompt, messagesOf(chat.Earlier), chat.Unfinished
	if chat.Data != nil {
		r.Data = chat.Data.JSON()
	}
	if chat.Reply != "" {
		r.Output = &chat.Reply
	}
	return err
}

// setData makes a list of several values.
func (r *row) setData(values []*datatree.Node) error {
	data := &datatree.Node{Kind: datatree.List}
	for _, value := range values {
		item, err := export.Data(value)
		if err != nil {
			return err
		}
		data.Items = append(data.Items, item)
	}
	if len(values) == 1 {
		data = data.Items[0]
	}
	r.Data = data.JSON()
	return nil
}

var notInID = regexp.MustCompile(`[^\pL\pM\pN_-]+`)

// safeID makes a valid id of another tool's. Those that differ stay different.
func safeID(id string) string {
	if validID.MatchString(id) && !deviceName.MatchString(id) {
		return id
	}
	sum := sha256.Sum256([]byte(id))
	return strings.TrimLeft(fmt.Sprintf("%.50s-%x", notInID.ReplaceAllString(id, "-"), sum[:4]), "-_")
}
