package host

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"
)

// plainLine is the attribute by which an element of a plain page remembers its line.
const plainLine = "data-uiproof-at"

// PlainLines finds the lines of a page that is its own output.
type PlainLines struct {
	page     *goquery.Document
	scripted bool
}

// NewPlainLines reads a page as a browser does before any script runs.
func NewPlainLines(output string) PlainLines {
	var marked bytes.Buffer
	var lines PlainLines
	tokens := html.NewTokenizer(strings.NewReader(output))
	for line, kind := 1, tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		raw := bytes.Clone(tokens.Raw())
		if kind == html.StartTagToken || kind == html.SelfClosingTagToken {
			name, _ := tokens.TagName()
			end := min(1+len(name), len(raw))
			lines.scripted = lines.scripted || string(name) == "script"
			fmt.Fprintf(&marked, `%s %s="%d"%s`, raw[:end], plainLine, line, raw[end:])
		} else {
			marked.Write(raw)
		}
		line += bytes.Count(raw, []byte("\n"))
	}
	lines.page, _ = goquery.NewDocumentFromReader(&marked) // a page that is nested too deeply has no lines
	return lines
}

// Of returns the line of the one element that a selector names, or 0. Where a script may have moved things, the
// element must have an id, or be the one that the finding quotes.
func (p PlainLines) Of(selector, quoted string) int {
	if p.page == nil || selector == "" || selector == "html" {
		return 0
	}
	found := p.page.Find(selector)
	if found.Length() != 1 {
		return 0
	}
	text := strings.Join(strings.Fields(found.Text()), " ")
	if _, named := found.Attr("id"); p.scripted && !named && (text == "" || !strings.Contains(quoted, text)) {
		return 0
	}
	line, _ := strconv.Atoi(found.AttrOr(plainLine, ""))
	return line
}
