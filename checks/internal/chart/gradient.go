package chart

import (
	"regexp"
	"strings"

	"github.com/uiproof/uiproof/capture"
)

// background is what a style paints behind an element.
type background struct {
	colour colour
	// bands are set for a gradient whose colours change at once, as those of a pie or a bar do.
	bands []band
	conic bool
	// start is the bearing at which a conic gradient begins.
	start float64
}

// band is a stretch of one colour, in shares of its gradient.
type band struct {
	span
	colour colour
}

var (
	gradientStop = regexp.MustCompile(`((?:rgba?|color|(?:ok)?l(?:ab|ch))\([^()]*\))(?: (-?[\d.e+-]+)(%|deg|px))?`)
	conicStart   = regexp.MustCompile(`conic-gradient\(from (-?[\d.]+)deg`)
)

// background is cached, since most elements share their style with many others.
func (p *page) background(style *capture.Style) *background {
	if known := p.backgrounds[style]; known != nil {
		return known
	}
	b := &background{colour: p.colour(style.BackgroundColor)}
	p.backgrounds[style] = b
	image := style.BackgroundImage
	if strings.Contains(style.BackgroundClip, "text") || strings.Contains(image, "url(") {
		b.colour = colour{}
		return b
	}
	if !strings.Contains(image, "gradient(") {
		return b
	}
	if at := strings.Index(image, "conic-gradient("); at >= 0 && !strings.Contains(image, "repeating-") {
		image, b.conic = image[at:], true
		if start := conicStart.FindStringSubmatch(image); start != nil {
			b.start = radians(leadingNumber(start[1]))
		}
	}
	stops := gradientStop.FindAllStringSubmatch(image, -1)
	if strongest := mostOpaque(collect(stops, func(stop []string) colour { return p.colour(stop[1]) })); strongest.alpha > b.colour.alpha {
		b.colour = strongest
	}
	sideways := strings.HasPrefix(image, "linear-gradient(90deg") || strings.HasPrefix(image, "linear-gradient(to right,")
	if b.conic || sideways {
		b.bands = p.bands(stops)
	}
	return b
}

// blendShare is the most of a gradient over which two bands may blend.
const blendShare = 0.011

// bands returns none for a gradient that blends.
func (p *page) bands(stops [][]string) (bands []band) {
	at := 0.0
	for i, stop := range stops {
		switch {
		case stop[3] == "%":
			at = max(at, leadingNumber(stop[2])/100)
		case stop[3] == "deg":
			at = max(at, radians(leadingNumber(stop[2]))/fullTurn)
		case i == len(stops)-1 && stop[3] == "":
			at = 1
		}
		at = min(at, 1)
		shade := p.colour(stop[1])
		switch {
		case i == 0:
			bands = []band{{span{0, at}, shade}}
		case shade == last(bands).colour:
			bands[len(bands)-1].high = at
		case at-last(bands).high > blendShare:
			return nil
		default:
			bands = append(bands, band{span{at, at}, shade})
		}
	}
	if len(bands) < 2 {
		return nil
	}
	bands[len(bands)-1].high = 1
	return bands
}
