package chart

import (
	"math"
	"slices"

	"github.com/uiproof/uiproof/capture"
)

// seamWidth is the gap that may part the segments of one bar.
const seamWidth = 6.5

// lane is the place of one bar: its segments, and the track that they lie in.
type lane struct {
	across   span
	segments []*figure
	track    *figure
	// row is the element that holds the lane with its labels, or -1.
	row int
	// origin is where its values start, along the direction.
	origin float64
}

// figures returns the track and the segments. There is at least one.
func (l *lane) figures() []*figure {
	if l.track == nil {
		return l.segments
	}
	return append([]*figure{l.track}, l.segments...)
}

func (l *lane) node() int      { return l.figures()[0].node }
func (l *lane) place() float64 { return l.across.mid() }
func (l *lane) tracked() bool  { return l.track != nil }
func (l *lane) divided() bool  { return len(l.segments) > 1 }

func (l *lane) colour() colour {
	if len(l.segments) == 0 {
		return colour{}
	}
	return l.segments[0].colour
}

func (l *lane) box() capture.Rect { return boxOf(l.figures()) }

func boxOf(figures []*figure) (box capture.Rect) {
	for _, f := range figures {
		box = hull(box, f.box)
	}
	return box
}

// barSet is the lanes of one chart.
type barSet struct {
	direction
	lanes []*lane
	// based is set if the bars start from one line or from the starts of their tracks, and do not float.
	based bool
	// mirrored is set if they all run back from that line.
	mirrored bool
	// stated is set for boxes whose lengths the markup states one by one, and empty says why none can be seen.
	stated bool
	empty  string
}

func (b *barSet) segments() (all []*figure) {
	for _, l := range b.lanes {
		all = append(all, l.segments...)
	}
	return all
}

func (b *barSet) figures() (all []*figure) {
	for _, l := range b.lanes {
		all = append(all, l.figures()...)
	}
	return all
}

// reach is the stretch that a lane's segments take.
func (b *barSet) reach(l *lane) span {
	if len(l.segments) == 0 {
		return span{l.origin, l.origin}
	}
	return b.along(boxOf(l.segments))
}

func (b *barSet) tracked() bool { return len(b.lanes) > 0 && every(b.lanes, (*lane).tracked) }

// varied reports whether the segments differ in length.
func (b *barSet) varied() bool {
	return spread(collect(b.segments(), func(f *figure) float64 { return b.along(f.box).size() })) > 2*snap
}

// findBase looks for the line that the bars start from, and gives each lane its origin.
func (b *barSet) findBase() {
	type edge struct {
		at   float64
		lane *lane
		high bool
	}
	var edges []edge
	for _, l := range b.lanes {
		l.origin = 0
		if b.tracked() {
			l.origin = b.along(l.track.box).low
		}
		for _, f := range l.segments {
			along := b.along(f.box)
			edges = append(edges, edge{along.low - l.origin, l, false}, edge{along.high - l.origin, l, true})
		}
	}
	filled := count(b.lanes, func(l *lane) bool { return len(l.segments) > 0 })
	lanesAt := func(same []edge) int { return len(groups(same, func(e edge) *lane { return e.lane })) }
	best := least(clusters(edges, onBase, func(e edge) float64 { return e.at }), func(same []edge) float64 { return -float64(lanesAt(same)) })
	b.based = lanesAt(best) >= int(math.Ceil(baseShare*float64(filled)))
	if b.tracked() && filled == 1 { // one bar has no other to agree with
		l := b.lanes[slices.IndexFunc(b.lanes, func(l *lane) bool { return len(l.segments) > 0 })]
		room, reach := b.along(l.track.box), b.reach(l)
		b.based = reach.low-room.low <= seamWidth || room.high-reach.high <= snap
		if reach.low-room.low > seamWidth {
			best = []edge{{at: room.size()}}
		}
	}
	base := median(collect(best, func(e edge) float64 { return e.at }))
	if !b.based && !b.tracked() {
		base = b.along(boxOf(b.segments())).low
	} else if !b.based {
		base = 0
	}
	b.mirrored = b.based && len(edges) > 0 && every(edges, func(e edge) bool { return e.at <= base+onBase }) && (b.varied() || base > seamWidth && b.tracked())
	for _, l := range b.lanes {
		l.origin += base
	}
}

// onBase is how far apart bars may start that stand on one line, since some leave room for the line itself.
const onBase = 1.75

// baseShare is the share of the bars that must start from one line. A waterfall's totals are fewer.
const baseShare = 0.75

// lanesOf sorts boxes into lanes by their places.
func lanesOf(boxes []*figure, d direction) []*lane {
	same := clusters(boxes, snap, func(f *figure) float64 { return d.across(f.box).mid() })
	return collect(same, func(segments []*figure) *lane {
		return &lane{across: d.across(boxOf(segments)), segments: segments, row: -1}
	})
}

// joined reports whether a lane's segments touch or overlap, so that they are one bar.
func (d direction) joined(segments []*figure) bool {
	spans := sortedBy(collect(segments, func(f *figure) span { return d.along(f.box) }), func(s span) float64 { return s.low })
	for i := 1; i < len(spans); i++ {
		if spans[i].gap(spans[i-1]) > seamWidth {
			return false
		}
		spans[i] = spans[i].join(spans[i-1])
	}
	return true
}

// findTracks takes a box for a track where each lane has one of the same extent and colour behind its bar.
func (b *barSet) findTracks() {
	backs := collect(b.lanes, func(l *lane) *figure {
		return least(l.segments, func(f *figure) float64 { return -math.Round(b.along(f.box).size()) })
	})
	filled := false
	for i, l := range b.lanes {
		back := b.along(backs[i].box)
		holdsAll := every(l.segments, func(f *figure) bool { return back.holds(b.along(f.box)) })
		alike := back.matches(b.along(backs[0].box)) && (backs[i].colour.muted() || backs[i].colour == backs[0].colour)
		if !holdsAll || !alike {
			return
		}
		filled = filled || l.divided()
	}
	if !filled && !every(backs, func(f *figure) bool { return f.colour.muted() && b.across(f.box).size() <= swatchHeight }) {
		return
	}
	for i, l := range b.lanes {
		l.track, l.segments = backs[i], slices.DeleteFunc(l.segments, func(f *figure) bool { return f == backs[i] })
	}
}
