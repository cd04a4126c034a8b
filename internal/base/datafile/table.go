package datafile

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/internal/base/datatree"
)

// row is a row of a table that holds something.
type row struct {
	line  int
	cells []string
	// afterGap is set if an empty row comes right before this one.
	afterGap bool
}

// width is the number of cells up to the last one that holds something.
func (r row) width() int {
	width := len(r.cells)
	for width > 0 && r.cells[width-1] == "" {
		width--
	}
	return width
}

var sepLine = regexp.MustCompile(`(?i)^\s*"?sep=([^\n"])"?[,;\t]*\n`)

// parseTable reads CSV or TSV as a list with an object for each row.
func parseTable(text string, usual rune) (*datatree.Node, error) {
	text, separator := takeSeparator(text, usual)
	rows, err := readRows(text, separator, len(text))
	if err != nil {
		return nil, err
	}
	if len(rows) == 0 {
		return nil, errEmpty
	}
	rows = dropTitle(rows)
	header, body := rows[0], rows[1:]
	if err := checkTable(header, body); err != nil {
		return nil, err
	}
	list, typed := &datatree.Node{Kind: datatree.List}, newColumns(header, separator)
	for _, row := range body {
		typed.see(row)
	}
	for _, row := range body {
		list.Items = append(list.Items, typed.object(row))
	}
	return list, nil
}

// takeSeparator returns a table's separator, and its text without a first line that names it.
func takeSeparator(text string, usual rune) (string, rune) {
	match := sepLine.FindStringSubmatch(text)
	if match == nil {
		return text, findSeparator(text, usual)
	}
	return strings.Repeat("\n", strings.Count(match[0], "\n")) + text[len(match[0]):], []rune(match[1])[0]
}

// findSeparator picks the separator that splits the most of the first rows into the same number of cells.
func findSeparator(text string, usual rune) rune {
	best, bestScore := usual, []int{0, 0}
	for _, separator := range []rune{usual, '\t', ';', ',', '|'} {
		rows, _ := readRows(text, separator, 200) // the rows before an error tell enough
		counts := map[int]int{}
		for _, row := range rows {
			cells := len(row.cells)
			counts[cells]++
			if score := []int{counts[cells], cells}; cells > 1 && slices.Compare(score, bestScore) > 0 {
				best, bestScore = separator, score
			}
		}
		// A mark that a few cells of a single column hold is no separator.
		if best == separator && separator != usual && len(rows[0].cells) == 1 && counts[1] > bestScore[0] {
			best, bestScore = usual, []int{0, 0}
		}
	}
	return best
}

func readRows(text string, separator rune, limit int) ([]row, error) {
	rows, err := scanRows(text, separator, limit, false)
	if errors.Is(err, csv.ErrBareQuote) { // such as 27" monitor
		rows, err = scanRows(text, separator, limit, true)
	}
	return rows, explainQuote(err)
}

func explainQuote(err error) error {
	if parse := new(csv.ParseError); errors.As(err, &parse) {
		return fmt.Errorf(`line %d: a cell opens a quote and does not end with it; inside quotes, write " as ""`, parse.StartLine)
	}
	return err
}

func scanRows(text string, separator rune, limit int, lazy bool) (rows []row, err error) {
	err = eachRow(strings.NewReader(text), separator, lazy, func(next row, raw []string) error {
		swallowed := func(cell string) bool {
			return strings.Contains(cell, "\n") && (strings.Contains(cell, `"`) || strings.HasSuffix(text, cell))
		}
		if lazy && slices.ContainsFunc(raw, swallowed) { // by an open quote
			return &csv.ParseError{StartLine: next.line, Err: csv.ErrQuote}
		}
		if rows = append(rows, next); len(rows) == limit {
			return io.EOF
		}
		return nil
	})
	return rows, err
}

// eachRow visits the rows that hold something, with their cells also as they are written. A visit ends it with io.EOF.
func eachRow(text io.Reader, separator rune, lazy bool, visit func(next row, raw []string) error) error {
	reader := csv.NewReader(text)
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = separator, -1, lazy
	reader.TrimLeadingSpace = separator != '\t' && separator != ' '
	for lastLine := 0; ; {
		raw, err := reader.Read()
		if err == nil {
			line, _ := reader.FieldPos(0)
			next, lines := row{line, make([]string, len(raw)), line > lastLine+1}, 0
			for i, cell := range raw {
				next.cells[i], lines = strings.TrimSpace(cell), lines+strings.Count(cell, "\n")
			}
			if next.width() > 0 {
				lastLine, err = line+lines, visit(next, raw)
			}
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

// dropTitle removes what stands above the header: rows narrower than the table that an empty row
// sets apart from it, and rows of a single cell above three or more columns.
func dropTitle(rows []row) []row {
	width := 0
	for _, row := range rows {
		width = max(width, row.width())
	}
	first := slices.IndexFunc(rows, func(r row) bool { return r.width() == width })
	if first == len(rows)-1 { // a last row that is too wide is no header
		return rows
	}
	single := !slices.ContainsFunc(rows[:first], func(r row) bool { return r.width() > 1 })
	if single && width > 2 || rows[first].afterGap && !slices.ContainsFunc(rows[first].cells, jsonNumber.MatchString) {
		return rows[first:]
	}
	return rows
}

func checkTable(header row, body []row) error {
	if len(body) == 0 {
		return fmt.Errorf("there are no rows below the header on line %d", header.line)
	}
	if !slices.ContainsFunc(header.cells, func(name string) bool { return !jsonNumber.MatchString(name) }) {
		return fmt.Errorf("line %d holds only numbers; the first row must name the columns", header.line)
	}
	seen := map[string]bool{}
	for _, name := range header.cells {
		if seen[name] && name != "" {
			return fmt.Errorf("line %d: the header names two columns %q", header.line, name)
		}
		seen[name] = true
	}
	for _, row := range body {
		if err := checkRow(header, row); err != nil {
			return err
		}
	}
	return checkNumberedHeader(header, body)
}

func checkRow(header, r row) error {
	if len(r.cells) < header.width() {
		return fmt.Errorf("line %d has fewer cells (%d) than the header on line %d (%d)", r.line, len(r.cells), header.line, header.width())
	}
	for column, cell := range r.cells {
		switch {
		case cell == "":
		case column >= len(header.cells):
			return fmt.Errorf("line %d has more cells (%d) than the header on line %d (%d); put a cell that holds the separator in quotes, or an empty row below a title",
				r.line, r.width(), header.line, header.width())
		case header.cells[column] == "":
			return fmt.Errorf("line %d: column %d holds %q, but has no name in the header on line %d; the header must be one row that names every column",
				r.line, column+1, cell, header.line)
		}
	}
	return nil
}
