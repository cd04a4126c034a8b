package derive

import "math"

// Target is a figure, or a mark of a chart, that a formula should come to.
type Target struct {
	// Ranges are the ways to read it. They have no sign.
	Ranges []Range
	// Bits is how unlikely it is that a number lies in one by chance.
	Bits float64
	// Sign is 1 or -1 if it says which way things went.
	Sign int
}

// Range is the numbers that would be shown as a figure is.
type Range struct {
	Low, High float64
	// Leeway is how far beyond it a result may lie that was worked out from rounded figures.
	Leeway float64
	// Measured is set if it is in the first unit of its kind of quantity.
	Measured bool
}

// middle is the number that stands for a range.
func (r Range) middle() float64 { return (r.Low + r.High) / 2 }

// Scale is what is known of how targets are scaled.
type Scale uint8

// A chart without an axis has marks that are Proportional to its values, or that are so from an unknown base: Linear.
const (
	AsShown Scale = iota
	Proportional
	Linear
)

// How far a number lies from a target.
const (
	inside = iota
	nearly
	outside
)

func (t *Target) distance(n float64, measured bool) int {
	n, distance := math.Abs(n), outside
	if !isSound(n) {
		return outside
	}
	for _, r := range t.Ranges {
		switch {
		case r.Measured != measured:
		case r.Low <= n && n <= r.High:
			return inside
		case r.Low-r.Leeway <= n && n <= r.High+r.Leeway:
			distance = nearly
		}
	}
	return distance
}
