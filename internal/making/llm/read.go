package llm

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"net/http"
	"regexp"

	"github.com/uiproof/uiproof/internal/base/secret"
	"github.com/uiproof/uiproof/internal/making/remote"
)

// streamStart matches the first line of server-sent events. It says more than Content-Type, or than
// what was asked for: some servers ignore "stream", and some mislabel it.
var streamStart = regexp.MustCompile(`^(?:data|event|error|id|retry)?:`)

var byteOrderMark = []byte("\xef\xbb\xbf")

// read takes in a successful answer, streamed or whole.
func (c *Client) read(into *completion, body io.Reader, progress func()) error {
	buffered := bufio.NewReader(body)
	var start []byte
	var err error
	for len(start) == 0 && err == nil {
		start, err = buffered.ReadBytes('\n')
		start = bytes.TrimLeft(bytes.TrimPrefix(start, byteOrderMark), " \t\r\n")
	}
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return err
	case len(start) == 0:
		return errors.New("the answer is empty")
	}
	body = io.MultiReader(bytes.NewReader(start), buffered)
	if into.streamed = streamStart.Match(start); into.streamed {
		return c.readStream(into, body, progress)
	}
	return c.readWhole(into, body, progress)
}

func (c *Client) readWhole(into *completion, body io.Reader, progress func()) error {
	content, err := io.ReadAll(body)
	if err != nil {
		return err
	}
	if err := json.NewDecoder(bytes.NewReader(content)).Decode(new(json.RawMessage)); errors.Is(err, io.ErrUnexpectedEOF) {
		return err
	}
	// Gemini puts an error in a list.
	whole, err := parseChunk(bytes.TrimSuffix(bytes.TrimPrefix(bytes.TrimSpace(content), []byte("[")), []byte("]")))
	if err != nil {
		return c.foreign(err, content)
	}
	if err := into.add(whole, progress); err != nil {
		return err
	}
	if len(whole.Choices) == 0 {
		return c.foreign(errors.New("it has no choices"), content)
	}
	return nil
}

// readStream requires a finish reason, as OpenAI's own client does: a gateway that loses the model may
// still end its stream in good order. What goes wrong after that costs only the token counts.
func (c *Client) readStream(into *completion, body io.Reader, progress func()) error {
	for event, err := range events(body) {
		if err != nil && into.finish == "" {
			return err
		}
		if err != nil || string(event.data) == "[DONE]" {
			break
		}
		finished := into.finish != ""
		if err := c.readEvent(into, event, progress); err != nil && !finished {
			return err
		}
	}
	if into.finish == "" {
		return errors.New("the stream ended with no finish reason")
	}
	return nil
}

func (c *Client) readEvent(into *completion, e event, progress func()) error {
	switch e.name {
	case "error":
		return fault(e.data)
	case "ping":
		return nil
	}
	next, err := parseChunk(e.data)
	if err != nil {
		return c.foreign(err, e.data)
	}
	return into.add(next, progress)
}

// foreign describes an answer that is not of the chat protocol.
func (c *Client) foreign(err error, answer []byte) error {
	return &remote.Error{Status: http.StatusOK, Message: fmt.Sprintf("%s does not answer in OpenAI's format (%v); check base_url. It sent %.200q",
		c.remote.Name, err, secret.Mask(string(answer), c.remote.Secrets...))}
}

// event is a server-sent event.
type event struct {
	name string
	data []byte
}

// events yields the events that have data, and at last any error of the body. An event whose last line
// is cut off is none.
func events(body io.Reader) iter.Seq2[event, error] {
	return func(yield func(event, error) bool) {
		lines := bufio.NewReader(body)
		var next event
		for {
			line, err := lines.ReadBytes('\n')
			if err != nil && !errors.Is(err, io.EOF) {
				yield(event{}, err)
				return
			}
			field, value, _ := bytes.Cut(bytes.TrimRight(line, "\r\n"), []byte(":"))
			value = bytes.TrimSpace(value)
			switch string(field) {
			case "event":
				next.name = string(value)
			case "error": // from older versions of llama.cpp
				next = event{"error", value}
			case "data":
				next.data = bytes.TrimSpace(append(append(next.data, '\n'), value...))
			}
			if err != nil {
				if json.Valid(next.data) {
					yield(next, nil)
				}
				return
			}
			if len(bytes.TrimSpace(line)) == 0 {
				if len(next.data) > 0 && !yield(next, nil) {
					return
				}
				next = event{}
			}
		}
	}
}
