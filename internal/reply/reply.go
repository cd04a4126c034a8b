// Package reply takes the page out of what a generator said.
package reply

import (
	"regexp"
	"strings"
)

// Page is the HTML in a reply.
type Page struct {
	HTML string
	// Cut says how the HTML shows that it was cut off, and is empty if it is whole.
	Cut string
}

var (
	fenced   = regexp.MustCompile("(?is)```html[^\n]*\n(.*?)(?:\n```|$)")
	unclosed = regexp.MustCompile(`<[a-zA-Z/][^>]*$`)
)

// Extract returns the page in a reply. A bare document comes back unchanged.
func Extract(text string) Page {
	page := Page{HTML: text}
	if match := fenced.FindStringSubmatch(text); match != nil && !strings.HasPrefix(strings.TrimSpace(text), "<") {
		page.HTML = match[1]
	}
	if unclosed.MatchString(page.HTML) {
		page.Cut = "the HTML stops inside a tag"
	}
	return page
}
