package scene

import (
	"math"
	"slices"
	"strings"
)

// colour has sRGB channels from 0 to 1. That of a picture, or one that could not be read, is not known.
type colour struct {
	r, g, b, a float64
	known      bool
}

var (
	white       = colour{1, 1, 1, 1, true}
	darkCanvas  = colour{0.07, 0.07, 0.07, 1, true}
	transparent = colour{known: true}
	anyColour   = colour{a: 1}
)

func (s *Scene) colour(text string) colour {
	c, ok := s.colours[text]
	if !ok {
		c = parseColour(text)
		s.colours[text] = c
	}
	return c
}

// shades returns what a colour may paint. One that could not be read may also be see-through, so it
// is never said to hide anything.
func (s *Scene) shades(text string) []colour {
	c := s.colour(text)
	if c.known {
		return []colour{c}
	}
	return []colour{c, transparent}
}

// BackgroundAlpha is how opaque an element's background colour is, from 0 to 1.
func (s *Scene) BackgroundAlpha(i int) float64 { return s.colour(s.Nodes[i].Style.BackgroundColor).a }

// UnreadColour is a computed colour that could not be read, and the first element that is drawn with it.
type UnreadColour struct {
	Value string
	Node  int
}

// UnreadColours lists the colours for which it is not known whether text in or on them can be seen.
func (s *Scene) UnreadColours() (unread []UnreadColour) {
	listed := map[string]bool{}
	for i := range s.Nodes {
		if s.Nodes[i].Tag == "" || s.Hidden(i) != "" {
			continue
		}
		for _, value := range s.coloursOf(i) {
			if !listed[value] && !s.colour(value).known {
				unread = append(unread, UnreadColour{value, i})
			}
			listed[value] = true
		}
	}
	return unread
}

func (s *Scene) coloursOf(i int) []string {
	style := s.Nodes[i].Style
	values := append([]string{style.Color, style.BackgroundColor}, colourStops(style.BackgroundImage)...)
	if s.InSVG(i) {
		values = append(values, style.Fill, style.Stroke)
	}
	// A drawing may take its paint from another element. That is a picture, not a colour.
	return slices.DeleteFunc(values, func(value string) bool {
		return strings.HasPrefix(value, "url(") || strings.HasPrefix(value, "context-")
	})
}

func (c colour) faded(opacity float64) colour {
	c.a *= opacity
	return c
}

// over paints c on an opaque colour.
func (c colour) over(below colour) colour {
	mix := func(top, bottom float64) float64 { return top*c.a + bottom*(1-c.a) }
	return colour{mix(c.r, below.r), mix(c.g, below.g), mix(c.b, below.b), 1, c.known && (below.known || c.a > 0.95)}
}

// distance is the largest difference of a channel. Unlike a contrast ratio, it sees hue.
func (c colour) distance(o colour) float64 {
	return max(math.Abs(c.r-o.r), math.Abs(c.g-o.g), math.Abs(c.b-o.b))
}

// RGBA reads a computed colour as sRGB channels and an alpha, each from 0 to 1.
func (s *Scene) RGBA(text string) (channels [4]float64, known bool) {
	c := s.colour(text)
	return [4]float64{c.r, c.g, c.b, c.a}, c.known
}

// Opacity is that of a node, times those of its ancestors.
func (s *Scene) Opacity(i int) float64 { return s.facts[i].opacity }
