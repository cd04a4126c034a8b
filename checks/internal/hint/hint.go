// Package hint knows what some words suggest, in several languages. A hint may raise or lower the
// weight of other evidence. It never decides alone, since no list of words is complete.
package hint

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/uiproof/uiproof/checks/internal/hint/words"
	"github.com/uiproof/uiproof/checks/internal/lex"
)

// Kind is what a word suggests. It is the word's heading in the files under words, where one
// that ends in * is the start of words.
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

// The kinds that the keys of data have.
const (
	Particle   Kind = "particle"     // a page uses it for anything, so no label is known by it
	Subtotal   Kind = "subtotal"     // a sum that is not yet the last
	Deduction  Kind = "deduction"    // an amount that is stored without a sign, and taken off
	Highlight  Kind = "highlight"    // singles its record out, as a page does with a badge or a border
	Currency   Kind = "currency-key" // says which money the amounts are in
	Price      Kind = "price"        // an amount that a currency's sign is label enough for
	Identifier Kind = "identifier"   // is there for programs, and not for people
	Share      Kind = "share"        // a number that is a part of a whole
	Until      Kind = "until"        // the end of a range
)

// The kinds that the words and signs of a page have.
const (
	Pointer   Kind = "pointer"    // sends the reader on, and claims nothing
	Absent    Kind = "absent"     // says that something is not there, as a cross does
	Yes       Kind = "yes"        // says that a flag is set
	No        Kind = "no"         // says that it is not
	ArrowDown Kind = "arrow-down" // marks a fall
)

// The headings whose words each have a meaning.
const (
	sense  Kind = "sense"
	naming Kind = "naming"
)

// list holds the words of a kind, each with its meaning.
type list struct {
	whole map[string]string
	stems []words.Entry
}

// lists holds the list of each kind that has been asked for.
var lists sync.Map

func listOf(kind Kind) *list {
	if l, ok := lists.Load(kind); ok {
		return l.(*list)
	}
	l := &list{whole: map[string]string{}}
	for _, entry := range words.Under(string(kind)) {
		word, isStem := strings.CutSuffix(entry.Word, "*")
		tokens := lex.Tokenize(word)
		entry.Word = cmp.Or(tokens.Spelling(), tokens.At(0).Text) // a sign has no spelling
		if isStem {
			l.stems = append(l.stems, entry)
		} else {
			l.whole[entry.Word] = entry.Meaning
		}
	}
	lists.Store(kind, l)
	return l
}

func (l *list) find(word string) (meaning string, found bool) {
	if meaning, found = l.whole[word]; found {
		return meaning, true
	}
	for _, stem := range l.stems {
		if strings.HasPrefix(word, stem.Word) {
			return stem.Meaning, true
		}
	}
	return "", false
}

// Is reports whether a word, as lex normalises it, is of a kind in any language.
func Is(kind Kind, word string) bool {
	_, found := listOf(kind).find(word)
	return found
}

// Any reports whether one of some words is of a kind.
func Any(kind Kind, words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return Is(kind, word) })
}

// Sense returns the side of a common pair of fields that a word names, such as "start", "end", "high"
// or "low". It is empty for most words.
func Sense(word string) string {
	meaning, _ := listOf(sense).find(word)
	return meaning
}

// Naming says how surely a key holds what its record is called: more for "name" than for "title", and 0 for most.
func Naming(word string) int {
	meaning, _ := listOf(naming).find(word)
	rank, _ := strconv.Atoi(meaning)
	return rank
}
