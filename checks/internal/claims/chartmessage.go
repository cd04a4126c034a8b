package claims

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/checks/internal/chart"
	"github.com/uiproof/uiproof/checks/internal/derive"
	"github.com/uiproof/uiproof/internal/base/scene"
	"github.com/uiproof/uiproof/results"
)

func (s *series) called() string {
	if s.Name.Text == "" {
		return s.plot.title()
	}
	return fmt.Sprintf("%q in %s", s.Name.Text, s.plot.title())
}

// boxes returns the places of some marks, or of all.
func (s *series) boxes(marks []int) (boxes []capture.Rect) {
	const (
		reach         = 4.0 // around a mark that has no area
		maxBoxedMarks = 400
	)
	for i, m := range s.marks {
		if box := m.Box; marks == nil || slices.Contains(first(marks, maxBoxedMarks), i) {
			if box.Empty() {
				box = capture.Rect{X: box.X - reach, Y: box.Y - reach, W: box.W + 2*reach, H: box.H + 2*reach}
			}
			boxes = append(boxes, box)
		}
	}
	return boxes
}

func andOthers(n int) string {
	switch n {
	case 0:
		return ""
	case 1:
		return "; 1 more mark is off"
	}
	return fmt.Sprintf("; %d more marks are off", n)
}

func (j *judge) reportCaptions(s *series, f *captionFit) {
	i := f.off[0]
	said, unit := j.Quote(j.written(f.figures[i])), ""
	if f.wholes != nil {
		said += " of " + j.Quote(j.written(f.wholes[i]))
	}
	if f.wholes != nil || f.figures[i].Percent || f.gauge.dress == derive.Percent {
		unit = "%"
	}
	drawn := f.drawn[i]
	if c := f.figures[i]; c.measures != "" && f.wholes == nil && (f.gauge.scale != derive.AsShown || c.measures == "time") { // as its label is written
		drawn *= c.Numbers[0].Amount / cmp.Or(c.measured().Amount, 1)
	}
	within := f.gauge.fine * math.Abs(drawn/f.gauge.values[i])
	j.addChart(s.plot, Chart, fmt.Sprintf("in %s, %s is drawn at about %s%s, and its label says %s%s", s.plot.title(), s.marks[i].name(i),
		about(drawn, within), unit, said, andOthers(len(f.off)-1)), "", s.boxes(f.off)...)
}

func (j *judge) reportMarks(s *series, f *dataFit) {
	j.addChart(s.plot, Chart, markMessage(s, f, f.Best, f.off), cmp.Or(f.Best.Path(f.off[0]), f.Best.Field()), s.boxes(f.off)...)
	j.markDrawn(s, f)
}

func markMessage(s *series, f *dataFit, m *derive.Match, off []int) string {
	i := off[0]
	drawn, want, within, unit := f.gauge.values[i], m.Form.Show(m.Values[i]), f.gauge.fine, ""
	if f.gauge.scale != derive.AsShown { // say it in the numbers of the data
		drawn, want, within = (math.Abs(drawn)-m.Form.Offset)/m.Form.Factor, m.Values[i], within/m.Form.Factor
	} else if f.gauge.dress == derive.Percent {
		unit = "%"
	}
	return fmt.Sprintf("in %s, %s is drawn at about %s%s, and the data has %s%s (%s)%s", s.plot.title(), s.marks[i].name(i),
		about(drawn, within), unit, exactly(want), unit, m.Working(i), andOthers(len(off)-1))
}

func (j *judge) addChart(p *plot, rule, message, path string, places ...capture.Rect) {
	if p.Later {
		places = nil
	}
	j.Findings = append(j.Findings, Finding{Finding: results.Finding{Rule: rule, Message: message, Path: path}, Places: first(places, maxPlaces), Node: p.Scene.Nodes[p.Node].ID})
}

// title names a chart in a message.
func (p *plot) title() string {
	if len(p.Titles) == 0 {
		return "a chart"
	}
	return "the chart " + scene.Quote(p.Titles[0].Text)
}

// name says which mark one is: "the bar for March".
func (m *mark) name(i int) string {
	shape := map[chart.Kind]string{chart.Bars: "bar", chart.Line: "point", chart.Slices: "slice"}[m.series.Kind]
	labels := first(filter([]string{m.Category.Text, m.series.Name.Text}, func(text string) bool { return text != "" }), len(m.series.plot.series))
	if len(labels) == 0 && len(m.series.marks) == 1 {
		return "the " + shape
	} else if m.Category.Text == "" {
		return strings.TrimSuffix(shape+" "+strconv.Itoa(i+1)+" of "+m.series.Name.Text, " of ")
	}
	return "the " + shape + " for " + strings.Trim(scene.Quote(strings.Join(labels, ", ")), `"`)
}
