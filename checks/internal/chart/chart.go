// Package chart reads the charts of a page as a person does: from the marks that are drawn and the
// labels around them. It knows neither the data nor what a library was told.
package chart

import "github.com/uiproof/uiproof/capture"

// Chart is one plot, one list of bars that share a scale, or one progress bar.
type Chart struct {
	// Node is the index of the smallest element that holds its marks, or would hold them.
	Node int
	Box  capture.Rect
	// Titles say what it shows, the nearest first: the titles of its axes, its own, and the heading of its card.
	Titles []Label
	// Ticks are the labels of its axes of values.
	Ticks []Label
	// Categories are the labels of its other axis or of its rows, in order, whether or not they have marks.
	Categories []Label
	// Legend has the labels that stand beside a sample of colour.
	Legend []Label
	Series []Series
	// Empty completes "the chart …" if it is meant to have marks and a person sees none: "has no height".
	Empty string
	// Supposed is set if only its title can say that it is a chart at all.
	Supposed bool
	// Flat is set where bars are drawn and all are of no length, which is right only if all their values are zero.
	Flat bool
	// Unread says why it, or a part of it, could not be read.
	Unread string
}

// Series is the marks of one colour or one line. Marks whose colours only decorate, highlight or grade
// them are one series, and so are the slices of one pie.
type Series struct {
	Kind Kind
	// Name is what the legend, or a label at the end of a line, calls it. It may be empty.
	Name Label
	// Marks are in the order of reading. A category that has none in this series gets one of no size.
	Marks []Mark
	// Scales are the ways in which a mark's size can be read, the likeliest first. A plot with two axes of
	// values gives one for each. There is none if the page gives no scale.
	Scales []Scale
	// Stacked is set where its marks stand on those of another series, or those on its own.
	Stacked bool
}

// Kind is the shape of a series' marks.
type Kind int

// The kinds. An area is a Line, and so are a polygon of a radar and dots at one for each category. Slices are
// the parts of one whole: of a pie, of a ring, or of a single divided bar. A ring or a gauge that fills a
// track is Bars, and so are dots on stems.
const (
	Bars Kind = iota
	Line
	Slices
)

// Mark is one bar, point or slice.
type Mark struct {
	Box capture.Rect
	// Start and End are in pixels along the direction in which values grow, and for a slice or a ring along its
	// arc. A bar runs from its base to its tip, so End is the lesser for one that points backwards. A point of a line
	// has only an End, unless it is stacked on another: then that is its Start.
	Start, End float64
	// Place is its middle along the other axis, in pixels.
	Place float64
	// Category is what the page calls it: the label at its place on the axis, the name in its row, or for a slice
	// its label or its entry in the legend. It is empty where an axis leaves labels out.
	Category Label
	// Captions are the other texts that belong to it, the nearest first: on it, at its tip, and in its row or its
	// entry of the legend.
	Captions []Label
}

// Scale turns the pixels of a mark into values: a point at End stands for Zero + PerPixel × End.
type Scale struct {
	Zero, PerPixel float64
	// Ticks are the labels that it was read from. Values are as those write them, with "600K" as 600000 and
	// "40%" as 40. With no ticks, values are shares of a whole, from 0 to 1: of a track or of all the slices.
	Ticks []Label
	// Title is that of its axis. It may be empty.
	Title Label
	// Slack is how many pixels a right mark may be off, given how exactly the scale could be read.
	Slack float64
}

// Label is a readable text.
type Label struct {
	Text string
	// Nodes are the indexes of its text nodes.
	Nodes []int
	Box   capture.Rect
}
