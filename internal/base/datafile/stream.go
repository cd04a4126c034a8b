package datafile

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/transform"

	"github.com/uiproof/uiproof/internal/base/datatree"
)

// headSize is how much of a large file tells its encoding, its separator and its header.
const headSize = 4 << 20

var streams = map[string]func(large, Visit) error{
	".json":   streamJSON,
	".jsonl":  streamJSONLines,
	".ndjson": streamJSONLines,
	".csv":    func(file large, visit Visit) error { return streamTable(file, ',', visit) },
	".tsv":    func(file large, visit Visit) error { return streamTable(file, '\t', visit) },
}

var errItemTooLarge = fmt.Errorf("one item is larger than the limit of %d MiB", MaxSize>>20)

// large is a file that is not held in memory. Each call gives its content from the start.
type large func() (io.Reader, error)

// text reads a file from its start. It must be UTF-8, UTF-16 or UTF-32.
func (l large) text() (*itemReader, error) {
	content, err := l()
	if err != nil {
		return nil, err
	}
	raw := bufio.NewReader(content)
	head, _ := raw.Peek(512) // an error comes again with the first read
	if err := refuseBinary(head); err != nil {
		return nil, err
	}
	decoder := encoding.UTF8Validator
	if wide := wideEncoding(head); wide != nil {
		decoder = wide.NewDecoder()
	}
	text := bufio.NewReader(transform.NewReader(raw, decoder))
	if first, _, err := text.ReadRune(); err == nil && first != '\uFEFF' {
		_ = text.UnreadRune() // cannot fail after a read
	}
	return &itemReader{text: text}, nil
}

// itemReader refuses to read more than MaxSize between two calls of next.
type itemReader struct {
	text io.Reader
	read int
}

func (r *itemReader) next() { r.read = 0 }

func (r *itemReader) Read(into []byte) (int, error) {
	if r.read > MaxSize {
		return 0, errItemTooLarge
	}
	n, err := r.text.Read(into)
	r.read += n
	if errors.Is(err, encoding.ErrInvalidUTF8) {
		err = fmt.Errorf("it is not UTF-8 or UTF-16, which a file of over %d MiB must be; save it as UTF-8", MaxSize>>20)
	}
	return n, err
}

// parseItem reads an item of a stream, whose place its error names.
func parseItem(place string, number int, content []byte) (*datatree.Node, error) {
	item, err := datatree.ParseJSON(content)
	if syntax := (datatree.SyntaxError{}); errors.As(err, &syntax) {
		return nil, fmt.Errorf("%s %d: %s", place, number, syntax.Cause)
	}
	return item, err
}

func streamJSONLines(file large, visit Visit) error {
	text, err := file.text()
	if err != nil {
		return err
	}
	lines := bufio.NewReader(text)
	for number, ended := 1, false; !ended; number++ {
		text.next()
		line, err := lines.ReadBytes('\n')
		if ended = errors.Is(err, io.EOF); err != nil && !ended {
			return fmt.Errorf("line %d: %w", number, err)
		}
		line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\uFEFF")))
		if len(line) == 0 {
			continue
		}
		if err := visit(parseItem("line", number, line)); err != nil {
			return err
		}
	}
	return nil
}

func streamJSON(file large, visit Visit) error {
	text, err := file.text()
	if err != nil {
		return err
	}
	decoder, lists := json.NewDecoder(text), 0
	// depth counts the tables around the next token. Only a list in the outermost one holds items.
	for depth := 0; ; {
		text.next()
		token, err := decoder.Token()
		switch {
		case errors.Is(err, io.EOF) && depth > 0:
			return errors.New("the JSON ends too early")
		case errors.Is(err, io.EOF) && lists == 1:
			return nil
		case errors.Is(err, io.EOF), lists > 1:
			return ErrNoList
		case err != nil:
			return err
		case token == json.Delim('[') && depth <= 1:
			if lists++; lists == 1 {
				err = streamList(decoder, text, visit)
			}
		case token == json.Delim('{'), token == json.Delim('['):
			depth++
		case token == json.Delim('}'), token == json.Delim(']'):
			depth--
		}
		if err != nil {
			return err
		}
	}
}

// streamList visits the items of a list that the decoder has entered, and leaves it.
func streamList(decoder *json.Decoder, text *itemReader, visit Visit) error {
	for number := 1; decoder.More(); number++ {
		text.next()
		var content json.RawMessage
		if err := decoder.Decode(&content); err != nil {
			return fmt.Errorf("item %d: %w", number, err)
		}
		item, err := parseItem("item", number, content)
		if err == nil {
			err = visit(item, nil)
		}
		if err != nil {
			return err
		}
	}
	_, err := decoder.Token()
	if errors.Is(err, io.EOF) {
		return errors.New("the JSON ends too early")
	}
	return err
}

// streamTable reads a table twice, since a cell's type depends on its whole column.
func streamTable(file large, usual rune, visit Visit) error {
	text, err := file.text()
	if err != nil {
		return err
	}
	start, err := io.ReadAll(io.LimitReader(text, headSize))
	if err != nil {
		return err
	}
	head, separator := takeSeparator(string(start), usual)
	rows, err := readRows(head, separator, len(head))
	if len(rows) > 0 && err == nil {
		rows = rows[:len(rows)-1] // it may be cut
	}
	if len(rows) < 2 {
		return errors.Join(err, fmt.Errorf("its first %d MiB hold no header with a whole row below it", headSize>>20))
	}
	rows = dropTitle(rows)
	if err := checkTable(rows[0], rows[1:]); err != nil {
		return err
	}
	header, typed := rows[0], newColumns(rows[0], separator)
	body := func(use func(row) error) error {
		text, err := file.text()
		if err == nil {
			_, err = io.CopyN(io.Discard, text, int64(len(start)))
		}
		if err != nil {
			return err
		}
		return explainQuote(eachRow(io.MultiReader(strings.NewReader(head), text), separator, false, func(next row, _ []string) error {
			text.next()
			if next.line <= header.line {
				return nil
			}
			return use(next)
		}))
	}
	err = body(func(next row) error {
		err := checkRow(header, next)
		if err == nil {
			typed.see(next)
		}
		return err
	})
	if err != nil {
		return err
	}
	return body(func(next row) error { return visit(typed.object(next), nil) })
}
