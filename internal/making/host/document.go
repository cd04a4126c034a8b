package host

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"fmt"
	"html"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/internal/base/webfile"
)

//go:embed scripts/bridge.js
var bridge string

// Address returns where a page finds a file of its host. It is the same for every page, so that the
// browser can keep a script's compiled code.
func Address(name string) string { return "https://host.uiproof.test/" + name }

// Add gives the page a file, with the type that its name has, and returns its address.
func (p *Page) Add(name, content string) string {
	if p.Files == nil {
		p.Files = map[string]webfile.File{}
	}
	body := []byte(content)
	kind := webfile.MediaType(name, body)
	if strings.HasPrefix(kind, "text/") && !strings.Contains(kind, "charset") {
		kind += "; charset=utf-8"
	}
	p.Files[Address(name)] = webfile.File{Status: http.StatusOK, Type: kind, Body: body}
	return Address(name)
}

// Literal writes a value as JavaScript that can stand inside a script element.
func Literal(value any) string {
	encoded, err := json.Marshal(value) // it escapes <, > and &
	if err != nil {
		panic(err) // the values are plain, and data has been validated
	}
	// As an object literal, a key "__proto__" would not be a key.
	quoted, _ := json.Marshal(string(encoded))
	return "JSON.parse(" + string(quoted) + ")"
}

// Script returns a script element that calls one function of a source. It is on one line, so that the lines
// of a page keep their numbers; a // comment in the source must have a line of its own.
func Script(source, function string, argument any) string {
	var lines []string
	for line := range strings.Lines(source) {
		if line = strings.TrimSpace(line); !strings.HasPrefix(line, "//") {
			lines = append(lines, line)
		}
	}
	return fmt.Sprintf("<script>(() => { %s %s(%s); })()</script>", strings.Join(lines, " "), function, Literal(argument))
}

// Bridge returns the script element that gives a page `uiproof`: see scripts/bridge.d.ts.
func Bridge(input Input) string {
	return Script(bridge, "connect", map[string]any{"output": input.Output, "data": input.Scenario.Data})
}

var doctype = regexp.MustCompile(`(?is)^(?:\s|<!--.*?-->|<\?[^>]*>)*<!doctype[^>]*>`)

// WithScript puts a script element before all others of a page, and a doctype before that.
func WithScript(page, script string) string {
	start := doctype.FindString(page)
	return cmp.Or(start, "<!doctype html>") + script + page[len(start):]
}

// Document returns a page with the bridge, and then the given HTML in its head and body.
func (s Setup) Document(input Input, head, body string) string {
	language := cmp.Or(input.Scenario.Locale, s.Config.Browser.WithDefaults().Locale)
	return `<!doctype html><html lang="` + html.EscapeString(language) + `"><head><meta charset="utf-8">` +
		`<meta name="viewport" content="width=device-width, initial-scale=1"><title>uiproof</title>` +
		Bridge(input) + head + "</head><body>" + body + "</body></html>"
}

// wholePageRules are the rules of axe that judge a page's frame, which a part of a page does not write.
var wholePageRules = []string{"document-title", "html-has-lang", "landmark-one-main", "page-has-heading-one", "region", "bypass"}

// OfWholePage is [Page.Excused] for an output that is a part of some other page.
func OfWholePage(rule string, _ capture.AxeElement) bool {
	return slices.Contains(wholePageRules, rule)
}
