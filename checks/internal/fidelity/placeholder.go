package fidelity

import (
	"regexp"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/checks/internal/lex"
	"github.com/uiproof/uiproof/internal/base/scene"
)

var (
	// scriptLeftover matches what JavaScript prints for a value that went wrong.
	scriptLeftover = regexp.MustCompile(`(?:^|[^\pL_])(undefined|null)(?:undefined|[^\pL_]|$)|(?:^|[^\p{Latin}_])(NaN)|(\[object [A-Z]\w+\]|Invalid Date)`)
	// unfilled matches the templates of Mustache, JavaScript, ERB, Jinja and format strings, "[Insert name]" and filler.
	unfilled = regexp.MustCompile(`(\{\{[^{}\x1e]{1,80}\}\}|\$\{[^{}\x1e]{1,80}\}|<%[=-]?[^%\x1e]{1,80}%>|\{%[^%\x1e]{1,80}%\}|\{[a-zA-Z_][\w.]{0,40}\}|\[(?i:inser)\pL* [^\]\x1e]{1,60}\]|[Ll]orem ipsum)`)
)

// maxPlaceholders is the most of one kind that are looked at.
const maxPlaceholders = 500

// placeholders finds what a broken script or template leaves behind, unless the data holds it too.
func (v *view) placeholders() (found []Finding) {
	j := v.readable
	places := map[string][]stretch{}
	var order []string
	for _, kind := range []struct {
		expression *regexp.Regexp
		// One of its marks must be in the text, which is far quicker to tell.
		marks []string
	}{{scriptLeftover, []string{"undefined", "null", "NaN", "[object ", "Invalid Date"}}, {unfilled, []string{"{", "<%", "[", "orem ipsum"}}} {
		expression := kind.expression
		if !containsAny(j.text, kind.marks...) {
			continue
		}
		for _, match := range expression.FindAllStringSubmatchIndex(j.text, maxPlaceholders) {
			group := 2
			for match[group] < 0 {
				group += 2
			}
			text, at := j.text[match[group]:match[group+1]], stretch{j.tokenAt(match[group]), j.tokenAt(match[group+1])}
			if text == "NaN" && at.from == at.to { // it is inside a word of a script that has no spaces
				at.from--
			}
			if at.from < 0 || at.from >= at.to || j.excused(text, at, expression == unfilled) || v.asked(text, at) {
				continue
			}
			if places[text] == nil {
				order = append(order, text)
			}
			places[text] = append(places[text], at)
		}
	}
	remark := ", which is not in the data"
	if v.shown == nil {
		remark = ", which looks like a placeholder"
	}
	for _, text := range upTo(order, maxBoxes) {
		found = append(found, j.finding("fidelity/placeholder", "the page shows "+scene.Quote(unmark.Replace(text))+remark, places[text]...))
	}
	return found
}

func containsAny(text string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(text, part) {
			return true
		}
	}
	return false
}

func (j *search) excused(text string, at stretch, template bool) bool {
	// A data text that holds the word excuses it within that text, and not everywhere on the page.
	withinText := func() bool {
		return !strings.Contains("\n"+j.data.texts, "\n"+text+"\n") && j.hasData(j.tokensOf(j.cellOf[at.from]))
	}
	if strings.Contains(j.data.texts, text) && (j.hasData(at) || template || withinText()) {
		return true
	}
	first := j.piecesOf(at)[0]
	// "null" is also a word, and what a page that shows JSON should print.
	word := (!j.data.hasNull || strings.HasPrefix(first.Nodes[0].Attrs["lang"], "de")) && !j.standsAsValue(at)
	if text == "null" && (word || first.node().Style == nil || first.node().Style.WhiteSpace != "collapse") {
		return true
	}
	if first.Closest(first.index, func(i int) bool { return first.Nodes[i].Tag == "code" || first.Nodes[i].Tag == "kbd" }) >= 0 {
		return true
	}
	if name := strings.Trim(text, "{}"); template && len(name) == len(text)-2 && text[0] == '{' { // "{id}" is a template only if it names a key
		return !j.data.keys[name[strings.LastIndex(name, ".")+1:]] || at.from > 0 && j.tokens[at.from-1].Text == "/"
	}
	return false
}

// standsAsValue reports whether a stretch is all of its cell, or all that follows a label or a currency.
func (p *page) standsAsValue(at stretch) bool {
	before := p.tokens.At(at.from - 1).Text
	return p.whole(at) || at.to == p.tokensOf(p.cellOf[at.from]).to && (before == ":" || lex.IsCurrency(before))
}

// proseTokens is the length from which a cell is a sentence of the page's own.
const proseTokens = 6

// asked reports whether the request names a text, or whether it is a word of a sentence on a page that has no
// data to go wrong, as in "the slope is undefined here".
func (v *view) asked(text string, at stretch) bool {
	s := v.readable
	cell := s.tokensOf(s.cellOf[at.from])
	isWord := slices.Contains([]string{"undefined", "NaN", "null"}, text) && s.tokens[at.from].Gap >= lex.Space && s.tokens.At(at.from-1).Kind == lex.Word
	return strings.Contains(strings.ToLower(v.prompt), strings.ToLower(text)) || v.shown == nil && isWord && cell.to-cell.from >= proseTokens
}
