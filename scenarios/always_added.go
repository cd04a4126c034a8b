package scenarios

import (
	"fmt"
	"strings"
	"unicode"
)

// alwaysAdded checks texts whose figures need no source.
func (p *problems) alwaysAdded(key string, texts Texts) {
	for i, text := range texts {
		switch key := fmt.Sprintf("%s[%d]", key, i); {
		case strings.TrimSpace(text) == "":
			p.add(key, `the text is empty; give it as the page shows it, such as "Free returns within 30 days"`)
		case !strings.ContainsFunc(text, unicode.IsNumber):
			p.add(key, "%q has no digit, so it does nothing: only figures need a source; leave it out", text)
		}
	}
}

func (s Scenario) validateAlwaysAdded(p *problems, key string) {
	p.alwaysAdded(key+".always_added", s.AlwaysAdded)
	if len(s.AlwaysAdded) > 0 && s.Data == nil && s.DataFile == "" {
		p.add(key+".always_added", "does nothing without data: only the figures of a page with data are checked")
	}
}
