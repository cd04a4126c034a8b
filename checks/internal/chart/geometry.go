package chart

import (
	"math"

	"github.com/uiproof/uiproof/capture"
)

const (
	fullTurn = 2 * math.Pi
	// hair is the distance, in pixels, below which two points of one path are the same.
	hair = 0.05
	// snap is how far rounding to whole pixels can set two edges apart that are meant to meet.
	snap = 1.05
)

type point struct{ x, y float64 }

func (p point) plus(o point) point       { return point{p.x + o.x, p.y + o.y} }
func (p point) minus(o point) point      { return point{p.x - o.x, p.y - o.y} }
func (p point) times(k float64) point    { return point{p.x * k, p.y * k} }
func (p point) distance(o point) float64 { return math.Hypot(p.x-o.x, p.y-o.y) }

// bearing is the angle at which p is seen from a centre, clockwise from the top.
func (p point) bearing(centre point) float64 { return turn(math.Atan2(p.x-centre.x, centre.y-p.y)) }

// toward returns the point at a bearing and a distance from p.
func (p point) toward(bearing, distance float64) point {
	sin, cos := math.Sincos(bearing)
	return point{p.x + distance*sin, p.y - distance*cos}
}

// turn brings an angle into the first full turn.
func turn(angle float64) float64 { return angle - fullTurn*math.Floor(angle/fullTurn) }

func radians(degrees float64) float64 { return degrees / 360 * fullTurn }

func near(a, b, tolerance float64) bool { return math.Abs(a-b) <= tolerance }

func finite(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }

func middle(r capture.Rect) point {
	x, y := r.Center()
	return point{x, y}
}

func bounds(points []point) capture.Rect {
	if len(points) == 0 {
		return capture.Rect{}
	}
	low, high := points[0], points[0]
	for _, p := range points {
		low, high = point{min(low.x, p.x), min(low.y, p.y)}, point{max(high.x, p.x), max(high.y, p.y)}
	}
	return capture.Rect{X: low.x, Y: low.y, W: high.x - low.x, H: high.y - low.y}
}

// hull is the rectangle around a and b. Unlike a union, it counts one that has no area. Only the zero value is left out.
func hull(a, b capture.Rect) capture.Rect {
	if a == (capture.Rect{}) {
		return b
	}
	return bounds([]point{{a.X, a.Y}, {a.Right(), a.Bottom()}, {b.X, b.Y}, {b.Right(), b.Bottom()}})
}

func grown(r capture.Rect, by float64) capture.Rect {
	return capture.Rect{X: r.X - by, Y: r.Y - by, W: r.W + 2*by, H: r.H + 2*by}
}

func around(p point, radius float64) capture.Rect { return grown(capture.Rect{X: p.x, Y: p.y}, radius) }

// apart is the distance between the nearest points of two rectangles.
func apart(a, b capture.Rect) float64 { return math.Hypot(xs(a).gap(xs(b)), ys(a).gap(ys(b))) }

func encloses(outer, inner capture.Rect) bool {
	return xs(outer).holds(xs(inner)) && ys(outer).holds(ys(inner))
}

func coincide(a, b capture.Rect) bool { return xs(a).matches(xs(b)) && ys(a).matches(ys(b)) }

// span is a stretch of one axis.
type span struct{ low, high float64 }

func xs(r capture.Rect) span { return span{r.X, r.Right()} }
func ys(r capture.Rect) span { return span{r.Y, r.Bottom()} }

func (s span) size() float64       { return s.high - s.low }
func (s span) mid() float64        { return (s.low + s.high) / 2 }
func (s span) has(v float64) bool  { return v >= s.low && v <= s.high }
func (s span) gap(o span) float64  { return max(s.low-o.high, o.low-s.high, 0) }
func (s span) join(o span) span    { return span{min(s.low, o.low), max(s.high, o.high)} }
func (s span) holds(o span) bool   { return o.low >= s.low-snap && o.high <= s.high+snap }
func (s span) matches(o span) bool { return near(s.low, o.low, snap) && near(s.high, o.high, snap) }
func (s span) shared(o span) float64 {
	return max(min(s.high, o.high)-max(s.low, o.low), 0)
}

// direction is the way in which a plot's values grow. It lets one piece of code read columns and rows.
type direction int

const (
	upward direction = iota
	rightward
)

var directions = [...]direction{upward, rightward}

func (d direction) other() direction { return rightward - d }

// along is the stretch that a box takes in the direction of the values. Upward it is the negative of y.
func (d direction) along(r capture.Rect) span {
	if d == upward {
		return span{-r.Bottom(), -r.Y}
	}
	return xs(r)
}

// across is the stretch that a box takes on the axis of the categories.
func (d direction) across(r capture.Rect) span {
	if d == upward {
		return xs(r)
	}
	return ys(r)
}

func (d direction) rect(along, across span) capture.Rect {
	if d == upward {
		return capture.Rect{X: across.low, Y: -along.high, W: across.size(), H: along.size()}
	}
	return capture.Rect{X: along.low, Y: across.low, W: along.size(), H: across.size()}
}

// matrix has the cells of CSS's matrix().
type matrix [6]float64

var identity = matrix{1, 0, 0, 1, 0, 0}

func scaling(x, y float64) matrix { return matrix{x, 0, 0, y, 0, 0} }

func rotation(angle float64) matrix {
	sin, cos := math.Sincos(angle)
	return matrix{cos, sin, -sin, cos, 0, 0}
}

func (m matrix) apply(p point) point {
	return point{m[0]*p.x + m[2]*p.y + m[4], m[1]*p.x + m[3]*p.y + m[5]}
}

// times returns the matrix that applies o, and then m.
func (m matrix) times(o matrix) matrix {
	origin := m.apply(point{o[4], o[5]})
	return matrix{m[0]*o[0] + m[2]*o[1], m[1]*o[0] + m[3]*o[1], m[0]*o[2] + m[2]*o[3], m[1]*o[2] + m[3]*o[3], origin.x, origin.y}
}

func (m matrix) determinant() float64 { return m[0]*m[3] - m[1]*m[2] }
func (m matrix) scale() float64       { return math.Sqrt(math.Abs(m.determinant())) }
func (m matrix) angle() float64       { return math.Atan2(m[1], m[0]) }
