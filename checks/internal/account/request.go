package account

import (
	"slices"
	"strings"

	"github.com/uiproof/uiproof/checks/internal/lex"
)

// request is what a prompt says. A page that repeats it has shown nothing of the data by that.
type request struct {
	words    map[string]bool
	spelling string
	figures  []*figure
}

func newRequest(prompt string) request {
	tokens := lex.Tokenize(prompt)
	r := request{words: map[string]bool{}, spelling: tokens.Spelling(), figures: readFigures(tokens, tokens.Read(lex.Style{}), "").readings}
	for _, word := range parts(tokens) {
		r.words[word] = true
	}
	return r
}

func (r request) has(f *figure) bool {
	return slices.ContainsFunc(r.figures, func(own *figure) bool {
		return own.kind == f.kind && slices.Equal(own.keys(), f.keys())
	})
}

// quotes reports whether the prompt has the text of a value.
func (r request) quotes(v *value) bool {
	return v.phrase != nil && strings.Contains(r.spelling, v.phrase.Spelling())
}
