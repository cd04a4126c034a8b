package fidelity

import (
	"fmt"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/checks/internal/lex"
	"github.com/uiproof/uiproof/internal/base/datatree"
	"github.com/uiproof/uiproof/scenarios"
)

// term is a value to look for. Equal values share one.
type term struct {
	spelling
	id         int
	unitTokens lex.Tokens
	evidence   evidence
	// sentence is set for running text, which mentions the names in it and does not show them.
	sentence bool
	fields   []*field
}

// number returns the value of a term that is one.
func (t *term) number() lex.Decimal { return numberOf(t.keys[0]) }

// vocabulary holds the terms of the data, indexed for one pass over a page.
type vocabulary struct {
	all        []*term
	bySpelling map[string]*term
	byKey      map[string][]*term
	byTarget   map[string][]*term
	phrases    lex.Phrases
	byPhrase   []*term
}

// of returns the terms that a page must show for a leaf of the data: none if it is not looked for,
// and two for a date with a time.
func (v *vocabulary) of(node *datatree.Node, how scenarios.Field, deduction bool) []*term {
	texts, mapped := how.Map[node.Text]
	reckoned := how.MinorUnits > 0 || how.Percent || how.Round != nil
	switch {
	case how.Ignore:
		return nil
	case mapped:
		texts = slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return strings.TrimSpace(text) == "" })
		if len(texts) == 0 {
			return nil
		}
		return v.intern(spelling{phrases: texts})
	case node.Kind == datatree.Bool || node.Kind == datatree.Null || len(lex.Tokenize(node.Text)) == 0:
		return nil
	case how.Exact:
		return v.intern(spelling{phrases: []string{node.Text}, exact: strings.Join(strings.Fields(node.Text), " ")})
	case node.Kind == datatree.Number || reckoned && plainNumber.MatchString(node.Text):
		return v.intern(numberSpelling(lex.ParseDecimal(node.Text), how, deduction))
	}
	if parts := momentSpellings(node.Text, how.TimeZone); parts != nil {
		return v.intern(parts...)
	}
	s := textSpelling(node.Text)
	if deduction && s.kind == numberKind && node.Text[0] != '+' {
		s.allowMinus()
	}
	return v.intern(s)
}

func (v *vocabulary) intern(spellings ...spelling) (terms []*term) {
	if v.bySpelling == nil {
		v.bySpelling, v.byKey, v.byTarget = map[string]*term{}, map[string][]*term{}, map[string][]*term{}
	}
	for _, s := range spellings {
		identity := fmt.Sprintf("%q %q %q %q %q %d %t", s.keys, s.phrases, s.exact, s.currency, s.unit, s.decimals, s.plus)
		t := v.bySpelling[identity]
		if t == nil {
			t = &term{spelling: s, id: len(v.all), unitTokens: lex.Tokenize(s.unit), evidence: evidenceOf(s), sentence: s.isSentence()}
			v.all, v.bySpelling[identity] = append(v.all, t), t
			for _, key := range s.keys {
				v.byKey[key] = append(v.byKey[key], t)
			}
			for _, phrase := range s.phrases {
				v.phrases.Add(lex.Tokenize(phrase))
				v.byPhrase = append(v.byPhrase, t)
			}
			if s.target != "" {
				v.byTarget[s.target] = append(v.byTarget[s.target], t)
			}
		}
		terms = append(terms, t)
	}
	return terms
}
