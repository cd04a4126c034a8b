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
	Nominal    Kind = "nominal"      // a number that names or places its record, and is no amount
	State      Kind = "state"        // says how far its record has come, or of what kind it is
	Until      Kind = "until"        // the end of a range
)

// The kinds that the words and signs of a page have.
const (
	Pointer   Kind = "pointer"    // sends the reader on, and claims nothing
	Absent    Kind = "absent"     // says that something is not there, as a cross does
	Yes       Kind = "yes"        // says that a flag is set
	No        Kind = "no"         // says that it is not
	ArrowDown Kind = "arrow-down" // marks a fall
	Bill      Kind = "bill"       // says which total a bill's is, as in "Order total"
	Charge    Kind = "charge"     // a line of a bill that comes on top of the goods
	Included  Kind = "included"   // says that a charge is part of the prices, or waived
)

// The kinds whose words have [Meanings] that bear on figures which a page works out.
const (
	Working Kind = "working" // how a figure is worked out: "mean", "greatest", "change"
	Topic   Kind = "topic"   // what it is about, which a key may say in another word: "money", "rating"
	Period  Kind = "period"  // a length of the calendar: "day", "quarter", "weekend"

	Superlative Kind = "superlative" // says that its record leads: "greatest", "least", "either", "fastest" or "slowest"
	PeriodMark  Kind = "period-mark" // stands before the number of such a length, as in "Q3"
)

// The kinds of small words around figures.
const (
	By      Kind = "falling-by" // stands between "fell" and its figure
	And     Kind = "and"        // joins two statements
	Than    Kind = "than"       // stands between "more" and its figure
	Through Kind = "through"    // stands between the ends of a range
	Counter Kind = "counter"    // stands before a number that only counts off, as in "Page 2"
	Ordinal Kind = "ordinal"    // ends such a number, as in "2nd"
	Ago     Kind = "ago"        // follows a time before the present
	Hence   Kind = "hence"      // stands before a time from the present
	Points  Kind = "points"     // may follow the difference of two percentages
	Plain   Kind = "plain"      // is common, and says nothing of what a figure is about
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
	// entries has every entry of a whole word, which may have several meanings.
	entries map[string][]words.Entry
}

// lists holds the list of each kind that has been asked for.
var lists sync.Map

func listOf(kind Kind) *list {
	if l, ok := lists.Load(kind); ok {
		return l.(*list)
	}
	l := &list{whole: map[string]string{}, entries: map[string][]words.Entry{}}
	for _, entry := range words.Under(string(kind)) {
		word, isStem := strings.CutSuffix(entry.Word, "*")
		tokens := lex.Tokenize(word)
		entry.Word = cmp.Or(tokens.Spelling(), tokens.At(0).Text) // a sign has no spelling
		if isStem {
			l.stems = append(l.stems, entry)
		} else {
			l.whole[entry.Word], l.entries[entry.Word] = entry.Meaning, append(l.entries[entry.Word], entry)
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

// Two words are taken for one if they share a stem of minStem letters and differ by at most maxEnding more.
const (
	minStem   = 4
	maxEnding = 3
)

// SameWord reports whether a word of a page is that of a key. It allows for endings and abbreviations.
func SameWord(key, word string) bool {
	if sense := Sense(key); sense != "" && sense == Sense(word) {
		return true
	}
	return SameStem(key, word)
}

// SameStem is [SameWord] by spelling alone.
func SameStem(key, word string) bool {
	shared := 0
	for shared < min(len(key), len(word)) && key[shared] == word[shared] {
		shared++
	}
	endingsDiffer := len(key)-shared <= maxEnding && len(word)-shared <= maxEnding
	return key == word || shared >= minStem && (shared == len(key) || endingsDiffer)
}

// Meanings returns all that a word can mean under a heading whose words each have a meaning.
func Meanings(kind Kind, word string) (meanings []string) {
	l := listOf(kind)
	for _, entry := range l.entries[word] {
		meanings = append(meanings, entry.Meaning)
	}
	for _, stem := range l.stems {
		if strings.HasPrefix(word, stem.Word) {
			meanings = append(meanings, stem.Meaning)
		}
	}
	return meanings
}
