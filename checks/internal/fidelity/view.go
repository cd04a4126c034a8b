package fidelity

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/checks/internal/account"
	"github.com/uiproof/uiproof/internal/base/scene"
	"github.com/uiproof/uiproof/results"
)

const unseenRule = "fidelity/unseen"

// view is one page, as package account is given it.
type view struct {
	*Matcher
	root   *part
	locale string
	// readable is what a person can read. Written is all the page's text, and unread its account, once they are needed.
	readable, written *search
	unread            *account.Report
}

func (v *view) audit(s *search, options account.Options) *account.Report {
	options.Strict = v.demanded != nil
	return v.shown.Audit(s.forAccount(v.locale), options)
}

// ifAllWereRead returns the account that the page would get if all its text could be read.
func (v *view) ifAllWereRead() *account.Report {
	if v.unread == nil {
		v.written = newSearch(v.whole, flatten(v.root, true), v.locale)
		v.unread = v.audit(v.written, account.Options{})
	}
	return v.unread
}

func (v *view) findings(report *account.Report) (findings []Finding) {
	for _, found := range report.Findings {
		var places []stretch
		for _, at := range found.Places {
			places = append(places, stretch{at.From, at.To})
		}
		f := v.readable.finding(found.Rule, found.Message, places...)
		if found.Absent {
			if at, ok := v.ifAllWereRead().Shown[found.Path]; ok && at.To > at.From {
				place := stretch{at.From, at.To}
				if sight := v.written.sight(place); sight.Cause != scene.Readable {
					f = v.written.finding(unseenRule, fmt.Sprintf("%s is in the page, but it is %s", show(found.Value), sight.Why), place)
				}
			}
		}
		f.Path, f.Value, f.Fix, f.Lost = found.Path, found.Value, found.Fix, found.Value != ""
		findings = append(findings, f)
	}
	return findings
}

// stillWrong returns the values that a page has wrong as it loads, and that the account of all its states
// neither shows nor finds wrong. What a control adds can blur the pattern of the rows, but rights no value.
func (v *view) stillWrong(whole *account.Report) []Finding {
	loaded := v.audit(v.readable, account.Options{})
	loaded.Findings = slices.DeleteFunc(loaded.Findings, func(f account.Finding) bool {
		_, shown := whole.Shown[f.Path]
		return f.Value == "" || shown || slices.ContainsFunc(whole.Findings, func(other account.Finding) bool { return other.Path == f.Path })
	})
	return v.findings(loaded)
}

// foldedWeight makes a state worth keeping that brings a value to light, even if it then proves wrong.
const foldedWeight = 2

// folded counts what the page holds behind a control: records that are not drawn, and values in closed
// <details>. The page has chosen to show those, so they are to be checked.
func (v *view) folded(visible *account.Report) int {
	if v.demanded != nil || !v.root.hidesText() {
		return 0
	}
	records := func(coverage []results.Coverage) (n int) {
		for _, c := range coverage {
			n += c.ShownRecords
		}
		return n
	}
	all := v.ifAllWereRead()
	folded := max(records(all.Coverage)-records(visible.Coverage), 0)
	for path, at := range all.Shown {
		if _, shown := visible.Shown[path]; !shown && at.To > at.From {
			first := v.written.piecesOf(stretch{at.From, at.To})[0]
			inDetails := first.Closest(first.index, func(i int) bool { return first.Nodes[i].Tag == "details" }) >= 0
			folded += count(inDetails && v.written.sight(stretch{at.From, at.To}).Cause == scene.Undrawn)
		}
	}
	return foldedWeight * folded
}

func (p *part) hidesText() bool {
	if tag := p.node().Tag; tag == "head" || tag == "script" || tag == "style" || tag == "noscript" {
		return false
	}
	return p.text != nil && slices.ContainsFunc(p.text.Spans, func(span scene.Span) bool { return span.Cause == scene.Undrawn }) ||
		slices.ContainsFunc(p.children, (*part).hidesText)
}

func (s *search) forAccount(locale string) *account.Page {
	page := &account.Page{Language: locale, Tokens: s.tokens, Readings: s.readings, CellOf: s.cellOf,
		Blocks: make([]account.Block, len(s.blocks)), Runs: make([]*account.Run, len(s.tokens)),
		Quote: func(at account.Span) string { return s.quote(stretch{at.From, at.To}) },
		Box:   func(at account.Span) capture.Rect { return s.box(stretch{at.From, at.To}) }}
	for i, b := range s.blocks {
		page.Blocks[i] = account.Block{Span: account.Span{From: b.from, To: b.to}, Parent: b.parent, Children: b.children, Tag: b.tag, Shape: b.shape}
		if node := b.node(); b.tag != "" {
			page.Blocks[i].Class, page.Blocks[i].Frame = node.Attrs["class"], node.Box
			page.Blocks[i].Grid = node.Style != nil && strings.HasSuffix(node.Style.Display, "grid")
		}
		if b.parent >= 0 {
			page.Blocks[i].Step = s.step(i)
		}
	}
	next, run := 0, &account.Run{}
	for t, token := range s.tokens {
		for ; next < len(s.pieces) && s.pieces[next].start <= token.Start; next++ {
			piece := s.pieces[next]
			element := piece.parent.node()
			run = &account.Run{Node: piece.node().ID, Look: element.Tag + "." + element.Attrs["class"], Target: piece.target,
				Aside: piece.choice || element.Tag == "::marker", Control: piece.inControl(), Cut: piece.isCut()}
		}
		page.Runs[t] = run
	}
	return page
}

// isCut reports whether a piece starts in the middle of a word or a number.
func (p piece) isCut() bool {
	before, _ := utf8.DecodeLastRuneInString(p.text.Content[:min(p.offset, len(p.text.Content))])
	return p.offset > 0 && !unicode.IsSpace(before)
}

func (p piece) inControl() bool {
	return p.Closest(p.index, func(i int) bool { return p.Nodes[i].Tag != "" && p.IsControl(i) }) >= 0
}
