package scenarios

import (
	"cmp"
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

// fault names the place in an error, if there is one.
func (p *place) fault(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("columns.%s: %w", p.name, err)
}

type mapping struct {
	id, prompt, data, tags, output, messages place
	// jsonOutput is set if the host may take JSON as an output.
	jsonOutput bool
}

func newMapping(columns Columns, jsonOutput bool) *mapping {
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
		at("tags", columns.Tags), at("output", columns.Output), at("messages", columns.Messages), jsonOutput}
}

func (m *mapping) all() []*place {
	return []*place{&m.id, &m.prompt, &m.data, &m.tags, &m.output, &m.messages}
}

// fill reads an item into a row, and tells of each key that it leaves unread. written is the item before its cells were decoded.
func (m *mapping) fill(next *row, item, written *datatree.Node, unused func(key string)) error {
	restIsData := !m.data.given && m.messages.Column == nil && export.Cell(item, "data") == nil
	places := slices.DeleteFunc(m.all(), func(p *place) bool {
		return p.Column == nil || restIsData && !p.given && (p == &m.tags || p == &m.output)
	})
	values := map[*place][]*datatree.Node{}
	var errs []error
	for _, p := range places {
		var err error
		if values[p], err = p.Read(item); err != nil {
			errs = append(errs, p.fault(err))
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
	for _, p := range []*place{&m.id, &m.prompt, &m.output} {
		if len(values[p]) > 1 {
			errs = append(errs, p.fault(errors.New("it gives several values for one item; choose one with first(…) or last(…)")))
		}
	}
	var err error
	next.Tags = export.Tags(values[&m.tags]...)
	next.ID, err = m.id.text(values[&m.id], written)
	errs = append(errs, err)
	next.Prompt, err = m.prompt.text(values[&m.prompt], written)
	errs = append(errs, err)
	if m.data.Column != nil {
		errs = append(errs, m.data.fault(next.setData(values[&m.data], m.data.Iterates())))
	}
	return errors.Join(append(errs, m.setChat(next, values[&m.messages], values[&m.output]))...)
}

// text reads an id or a prompt. JSON that the file has as a text stays that text, unless it is a message.
func (p *place) text(values []*datatree.Node, written *datatree.Node) (string, error) {
	if len(values) == 0 {
		return "", nil
	}
	if text, ok := export.Text(values[0]); ok {
		return text, nil
	}
	if export.Spoken(values[0]) != nil {
		return "", p.fault(fmt.Errorf("it gives %s, not text; a whole chat belongs under columns.messages", values[0].Kind))
	}
	if cells, err := p.Read(written); err == nil && len(cells) > 0 && cells[0].Kind == datatree.String {
		return cells[0].Text, nil
	}
	return "", p.fault(fmt.Errorf("it gives %s, not text; give the path of the text in it, or use columns.messages for a chat", export.Shape(values[0])))
}

// setChat gives a row what it still lacks from its messages and its output, which may hold calls of tools too.
func (m *mapping) setChat(next *row, messages, output []*datatree.Node) error {
	var chat export.Chat
	if err := chat.AddMessages(messages...); err != nil {
		return m.messages.fault(err)
	}
	var unread error
	if len(output) > 0 {
		unread = m.output.fault(chat.AddOutput(output[0], m.jsonOutput))
	}
	if len(messages) > 0 {
		prompt, earlier, found := chat.Prompt()
		if !found && next.Prompt == "" {
			return m.messages.fault(fmt.Errorf(`it holds no message with the role "user" (it is %s); name the request with columns.prompt, or pick other rows with where`, export.Shape(messages[0])))
		}
		next.Prompt, next.Messages = cmp.Or(next.Prompt, prompt), messagesOf(earlier)
	}
	next.setAnswer(&chat)
	if len(messages) > 0 && next.Prompt == "" {
		next.leftOut = noText
	}
	// What the config turns off is not taken from the chat either.
	if m.output.Column == nil {
		next.Output = nil
	}
	if m.data.Column == nil || next.Data != nil || unread != nil {
		return unread
	}
	data, doubts, err := chat.Data()
	if data != nil {
		next.Data = data.JSON()
	} else if m.messages.Column != nil && len(doubts) == 0 {
		doubts = []export.Doubt{export.NoData}
	}
	next.doubts = append(next.doubts, doubts...)
	if len(messages) == 0 {
		return m.output.fault(err)
	}
	return m.messages.fault(err)
}

// setData makes a list of several values, and of any number if their column iterates.
func (r *row) setData(values []*datatree.Node, iterates bool) error {
	data := &datatree.Node{Kind: datatree.List}
	for _, value := range values {
		item, err := export.LoggedData(value)
		if err != nil {
			return err
		}
		data.Items, r.doubts = append(data.Items, item), append(r.doubts, export.DoubtsOn(item)...)
	}
	if iterates || len(values) > 1 {
		r.Data = data.JSON()
	} else if len(values) == 1 {
		r.Data = data.Items[0].JSON()
	}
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
