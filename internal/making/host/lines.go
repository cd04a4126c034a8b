package host

import (
	"regexp"
	"strconv"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/results"
)

// Lines are the elements of a page that have a [LineAttribute], in the order of the document.
type Lines []struct {
	box  capture.Rect
	line int
}

// LinesOf reads them from a page.
func LinesOf(dom *capture.DOM) (lines Lines) {
	for i := range dom.Nodes {
		if line, err := strconv.Atoi(dom.Nodes[i].Attrs[LineAttribute]); err == nil {
			lines = append(lines, Lines{{dom.Nodes[i].Box, line}}...)
		}
	}
	return lines
}

// At returns the line of the smallest element around a place, or 0.
func (l Lines) At(place results.Box) (line int) {
	// A place is rounded outwards, and a line of text may be taller than its element.
	const slack = 3
	left, top := float64(place.X)+slack, float64(place.Y)+slack
	right, bottom := float64(place.X+place.Width)-slack, float64(place.Y+place.Height)-slack
	smallest := 0.0
	for _, element := range l {
		box := element.box
		across, down := box.X <= left && right <= box.Right(), box.Y <= top && bottom <= box.Bottom()
		if area := box.W * box.H; across && down && (line == 0 || area <= smallest) {
			line, smallest = element.line, area
		}
	}
	return line
}

var lineAttribute = regexp.MustCompile(` ` + LineAttribute + `="\d*"`)

// WithoutLines returns some of a page's HTML as the output wrote it.
func WithoutLines(markup string) string { return lineAttribute.ReplaceAllString(markup, "") }
