package scene

import (
	"math"
	"regexp"
	"strings"

	"github.com/mazznoer/csscolorparser"
)

// colour has channels from 0 to 1. One that could not be read is not known.
type colour struct {
	r, g, b, a float64
	known      bool
}

var (
	white      = colour{1, 1, 1, 1, true}
	darkCanvas = colour{0.07, 0.07, 0.07, 1, true}
	colourCall = regexp.MustCompile(`(?:rgba?|oklch|oklab|lab|lch|color)\([^()]*\)`)
)

func (s *Scene) colour(text string) colour {
	c, ok := s.colours[text]
	if !ok {
		c = parseColour(text)
		s.colours[text] = c
	}
	return c
}

func parseColour(text string) colour {
	if text == "none" {
		return colour{known: true}
	}
	if parts := arguments(strings.ReplaceAll(text, "/", " "), "color("); len(parts) >= 4 {
		parts = append(parts, "1")
		return colour{number(parts[1], 0), number(parts[2], 0), number(parts[3], 0), number(parts[4], 1), parts[0] == "srgb" || parts[0] == "display-p3"}
	}
	parsed, err := csscolorparser.Parse(text)
	if err != nil {
		return colour{a: 1}
	}
	parsed = parsed.Clamp()
	return colour{parsed.R, parsed.G, parsed.B, parsed.A, true}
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
