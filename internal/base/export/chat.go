package export

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/internal/base/datatree"
)

// Chat is a logged conversation, seen from the user's last message. The zero value is an empty one.
type Chat struct{ events []event }

// Said is a message of the "user" or the "assistant".
type Said struct{ Role, Text string }

// Doubt is something in a row that may not be read as its author meant. Its text follows "3 items have".
type Doubt string

// The doubts that a load note counts.
const (
	NoResult    Doubt = "a call of a tool but no result that can be read, so the page is not checked against it; if a column has it, set columns.data"
	NoData      Doubt = `no result of a tool, so the page is not checked against data; set columns.data, which may be ""`
	NoAnswer    Doubt = "an empty or refused answer, which counts as no output"
	Attachment  Doubt = "an image or a file in the user's last message, of which only the text is read"
	UnknownRole Doubt = "a message of an unknown role, which is not read"
	NearlyJSON  Doubt = "data that starts like JSON but is not, and is checked as text"
)

var startsWithRole = regexp.MustCompile(`(?i)^\s*(system|developer|user|human): `)

// AddMessages reads values that are each a message, a list of them, or a request or a response that holds some.
// A single text is the user's message.
func (c *Chat) AddMessages(values ...*datatree.Node) error {
	speaker := user
	for _, value := range values {
		value, err := LoggedData(value)
		if err != nil {
			return err
		}
		isText := value.Kind == datatree.String
		if isText && (len(values) > 1 || startsWithRole.MatchString(value.Text) || startsAsJSON.MatchString(value.Text)) {
			return errors.New("it gives text in which the messages cannot be told apart; name the request with columns.prompt and its data with columns.data instead")
		}
		c.events, speaker = append(c.events, eventsOf(value, speaker)...), assistant
	}
	c.nameStrangers()
	return nil
}

// AddOutput reads what production made: a text, messages, or a model's whole response. With isJSON, any other value is the answer itself.
func (c *Chat) AddOutput(output *datatree.Node, isJSON bool) error {
	events := answerEvents(output, isJSON)
	if events == nil {
		return fmt.Errorf("it gives %s, which is no text, message or response of a model; set columns.output to the path of the page in it, or set a host that takes JSON", Shape(Decoded(output)))
	}
	if output.Kind == datatree.String && allEmpty(events) && c.Reply() != "" {
		return nil // an empty cell
	}
	// An agent's last state repeats the messages that it was given.
	if before, after := spoken(c.events), spoken(events); has(events, user) && len(after) >= len(before) && slices.Equal(before, after[:len(before)]) {
		c.events = nil
	}
	c.events = append(c.events, events...)
	c.nameStrangers()
	return nil
}

// nameStrangers takes a message whose role is the name of a tool that was called as that tool's result.
func (c *Chat) nameStrangers() {
	called := map[string]bool{}
	for i, e := range c.events {
		if e.role == toolCall {
			called[e.tool] = true
		} else if e.role == stranger && called[e.tool] {
			c.events[i].role = toolResult
		}
	}
	c.events = without(c.events, aside)
}

// asked returns the index of the user's last message, or -1.
func (c *Chat) asked() int {
	for i, e := range slices.Backward(c.events) {
		if e.role == user {
			return i
		}
	}
	return -1
}

// Prompt returns the text of the user's last message, which may have none, and what was said before it.
func (c *Chat) Prompt() (prompt string, earlier []Said, found bool) {
	at := c.asked()
	if at < 0 {
		return "", nil, false
	}
	return c.events[at].text, spoken(c.events[:at]), true
}

// Reply returns the assistant's answer to the prompt, if the log has it.
func (c *Chat) Reply() string { return reply(c.events) }

// Unfinished reports whether the log ends with the call of a tool.
func (c *Chat) Unfinished() bool { return last(c.events).role == toolCall }

// Data returns the results of the last tools that were called, or nil. Several are set under their tools' names.
func (c *Chat) Data() (*datatree.Node, []Doubt, error) { return dataOf(lastUses(c.events)) }

// Doubts returns those that are not about the data.
func (c *Chat) Doubts() (doubts []Doubt) {
	if end := last(c.events); end.role == assistant && end.text == "" {
		doubts = append(doubts, NoAnswer)
	}
	if at := c.asked(); at >= 0 && c.events[at].attached {
		doubts = append(doubts, Attachment)
	}
	if has(c.events, stranger) {
		doubts = append(doubts, UnknownRole)
	}
	return doubts
}

// Spoken returns what the user and the assistant wrote in some messages.
func Spoken(messages *datatree.Node) []Said { return spoken(eventsOf(messages, nobody)) }

// Text returns a text, or the texts of a message or its parts. ok is false for any other list or table.
func Text(value *datatree.Node) (text string, ok bool) {
	if value.Kind != datatree.List && value.Kind != datatree.Object {
		return value.Text, true
	}
	events := eventsOf(value, nobody)
	if !isChat(events) {
		parts := append([]*datatree.Node{value}, value.Items...)
		if value.Kind == datatree.Object && !isTextPart(value) || !slices.ContainsFunc(parts, isTextPart) {
			return "", false
		}
		events = contentEvents(value, user)
	}
	if said := spoken(events); len(said) == 1 {
		return said[0].Text, true
	}
	return "", false
}

// Shape describes a value for an error message.
func Shape(value *datatree.Node) string {
	if len(value.Keys) == 0 {
		return value.Kind.String()
	}
	return fmt.Sprintf("%s with the keys %s", value.Kind, strings.Join(value.Keys[:min(len(value.Keys), 8)], ", "))
}

func spoken(events []event) (said []Said) {
	for _, e := range events {
		if e.text != "" {
			said = append(said, Said{string(e.role), e.text})
		}
	}
	return said
}

// last returns the last event that was read, or the zero one.
func last(events []event) event {
	for _, e := range slices.Backward(events) {
		if e.role != stranger && e.role != aside {
			return e
		}
	}
	return event{}
}

func reply(events []event) string {
	if end := last(events); end.role == assistant {
		return end.text
	}
	return ""
}
