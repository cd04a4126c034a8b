package layout

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/internal/base/scene"
	"github.com/uiproof/uiproof/results"
)

var squeezedRule = Rule{
	Rule: results.Rule{ID: "layout/squeezed", Level: results.Warn,
		Doc: "On a phone, the main content is left a sliver of the screen, or sentences stand in columns that hold a word or two on a line.",
		Fix: "Stack the columns on narrow screens, or put the sidebar behind a button.",
		Ask: "Stack columns on narrow screens."},
	Find: findSqueezed,
}

// widestPhone is in pixels. On wider screens a narrow column is a choice.
const widestPhone = 500

// findSqueezed reports a phone's page whose main content is left a sliver of the screen, or else
// sentences in columns so narrow that a line holds a word or two.
func findSqueezed(s *scene.Scene) []Fault {
	if s.Viewport.W > widestPhone {
		return nil
	}
	if region := squeezedRegion(s); region >= 0 {
		box := shown(s, region)
		return []Fault{{region, fmt.Sprintf("the main content is squeezed into %.0f px of the %.0f px viewport", box.W, s.Viewport.W), []capture.Rect{box}}}
	}
	var found alike
	for _, p := range passages(s) {
		width := max(s.ContentBox(p.block).W, 0)
		if p.squeezed(s, width) {
			found.add(s, Fault{p.block, fmt.Sprintf("%s is squeezed into %d lines, in a column %.0f px wide", scene.Quote(s.Words(p.block)), p.wraps+1, width),
				[]capture.Rect{s.Nodes[p.block].Box}})
		}
	}
	return found.faults()
}

// squeezedRegion returns the outermost element that holds the page's main content in about half of
// the screen or less, where that content does not fit, or -1.
func squeezedRegion(s *scene.Scene) int {
	letters := contentBefore(s)
	total := letters[len(s.Nodes)]
	for i := range s.Nodes {
		node := &s.Nodes[i]
		if node.Tag == "" || s.Hidden(i) != "" || !isBlock(s, i) {
			continue
		}
		held, box := letters[s.End(i)]-letters[i], shown(s, i)
		isMain := hasRole(s, i, "main", "main") && held > 0 || held >= 120 && 4*held >= 3*total
		narrow := box.W < 200 && box.W < 0.52*s.Viewport.W && box.H >= 100
		if isMain && narrow && node.Style.Display != "table-cell" && lacksRoom(s, i) && !offCanvas(s, i) {
			return i
		}
	}
	return -1
}

// contentBefore counts the letters before each node, and last those of the page. Menus are not content.
func contentBefore(s *scene.Scene) []int {
	letters, menuEnd := make([]int, len(s.Nodes)+1), 0
	for i := range s.Nodes {
		if isNavigation(s, i) || hasRole(s, i, "aside", "complementary") || s.IsControl(i) {
			menuEnd = max(menuEnd, s.End(i))
		}
		letters[i+1] = letters[i]
		if i >= menuEnd && len(s.Nodes[i].Lines) > 0 && s.Hidden(i) == "" {
			letters[i+1] += utf8.RuneCountInString(plain(s.Nodes[i].Text))
		}
	}
	return letters
}

// lacksRoom reports whether text in a region wraps or reaches past its sides.
func lacksRoom(s *scene.Scene, region int) bool {
	box := shown(s, region)
	for i := region; i < s.End(region); i++ {
		node := &s.Nodes[i]
		if len(node.Lines) == 0 || s.Hidden(i) != "" || node.Style.WritingMode != "horizontal-tb" {
			continue
		}
		if wraps(node) > 0 || node.Box.Right() > box.Right()+2 || node.Box.X < box.X-2 {
			return true
		}
	}
	return false
}

// passage is the running text of one block.
type passage struct {
	block int
	// wraps counts the line breaks that the browser made.
	wraps int
}

func passages(s *scene.Scene) (all []*passage) {
	byBlock := map[int]*passage{}
	for i := range s.Nodes {
		node := &s.Nodes[i]
		if len(node.Lines) < 2 || !readableAnywhere(s.Text(i)) || node.Style.WritingMode != "horizontal-tb" || setAside(s, i) {
			continue
		}
		block := max(s.Closest(node.Parent, func(j int) bool { return isBlock(s, j) }), 0)
		if byBlock[block] == nil {
			byBlock[block] = &passage{block: block}
			all = append(all, byBlock[block])
		}
		byBlock[block].wraps += wraps(node)
	}
	return all
}

// squeezed is stricter the more room there is: five lines at a width of seven letters' heights are
// hard to read, and so are four at half of that. A table's cells are expected to be tight.
func (p *passage) squeezed(s *scene.Scene, width float64) bool {
	ems, lines := width/s.FontSize(p.block), p.wraps+1
	if width > s.Viewport.W/3 || ems >= 7 {
		return false
	}
	needed := 5
	if ems < 3.5 {
		needed = 4
	}
	if s.Closest(p.block, func(i int) bool { return s.Nodes[i].Tag == "td" || s.Nodes[i].Tag == "th" }) >= 0 {
		needed += 2
	}
	return lines >= needed
}

// wraps counts the line breaks in a text node that are not in its source.
func wraps(node *capture.Node) (count int) {
	for i := 1; i < len(node.Lines); i++ {
		previous, next := node.Lines[i-1], node.Lines[i]
		between := node.Text[min(previous.Start, next.Start):next.Start]
		written := node.Style.WhiteSpace != "collapse" && strings.Contains(between, "\n")
		if next.Box.Y > previous.Box.Y+previous.Box.H/3 && !written {
			count++
		}
	}
	return count
}

func isBlock(s *scene.Scene, i int) bool {
	style := s.Nodes[i].Style
	return style != nil && style.Display != "inline" && style.Display != "contents"
}
