package trend

import (
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/uiproof/uiproof/internal/base/plain"
	"github.com/uiproof/uiproof/internal/base/words"
	"github.com/uiproof/uiproof/internal/records/aggregate"
	"github.com/uiproof/uiproof/results"
)

//go:embed trend.html
var pageText string

var page = template.Must(template.New("").Parse(pageText))

const (
	// maxCauses is the number of causes that are plotted, and colours the number that the page has for lines.
	maxCauses = 5
	colours   = 6
	// maxNames is the most results that an axis names.
	maxNames = 4
)

// plot has its places in percent of its area, from the top left.
type plot struct {
	Title string
	// Ticks are on the vertical axis, and Names on the horizontal one.
	Ticks, Names []label
	Lines        []*line
}

type label struct {
	At   float64
	Text string
}

type line struct {
	Name   string
	Colour int
	Dots   []dot
}

// dot has its values in Y, Low and High until its plot is scaled.
type dot struct {
	X, Y, Low, High float64
	Title           string
}

// Joins returns each dot with the next.
func (l *line) Joins() (pairs [][2]dot) {
	for i := 1; i < len(l.Dots); i++ {
		pairs = append(pairs, [2]dot{l.Dots[i-1], l.Dots[i]})
	}
	return pairs
}

// WriteHTML writes a page with the plots and the table. It has no script, and needs no other file.
func (t *Trend) WriteHTML(w io.Writer) error {
	percent := func(share float64) string { return fmt.Sprintf("%.3g%%", 100*share) }
	of := func(figure *results.Figure) (dot, bool) {
		if figure == nil {
			return dot{}, false
		}
		return dot{Y: figure.Value, Low: figure.Value, High: figure.Value, Title: figure.Text}, true
	}
	plots := []plot{
		t.scaled("Runs passed, with 95% intervals", 1, percent, t.byGenerator(func(s results.Standing) (dot, bool) {
			return dot{Y: s.PassRate.Estimate, Low: s.PassRate.Low, High: s.PassRate.High, Title: s.PassRate.Text}, true
		})),
		t.scaled("Share of runs with each cause", 0, percent, t.byCause()),
		t.scaled("Mean cost of a run", 0, func(cost float64) string { return strconv.FormatFloat(cost, 'f', -1, 32) },
			t.byGenerator(func(s results.Standing) (dot, bool) { return of(s.Cost) })),
		t.scaled("Median latency", 0, aggregate.Duration, t.byGenerator(func(s results.Standing) (dot, bool) { return of(s.Latency) })),
	}
	table := t.table()
	return page.Execute(w, map[string]any{"Count": words.Count(len(t.Points), "result"), "Notes": t.Notes, "Header": table[0], "Rows": table[1:],
		"Plots": slices.DeleteFunc(plots, func(p plot) bool { return len(p.Lines) == 0 })})
}

func (t *Trend) across(i int) float64 { return 100 * (float64(i) + 0.5) / float64(len(t.Points)) }

func (t *Trend) add(l *line, i int, d dot) {
	d.X, d.Title = t.across(i), fmt.Sprintf("%s, %s: %s", t.Points[i].name(), l.Name, d.Title)
	l.Dots = append(l.Dots, d)
}

// byGenerator gives each generator the same colour in every plot.
func (t *Trend) byGenerator(measure func(results.Standing) (dot, bool)) (lines []*line) {
	known := map[string]*line{}
	for i, p := range t.Points {
		for _, standing := range p.Standings {
			if known[standing.Generator] == nil {
				known[standing.Generator] = &line{Name: standing.Generator, Colour: len(known) % colours}
				lines = append(lines, known[standing.Generator])
			}
			if d, measured := measure(standing); measured {
				t.add(known[standing.Generator], i, d)
			}
		}
	}
	return slices.DeleteFunc(lines, func(l *line) bool { return len(l.Dots) == 0 })
}

// byCause has a line for each of the causes that were the weightiest at some time.
func (t *Trend) byCause() (lines []*line) {
	share := func(c Cause) float64 { return float64(c.Runs) / float64(max(c.Of, 1)) }
	weight := map[string]float64{}
	for _, p := range t.Points {
		for _, cause := range p.Causes {
			if cause.Level == results.Error {
				weight[cause.Name] = max(weight[cause.Name], 1+share(cause))
			} else {
				weight[cause.Name] = max(weight[cause.Name], share(cause))
			}
		}
	}
	names := slices.SortedFunc(maps.Keys(weight), func(a, b string) int { return cmp.Or(cmp.Compare(weight[b], weight[a]), cmp.Compare(a, b)) })
	for colour, name := range names[:min(len(names), maxCauses)] {
		l := &line{Name: plain.Clip(name, 90), Colour: colour}
		for i, p := range t.Points {
			if at := slices.IndexFunc(p.Causes, func(c Cause) bool { return c.Name == name }); at >= 0 {
				y := share(p.Causes[at])
				t.add(l, i, dot{Y: y, Low: y, High: y, Title: words.Of(p.Causes[at].Runs, p.Causes[at].Of)})
			} else if len(p.Standings) > 0 {
				t.add(l, i, dot{Title: "no run"})
			}
		}
		lines = append(lines, l)
	}
	return lines
}

// scaled returns a plot from zero to top, or to a round number above its values if top is zero.
func (t *Trend) scaled(title string, top float64, text func(float64) string, lines []*line) plot {
	highest := 0.0
	for _, l := range lines {
		for _, d := range l.Dots {
			highest = max(highest, d.High)
		}
	}
	top = cmp.Or(top, roundUp(highest))
	down := func(value float64) float64 { return 100 * (1 - value/top) }
	p := plot{Title: title, Lines: lines}
	for _, value := range []float64{0, top / 2, top} {
		p.Ticks = append(p.Ticks, label{down(value), text(value)})
	}
	for _, l := range lines {
		for i, d := range l.Dots {
			l.Dots[i] = dot{d.X, down(d.Y), down(d.Low), down(d.High), d.Title}
		}
	}
	step := (len(t.Points) + maxNames - 1) / maxNames
	for i := len(t.Points) - 1; i >= 0; i -= step {
		p.Names = append(p.Names, label{t.across(i), plain.Clip(cmp.Or(t.Points[i].Label, t.Points[i].name()), 10)})
	}
	return p
}

// roundUp returns the least of 1, 2, 4, 6, 8 and 10 times a power of ten that is no less than a value.
func roundUp(value float64) float64 {
	if value <= 0 {
		return 1
	}
	unit := math.Pow(10, math.Floor(math.Log10(value)))
	if value <= unit {
		return unit
	}
	return 2 * unit * math.Ceil(value/(2*unit))
}
