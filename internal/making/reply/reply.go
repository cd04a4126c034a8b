// Package reply takes the output out of what a generator said, as a person would: past reasoning,
// chatter, fences and other blocks. It never repairs it, and a bare one comes back unchanged.
package reply

import (
	"cmp"
	"encoding/json"
	"regexp"
	"strings"

	"golang.org/x/net/html/atom"
)

// HTML returns the page in a text. Words or JSON with no markup, such as an error message, are no page.
func HTML(text string) Output {
	found := locate(text)
	if found.Text != "" && !hasMarkup(found.Text) {
		return Output{}
	}
	return found
}

// Recorded returns a page that was taken from a reply before. It stays as it is, unless it has no markup.
func Recorded(source, cut string) Output {
	if !hasMarkup(source) {
		source = ""
	}
	return Output{Text: source, Cut: cut}
}

const reasoningTags = `(?:think|thinking|thought|reasoning|reflection|scratchpad)`

var (
	anyTag        = regexp.MustCompile(`<[a-zA-Z!/]`)
	firstTag      = regexp.MustCompile(`^\s*<([!?]|[a-zA-Z][\w-]*)`)
	documentStart = regexp.MustCompile(`(?i)<!doctype\s+html|<html[\s>]`)
	documentEnd   = regexp.MustCompile(`(?i)</html\s*>`)
	// mentioned matches the tags of a document when a sentence only talks about them.
	mentioned      = regexp.MustCompile("^(?i:<!doctype[^>]*>|<html[^>]*>)[ \t]*[`,.\"')\\pL]")
	reasoningStart = regexp.MustCompile(`(?i)^\s*<` + reasoningTags + `>`)
	reasoningEnd   = regexp.MustCompile(`(?i)</` + reasoningTags + `>`)
	// introduced matches a fragment that follows a sentence.
	introduced = regexp.MustCompile(`^[^<]*?(?:[.!:：。]\s*\n\s*|:[ \t]*)(<(?:div|main|section|article|table|form|ul|ol|h1|header|style|body|head)[\s>])`)
)

func locate(text string) Output {
	text, finished := afterReasoning(text)
	if !finished {
		return Output{Cut: stillReasoning}
	}
	if json.Valid([]byte(text)) {
		return locate(unwrap(text))
	}
	if startsWithMarkup(text) {
		return unfenced(text)
	}
	// A fence counts if it comes first. One that follows the start of a bare document is part of that.
	start := findDocument(text)
	if fence := opening.FindStringIndex(text); fence != nil && (start < 0 || fence[0] < start) {
		if found, ok := fromBlocks(text); ok && (start < 0 || isDocument(found.Text) || !documentEnd.MatchString(text[start:])) {
			return found
		}
	}
	if start >= 0 {
		return unfenced(text[start:])
	}
	if intro := introduced.FindStringSubmatchIndex(text); intro != nil {
		text = text[intro[2]:]
		if end := strings.LastIndex(text, ">\n"); end >= 0 && !anyTag.MatchString(text[end:]) && scan(text[:end+1]).balanced() {
			text = text[:end+2]
		}
	}
	return unfenced(text)
}

// unwrap returns the page that JSON holds, as a string or under "html". Tags anywhere else in it are
// only quoted, as when an error passes on a proxy's answer.
func unwrap(encoded string) string {
	var wrapper struct{ HTML string }
	if json.Unmarshal([]byte(encoded), &wrapper) != nil {
		_ = json.Unmarshal([]byte(encoded), &wrapper.HTML) // other JSON leaves it empty
	}
	return wrapper.HTML
}

// afterReasoning drops the model's thinking. Some servers leave out its opening tag.
func afterReasoning(text string) (rest string, finished bool) {
	for !startsWithMarkup(text) {
		end := reasoningEnd.FindStringIndex(text)
		opened := reasoningStart.MatchString(text)
		if end == nil {
			return text, !opened
		}
		// Within a script, or with no page after it, the tag is part of a page.
		if !opened && (!anyTag.MatchString(text[end[1]:]) || scan(text[:end[0]]).inRawText()) {
			break
		}
		text = strings.TrimLeft(text[end[1]:], " \t\r\n")
	}
	return text, true
}

// startsWithMarkup reports whether a text opens with HTML, and not with words or a model's own tag.
func startsWithMarkup(text string) bool {
	tag := firstTag.FindStringSubmatch(strings.TrimPrefix(text, "\uFEFF"))
	return tag != nil && (strings.ContainsAny(tag[1], "!?-") || atom.Lookup([]byte(strings.ToLower(tag[1]))) != 0)
}

// findDocument returns where the first document starts, or -1.
func findDocument(text string) int {
	for _, place := range documentStart.FindAllStringIndex(text, 100) {
		if !mentioned.MatchString(text[place[0]:]) {
			return place[0]
		}
	}
	return -1
}

func isDocument(source string) bool { return documentStart.MatchString(source) }

// unfenced takes a page that runs to the end of the text, or to words that follow its </html>.
func unfenced(text string) Output {
	if end := scan(text).endOfDocument; end > 0 {
		if after := strings.TrimSpace(text[end:]); after != "" && !startsWithMarkup(after) {
			return Output{Text: text[:end] + "\n", MovedOn: true}
		}
	}
	return Output{Text: text, Cut: cutOff(text, false)}
}

// fromBlocks takes the page from fenced blocks, if one holds HTML.
func fromBlocks(text string) (Output, bool) {
	blocks := splitBlocks(text)
	page, ok := choose(blocks)
	if !ok {
		return Output{}, false
	}
	found := Output{Cut: cutOff(page.content, page.closed)}
	if last := strings.TrimSpace(page.content); !page.closed && !strings.HasSuffix(last, ">") {
		found.Cut = cmp.Or(found.Cut, "the code block is never closed")
	}
	var cut string
	found.Text, cut = inlineFiles(page.content, blocks)
	found.Cut = cmp.Or(found.Cut, cut)
	found.MovedOn = found.Cut == "" && blocks[len(blocks)-1].closed
	return found, true
}

// choose prefers a document to a fragment, and a later version to an earlier one, unless it is so
// short that it can only be an aside.
func choose(blocks []block) (page block, ok bool) {
	for _, wanted := range []func(block) bool{func(b block) bool { return b.html && isDocument(b.content) }, func(b block) bool { return b.html }} {
		longest := 0
		for _, b := range blocks {
			if !wanted(b) {
				continue
			}
			longest = max(longest, len(b.content))
			if 2*len(b.content) >= longest {
				page, ok = b, true
			}
		}
		if ok {
			break
		}
	}
	return page, ok
}
