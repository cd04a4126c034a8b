package lex

import (
	"strings"
	"unicode"
)

// KeyWords splits keys such as unitPrice and due_date into words in lower case.
func KeyWords(keys []string) []string {
	var spaced strings.Builder
	for _, key := range keys {
		last := ' '
		for _, r := range key + " " {
			if unicode.IsUpper(r) && unicode.IsLower(last) {
				spaced.WriteByte(' ')
			}
			spaced.WriteRune(unicode.ToLower(r))
			last = r
		}
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) })
}
