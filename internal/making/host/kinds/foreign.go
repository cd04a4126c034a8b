package kinds

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/uiproof/uiproof/internal/making/reply"
)

var (
	opensWithMarkup = regexp.MustCompile(`^\s*<[!?a-zA-Z]`)
	wholeDocument   = regexp.MustCompile(`(?is)<!doctype\s+html|<html[\s>].*<script[\s>]`)
)

// signs tell the output of each host. All of a host's patterns must match.
var signs = []struct {
	host, what string
	patterns   []*regexp.Regexp
}{
	{"a2ui", "a stream of A2UI messages", compile(`"(?:createSurface|updateComponents|surfaceUpdate|beginRendering)"\s*:\s*\{`)},
	{"json-render", "a json-render spec", compile(`"path"\s*:\s*"/(?:root"|elements/)`, `"op"\s*:`)},
	{"json-render", "a json-render spec", compile(`"root"\s*:\s*"`, `"elements"\s*:\s*\{`, `"props"\s*:`)},
	{"react", "a React component", compile(`(?m)^(?:export\s+(?:default|function|const)\s|import\s.*\sfrom\s+["']react["'])`, `</[\w.]*>|/>`)},
}

func compile(patterns ...string) (compiled []*regexp.Regexp) {
	for _, pattern := range patterns {
		compiled = append(compiled, regexp.MustCompile(pattern))
	}
	return compiled
}

// Foreign says which host to set for a reply that is plainly not HTML. It returns "" for any other.
func Foreign(text string) (advice string) {
	if opensWithMarkup.MatchString(text) && reply.HTML(text).Text == text {
		return ""
	}
	reply.Find(text, func(parts reply.Parts) reply.Output {
		advice = foreign(parts)
		return reply.Output{}
	})
	return advice
}

func foreign(parts reply.Parts) string {
	hasHTML := slices.ContainsFunc(parts.Blocks, func(b reply.Block) bool { return b.Language == "html" })
	if hasHTML || opensWithMarkup.MatchString(parts.Text) || wholeDocument.MatchString(parts.Text) {
		return ""
	}
	// Code that a page only shows or runs is part of that page.
	page := reply.HTML(parts.Text).Text
	for _, sign := range signs {
		if opensWithMarkup.MatchString(page) && sign.patterns[0].MatchString(page) {
			continue
		}
		if !slices.ContainsFunc(sign.patterns, func(p *regexp.Regexp) bool { return !p.MatchString(parts.Text) }) {
			return fmt.Sprintf("the output is %s, not HTML; to show it as that, set host = %q or give --host %[2]s", sign.what, sign.host)
		}
	}
	return ""
}
