package chart

import (
	"math"
	"regexp"
	"strings"

	"github.com/lucasb-eyer/go-colorful"
)

const (
	// faintest is the least opacity that can be seen.
	faintest = 0.03
	// sameShade is how far a channel of two colours may differ for a person to take them for one.
	sameShade = 0.05
	// greyChroma is how far the channels of a grey lie apart at most. Greys of a theme are tinted.
	greyChroma = 0.16
	// paleAlpha and paleLight are the opacity below which, and the lightness above which, a colour is only a tint.
	paleAlpha, paleLight = 0.35, 0.78
)

// colour has channels from 0 to 1. One that could not be read has a name instead, and equals only itself.
type colour struct {
	r, g, b, alpha float64
	name           string
}

func (c colour) visible() bool { return c.alpha >= faintest }

func (c colour) faded(opacity float64) colour {
	c.alpha *= opacity
	return c
}

// differs is the largest difference of a channel, whatever the opacity.
func (c colour) differs(o colour) float64 {
	if c.name != o.name || !c.visible() || !o.visible() {
		return 1
	}
	return max(math.Abs(c.r-o.r), math.Abs(c.g-o.g), math.Abs(c.b-o.b))
}

func (c colour) grey() bool {
	return c.name == "" && max(c.r, c.g, c.b)-min(c.r, c.g, c.b) <= greyChroma
}

// muted reports whether a colour is one that tracks have.
func (c colour) muted() bool {
	return c.grey() || c.alpha < paleAlpha || min(c.r, c.g, c.b) > paleLight
}

// colour reads a computed colour, or one in hexadecimal digits as a canvas has them.
func (p *page) colour(text string) colour {
	if strings.HasPrefix(text, "#") {
		if c, err := colorful.Hex(text); err == nil {
			return colour{r: c.R, g: c.G, b: c.B, alpha: 1}
		}
	}
	if c, known := p.RGBA(text); known {
		return colour{r: c[0], g: c[1], b: c[2], alpha: c[3]}
	}
	return colour{alpha: 1, name: "?" + text}
}

func mostOpaque(colours []colour) colour {
	return least(colours, func(c colour) float64 { return -c.alpha })
}

var stopColour = regexp.MustCompile(`stop-color:\s*([^;]+)`)

// svgPaint reads a fill or a stroke. The first stop of a gradient stands for all of it.
func (p *page) svgPaint(text string) colour {
	reference, found := strings.CutPrefix(text, `url("#`)
	if !found {
		return p.colour(text)
	}
	id, _, _ := strings.Cut(reference, `"`)
	server := p.ByID(id)
	for i := server + 1; server >= 0 && i < p.End(server); i++ {
		if stop := &p.Nodes[i]; stop.Tag == "stop" {
			if styled := stopColour.FindStringSubmatch(stop.Attrs["style"]); styled != nil {
				return p.opaque(styled[1])
			}
			return p.opaque(stop.Attrs["stop-color"])
		}
	}
	return p.colour(text)
}

func (p *page) opaque(text string) colour {
	c := p.colour(strings.TrimSpace(text))
	c.alpha = 1
	return c
}
