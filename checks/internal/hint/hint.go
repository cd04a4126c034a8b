// Package hint knows what some words suggest, in several languages. A hint may raise or lower the
// weight of other evidence. It never decides alone, since no list of words is complete.
package hint

import (
	"embed"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/checks/internal/lex"
)

// Kind is what a word suggests. It is the word's heading in the files under words.
type Kind string

// The kinds.
const (
	Sum        Kind = "sum"         // a row that sums up others, or adds to their sum
	Rest       Kind = "rest"        // a row that stands for the records left out
	StandIn    Kind = "stand-in"    // said in place of a value: "You", "Today", "Free"
	Apology    Kind = "apology"     // a page that could not be made
	Failure    Kind = "failure"     // a key of a payload that reports an error
	Source     Kind = "source"      // a request to see the data as it is
	MinorUnits Kind = "minor-units" // a key whose amounts are in cents or the like
	Amount     Kind = "amount"      // a key whose numbers are money
	Name       Kind = "name"        // a key whose text names its record
	Filler     Kind = "filler"      // a word of a key that says nothing of its meaning
	Roughly    Kind = "roughly"     // said before a figure that is an estimate or a bound
)

// files has a file for each language, and in it a line for each kind: "sum: total subtotal summ*".
// A word that ends in * is the start of words.
//
//go:embed words/*.txt
var files embed.FS

type list struct {
	words map[string]bool
	stems []string
}

var lists = func() map[Kind]*list {
	all := map[Kind]*list{}
	entries, _ := files.ReadDir("words") // they are embedded
	for _, entry := range entries {
		content, _ := files.ReadFile("words/" + entry.Name())
		for line := range strings.Lines(string(content)) {
			kind, words, _ := strings.Cut(line, ":")
			if all[Kind(kind)] == nil {
				all[Kind(kind)] = &list{words: map[string]bool{}}
			}
			all[Kind(kind)].add(words)
		}
	}
	return all
}()

func (l *list) add(words string) {
	for word := range strings.FieldsSeq(words) {
		if spelling := lex.Tokenize(word).Spelling(); strings.HasSuffix(word, "*") {
			l.stems = append(l.stems, spelling)
		} else {
			l.words[spelling] = true
		}
	}
}

// Is reports whether a word, as lex normalises it, is of a kind in any language.
func Is(kind Kind, word string) bool {
	l := lists[kind]
	return l.words[word] || slices.ContainsFunc(l.stems, func(stem string) bool { return strings.HasPrefix(word, stem) })
}

// Any reports whether one of some words is of a kind.
func Any(kind Kind, words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return Is(kind, word) })
}
