// Package words holds the words that the checks know, in a file for each language. Signs that belong
// to no language are in symbols.txt.
//
// A line has a heading and its words, as in "sum: total subtotal". Some headings also say what their
// words stand for, as "scale 6: million" does. An underscore stands for a space. Package lex reads
// numbers, dates and times by these words, and package hint says what the others suggest.
package words

import (
	"embed"
	"strings"
)

//go:embed *.txt
var files embed.FS

// Entry is a word as its file spells it.
type Entry struct {
	Word string
	// Meaning is the second part of its heading, if that has one.
	Meaning string
}

var byHeading = func() map[string][]Entry {
	all := map[string][]Entry{}
	languages, _ := files.ReadDir(".") // they are embedded
	for _, language := range languages {
		content, _ := files.ReadFile(language.Name())
		for line := range strings.Lines(string(content)) {
			head, list, _ := strings.Cut(line, ":")
			heading, meaning, _ := strings.Cut(head, " ")
			for word := range strings.FieldsSeq(list) {
				all[heading] = append(all[heading], Entry{strings.ReplaceAll(word, "_", " "), meaning})
			}
		}
	}
	return all
}()

// Under returns the words of all languages under a heading. It panics if there are none, so that a
// misspelt heading cannot pass for an empty list.
func Under(heading string) []Entry {
	if len(byHeading[heading]) == 0 {
		panic("no words under the heading " + heading)
	}
	return byHeading[heading]
}
