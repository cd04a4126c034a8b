package checks_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/uiproof/uiproof/checks"
	"github.com/uiproof/uiproof/internal/seeing/browser/browsertest"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

const (
	revenueData = `[{"month": "January", "revenue": 412}, {"month": "February", "revenue": 538}, {"month": "March", "revenue": 830},
		{"month": "April", "revenue": 647}, {"month": "May", "revenue": 294}]`
	profitData = `[{"month": "January", "revenue": 412, "costs": 305}, {"month": "February", "revenue": 538, "costs": 171}, {"month": "March", "revenue": 830, "costs": 466},
		{"month": "April", "revenue": 647, "costs": 523}, {"month": "May", "revenue": 294, "costs": 388}]`
)

// plotted is a series as a page draws it. The keys are those of Chart.js.
type plotted struct {
	Name   string `json:"label"`
	Values []int  `json:"data"`
	Colour string `json:"backgroundColor"`
}

var (
	chartMonths = []string{"January", "February", "March", "April", "May"}

	revenueSeries = plotted{"Revenue", []int{412, 538, 830, 647, 294}, "#2563eb"}
	costsSeries   = plotted{"Costs", []int{305, 171, 466, 523, 388}, "#ea580c"}
	lowMarch      = revenueSeries.drawnFrom([]int{412, 538, 400, 647, 294})

	revenueTable = sheet("Month|Revenue", withColumn(chartMonths, "412|538|830|647|294"), "")
	profitTable  = sheet("Month|Revenue|Costs", withColumn(withColumn(chartMonths, "412|538|830|647|294"), "305|171|466|523|388"), "")
)

func (p plotted) drawnFrom(values []int) plotted {
	p.Values = values
	return p
}

func jsonOf(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}

func chartJS(kind string, series ...plotted) string {
	return fmt.Sprintf(`<div style="width:640px;height:320px"><canvas id="chart"></canvas></div><script src="https://cdn.jsdelivr.net/npm/chart.js@4"></script>
		<script>new Chart("chart", {type: %q, data: {labels: %s, datasets: %s}, options: {maintainAspectRatio: false}})</script>`, kind, jsonOf(chartMonths), jsonOf(series))
}

func eCharts(kind string, height int, series ...plotted) string {
	return fmt.Sprintf(`<div id="chart" style="width:640px;height:%dpx"></div><script src="https://cdn.jsdelivr.net/npm/echarts@5/dist/echarts.min.js"></script>
		<script>echarts.init(document.getElementById("chart")).setOption({legend: {}, xAxis: {type: "category", data: %s}, yAxis: {},
			series: %s.map((s) => ({type: %q, name: s.label, data: s.data}))})</script>`, height, jsonOf(chartMonths), jsonOf(series), kind)
}

func recharts(kind string, series ...plotted) string {
	return fmt.Sprintf(`<div id="chart" style="width:640px;height:320px"></div>
		<script src="https://unpkg.com/react@18/umd/react.production.min.js"></script>
		<script src="https://unpkg.com/react-dom@18/umd/react-dom.production.min.js"></script>
		<script src="https://unpkg.com/prop-types@15/prop-types.min.js"></script>
		<script src="https://unpkg.com/recharts@2/umd/Recharts.js"></script>
		<script>const h = React.createElement, R = Recharts, series = %s;
		const data = %s.map((month, i) => ({month, ...series.map((s) => s.data[i])}));
		ReactDOM.createRoot(document.getElementById("chart")).render(h(R.ResponsiveContainer, null, h(R.%[3]sChart, {data},
			h(R.CartesianGrid), h(R.XAxis, {dataKey: "month"}), h(R.YAxis), h(R.Legend),
			...series.map((s, n) => h(R.%[3]s, {dataKey: String(n), name: s.label, fill: s.backgroundColor})))))</script>`, jsonOf(series), jsonOf(chartMonths), kind)
}

// svgBars draws columns on an axis from 0 to 1000.
func svgBars(series plotted) string {
	html := "<h2>" + series.Name + `</h2><svg width="640" height="300" font-size="12">`
	for tick := 0; tick <= 1000; tick += 200 {
		html += fmt.Sprintf(`<line x1="50" x2="620" y1="%d" y2="%[1]d" stroke="#ccc"/><text x="42" y="%d" text-anchor="end">%d</text>`, 270-tick/4, 274-tick/4, tick)
	}
	for i, month := range chartMonths {
		html += fmt.Sprintf(`<text x="%d" y="290" text-anchor="middle">%s</text>`, 110+110*i, month)
	}
	for i, value := range series.Values {
		html += fmt.Sprintf(`<rect x="%d" y="%g" width="60" height="%g" fill=%q/>`, 80+110*i, 270-float64(value)/4, float64(value)/4, series.Colour)
	}
	return html + "</svg>"
}

// cssBars draws columns on an axis from 0 to 1000. Their heights are percentages, which need a height around them.
func cssBars(series plotted, columnHeight string) string {
	html := "<h2>" + series.Name + `</h2><div style="position:relative;display:flex;gap:40px;align-items:flex-end;width:520px;height:250px;margin:20px 0 40px 50px;font-size:12px">`
	for tick := 0; tick <= 1000; tick += 200 {
		html += fmt.Sprintf(`<span style="position:absolute;right:530px;bottom:%dpx;line-height:14px">%d</span>`, tick/4-7, tick)
	}
	for i, value := range series.Values {
		html += fmt.Sprintf(`<div style="position:relative;flex:1;display:flex;flex-direction:column;justify-content:flex-end;height:%s">
			<div style="height:%g%%;background:%s"></div><span style="position:absolute;top:100%%;width:100%%;text-align:center">%s</span></div>`,
			columnHeight, float64(value)/10, series.Colour, chartMonths[i])
	}
	return html + "</div>"
}

// inBothModes renders a page once, and judges it in each mode.
func inBothModes(t *testing.T, cases []fidelityCase, judge func(*testing.T, scenarios.Show, checks.Outcome, []string)) {
	pool := browsertest.Start(t, browsertest.Quick)
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			_, page := render(t, pool, withData(c.data), document("<h1>Monthly figures</h1>"+c.body), desktop)
			for _, show := range bothModes {
				t.Run(string(show), func(t *testing.T) {
					checker, err := checks.New(scenarios.Scenario{Data: []byte(c.data), Show: show})
					if err != nil {
						t.Fatal(err)
					}
					outcome := checker.Check(page)
					if failed := findingsOf(outcome, "console/"); len(outcome.Blockers)+len(failed) > 0 {
						t.Fatalf("the page did not run: %v %v", outcome.Blockers, failed)
					}
					judge(t, show, outcome, c.want)
				})
			}
		})
	}
}

func claimsNotes(outcome checks.Outcome) []results.Note {
	return slices.DeleteFunc(slices.Clone(outcome.Notes), func(n results.Note) bool { return n.Check != "claims" })
}

func TestARightChartNeedsNoValueLabels(t *testing.T) {
	inBothModes(t, []fidelityCase{
		{"Chart.js bars", profitData, chartJS("bar", revenueSeries, costsSeries), is("Revenue", "Costs")},
		{"Chart.js line", revenueData, chartJS("line", revenueSeries), is("Revenue")},
		{"ECharts bars", profitData, eCharts("bar", 320, revenueSeries, costsSeries), is("Revenue", "Costs")},
		{"ECharts line", revenueData, eCharts("line", 320, revenueSeries), is("Revenue")},
		{"Recharts bars", profitData, recharts("Bar", revenueSeries, costsSeries), is("Revenue", "Costs")},
		{"Recharts area", revenueData, recharts("Area", revenueSeries), is("Revenue")},
		{"SVG", revenueData, svgBars(revenueSeries), is("Revenue")},
		{"CSS", revenueData, cssBars(revenueSeries, "100%"), is("Revenue")},
	}, func(t *testing.T, _ scenarios.Show, outcome checks.Outcome, names []string) {
		expectClaims(t, outcome)
		if notes := claimsNotes(outcome); len(notes) > 0 {
			t.Errorf("notes = %v, want none", notes)
		}
		if f, values := outcome.Fidelity, len(chartMonths)*(1+len(names)); f.Found != values || f.Total != values {
			t.Errorf("fidelity = %+v, want all %d values", f, values)
		}
		for _, name := range names {
			if !slices.ContainsFunc(outcome.Additions, func(a results.Addition) bool {
				return a.Origin == results.FromChart && strings.Contains(a.Text, name) && strings.Contains(a.Explanation, strings.ToLower(name))
			}) {
				t.Errorf("the series %s is not among the additions: %+v", name, outcome.Additions)
			}
		}
	})
}

func TestWrongCharts(t *testing.T) {
	wrongBar := is(`missing: 830 for "March"`, "chart: is drawn at about 400, and the data has 830")
	fromCosts, fromRevenue := revenueSeries.drawnFrom(costsSeries.Values), costsSeries.drawnFrom(revenueSeries.Values)
	wrongSeries := is("chart: is drawn from [].costs, but its label says [].revenue")
	exchanged := append(wrongSeries, "chart: is drawn from [].revenue, but its label says [].costs")
	empty := revenueSeries.drawnFrom([]int{})
	inBothModes(t, []fidelityCase{
		{"one bar in Chart.js", revenueData, chartJS("bar", lowMarch), wrongBar},
		{"one bar in ECharts", revenueData, eCharts("bar", 320, lowMarch), wrongBar},
		{"one bar in Recharts", revenueData, recharts("Bar", lowMarch), wrongBar},
		{"one bar in SVG", revenueData, svgBars(lowMarch), wrongBar},
		{"one bar in CSS, beside a right table", revenueData, cssBars(lowMarch, "100%") + revenueTable, is("chart: the bar for March is drawn at about 400, and the data has 830")},

		{"another series in Chart.js", profitData, chartJS("line", fromCosts) + profitTable, wrongSeries},
		{"another series in SVG", profitData, svgBars(fromCosts) + profitTable, wrongSeries},
		{"exchanged series in Chart.js", profitData, chartJS("bar", fromCosts, fromRevenue) + profitTable, exchanged},
		{"exchanged series in ECharts", profitData, eCharts("line", 320, fromCosts, fromRevenue) + profitTable, exchanged},
		{"exchanged series in Recharts", profitData, recharts("Bar", fromCosts, fromRevenue) + profitTable, exchanged},

		{"no marks in Chart.js", revenueData, chartJS("bar", empty) + revenueTable, is("chart: no marks")},
		{"no marks in ECharts", revenueData, eCharts("bar", 320, empty) + revenueTable, is("chart: no marks")},
		{"no marks in Recharts", revenueData, recharts("Bar", empty) + revenueTable, is("chart: no marks")},
		{"no marks in SVG", revenueData, svgBars(empty) + revenueTable, is("chart: no marks")},
		{"no height in ECharts", revenueData, eCharts("bar", 0, revenueSeries) + revenueTable, is("chart: no height")},
		{"no height in CSS", revenueData, cssBars(revenueSeries, "auto") + revenueTable, is("chart: no height")},
	}, func(t *testing.T, show scenarios.Show, outcome checks.Outcome, want []string) {
		if show == scenarios.ShowAuto && strings.HasPrefix(want[0], "missing") { // only "all" asks for the right value too
			want = want[1:]
		}
		expectClaims(t, outcome, want...)
	})
}

// tracks draws a bar in a track for each month, from texts such as "50|412": its share of the track and its caption.
func tracks(title string, names []string, bars ...string) string {
	return "<h2>" + title + "</h2>" + joined(len(bars), "", func(i int) string {
		share, caption, _ := strings.Cut(bars[i], "|")
		return fmt.Sprintf(`<div style="display:flex;gap:8px;margin:6px;align-items:center"><span style="width:80px">%s</span>
			<div style="flex:0 1 600px;background:#ddd"><div style="width:%s%%;height:14px;background:#2563eb"></div></div><span>%s</span></div>`, names[i], share, caption)
	})
}

func TestChartsWithCaptions(t *testing.T) {
	shifted := slices.Concat(chartMonths[1:], chartMonths[:1])
	clustered := auto(`[{"month": "January", "revenue": 217}, {"month": "February", "revenue": 206}, {"month": "March", "revenue": 203}, {"month": "April", "revenue": 65}]`)
	runClaims(t, []claimsCase{
		{"values that are drawn, with their shares by them", withData(revenueData),
			tracks("Share of revenue", chartMonths, "49.6|15.1%", "64.8|19.8%", "100|30.5%", "78|23.8%", "35.4|10.8%"), nil},
		{"one short bar that is too long", clustered, tracks("Revenue", chartMonths, "100|217", "95|206", "93.5|203", "54|65"), is("chart: the bar for April is drawn at about")},
		{"bars of another field than their captions", auto(profitData),
			tracks("Revenue", chartMonths, "58.3|412", "32.7|538", "89.1|830", "100|647", "74.2|294"), is("chart")},
		{"bars and captions under the wrong names", auto(revenueData),
			tracks("Revenue", shifted, "49.6|15.1%", "64.8|19.8%", "100|30.5%", "78|23.8%", "35.4|10.8%"), is("chart: not under the labels")},
	}, func(t *testing.T, outcome checks.Outcome, want ...string) {
		outcome.Findings = slices.DeleteFunc(outcome.Findings, func(f results.Finding) bool { return want != nil && f.Rule != "claims/chart" })
		expectClaims(t, outcome, want...)
	})
}

// perMonth joins a text for each month. In it, %[1]s is the month, %[2]d its revenue and %[3]d its place across a drawing.
func perMonth(format string) string {
	return joined(len(chartMonths), "", func(i int) string {
		return fmt.Sprintf(format+"%.0[1]s", chartMonths[i], revenueSeries.Values[i], 40+120*i)
	})
}

// inCard puts a chart under a heading, beside a right table.
func inCard(chart string) string {
	return `<section style="border:1px solid #999;padding:16px"><h2>Revenue</h2>` + chart + "</section>" + revenueTable
}

func TestEmptyCharts(t *testing.T) {
	svg := func(shapes string) string { return `<svg width="640" height="240">` + shapes + "</svg>" }
	names := perMonth(`<text x="%[3]d" y="235" text-anchor="middle">%[1]s</text>`)
	legend := "<ul>" + perMonth(`<li><span style="color:hsl(%[3]d 70%% 45%%)">■</span> %[1]s: %[2]d`) + "</ul>"
	ring := func(shapes string) string {
		return `<svg width="140" height="140" viewBox="0 0 42 42">` + shapes + "</svg>" + legend
	}
	row := func(bar string) string {
		return perMonth(`<div style="display:flex;gap:8px;margin:6px;align-items:center"><span style="width:80px">%[1]s</span>` + bar + `<span>%[2]d</span></div>`)
	}
	revenue, empty := auto(revenueData), is("chart")
	runClaims(t, []claimsCase{
		{"columns whose height is undefined", revenue, inCard(svg(names + perMonth(`<rect x="%[3]d" width="50" height="undefined"/><text x="%[3]d" y="%[3]d">%[2]d</text>`))), empty},
		{"columns of a negative height", revenue, inCard(svg(names + perMonth(`<rect x="%[3]d" y="220" width="50" height="-%[2]d"/>`))), empty},
		{"columns of zero height", revenue, inCard(svg(names + perMonth(`<rect x="%[3]d" y="220" width="50" height="0"/>`))), empty},
		{"columns of no colour", revenue, inCard(svg(names + perMonth(`<rect x="%[3]d" y="120" width="50" height="100" fill="none"/>`))), empty},
		{"a line through no numbers", revenue, inCard(svg(names + `<polyline points="40,NaN 160,NaN 280,NaN" fill="none" stroke="blue"/>`)), empty},
		{"a line without labels", revenue, inCard(svg(`<path d="M40,NaN L160,NaN" fill="none" stroke="blue"/>`)), empty},
		{"a line of no colour", revenue, inCard(svg(names + `<polyline points="40,90 160,60 280,20 400,50 520,120" fill="none"/>`)), empty},
		{"names under nothing", revenue, inCard(svg(names)), empty},
		{"an svg with nothing in it", revenue, inCard(svg("")), empty},
		{"a ring with no segments", revenue, inCard(ring("")), empty},
		{"a ring with only its track", revenue, inCard(ring(`<circle cx="21" cy="21" r="16" fill="none" stroke="#eee" stroke-width="6"/>`)), empty},
		{"a ring of no length", revenue, inCard(ring(perMonth(`<circle cx="21" cy="21" r="16" fill="none" stroke="hsl(%[3]d 70%% 45%%)" stroke-width="6" stroke-dasharray="0 101"/>`))), empty},
		{"a rejected gradient", revenue, inCard(`<div style="width:160px;height:160px;border-radius:50%;background:conic-gradient(red 0 NaN%, blue NaN% 100%)"></div>` + legend), empty},
		{"a blank canvas with a legend", revenue, inCard(`<canvas id="c" width="600" height="240"></canvas><script>c.getContext("2d")</script>` + legend), empty},
		{"a holder that is never filled", revenue, inCard(`<div id="revenue-chart" style="height:240px"></div>`), empty},
		{"a list of no bars", revenue, inCard(`<div class="bars"></div>`), empty},
		{"a card with only its heading", revenue, "<section><h2>Revenue by month</h2></section><section><h2>Figures</h2>" + revenueTable + "</section>", empty},
		{"a divided bar of no height", revenue, inCard(`<div style="display:flex">` + perMonth(`<div style="width:%[2]dpx;background:hsl(%[3]d 70%% 45%%)"></div>`) + "</div>" + legend), empty},
		{"a track of no height", revenue, inCard(`<p>March: 30.5%</p><div style="background:#ddd"><div style="width:30.5%;background:blue"></div></div>`), empty},
		{"tracks of no height", revenue, inCard(row(`<div style="width:900px;background:#ddd"><div style="width:%[2]dpx;background:blue"></div></div>`)), empty},
		{"inline bars", revenue, inCard(row(`<div style="width:900px;height:12px;background:#ddd"><span style="width:%[2]dpx;height:12px;background:blue"></span></div>`)), empty},
		{"tracks that are all empty", revenue, inCard(row(`<div style="width:900px;background:#ddd"><div style="width:0;height:12px;background:blue"></div></div>`)), empty},
		{"a pie of no values in Chart.js", revenue, inCard(chartJS("doughnut", revenueSeries.drawnFrom([]int{}))), empty},
		{"a line of no values in Chart.js", revenue, inCard(chartJS("line", revenueSeries.drawnFrom([]int{}))), empty},
		{"bars of zero in Chart.js", revenue, inCard(chartJS("bar", revenueSeries.drawnFrom(make([]int, 5)))), empty},
		{"a line of zeros in Chart.js", revenue, inCard(chartJS("line", revenueSeries.drawnFrom(make([]int, 5)))), empty},
		{"bars of zero in ECharts", revenue, inCard(eCharts("bar", 320, revenueSeries.drawnFrom(make([]int, 5)))), empty},

		{"a pad to sign on", revenue, inCard(`<canvas width="600" height="240"></canvas><button>Clear</button>`), nil},
		{"a holder that says why it is empty", revenue, inCard(`<div id="chart" style="height:240px">Pick a month to see its days</div>`), nil},
		{"a holder of a chart's tooltip", revenue, inCard(`<div id="chart-tooltip" style="height:100px"></div>`), nil},
		{"a card of no alerts", revenue, "<section><h2>Alerts</h2></section><section><h2>Figures</h2>" + revenueTable + "</section>", nil},
		{"a card of an empty list", auto(`{"refunds": [], "months": ` + revenueData + "}"),
			"<section><h2>Refunded revenue</h2></section><section><h2>Figures</h2>" + revenueTable + "</section>", nil},
		{"an svg of definitions", revenue, inCard(`<svg><defs><linearGradient id="g"/><symbol id="s"><path d="M0 0h9v9z"/></symbol></defs></svg>`), nil},
	}, expectClaims)
}

func TestADenseLineIsNoLineOfSteps(t *testing.T) {
	data, html := dailyLine(4000)
	outcome := check(t, browsertest.Start(t, browsertest.Quick), withData(data), document(html), desktop)
	expectAdditions(t, outcome, string(results.FromChart)+` the chart "Visits": visits`)
}

func TestATickIsNoValue(t *testing.T) {
	// The target is shown nowhere, and each axis has a tick at 600.
	data := `{"target": 600, "months": ` + revenueData + "}"
	inBothModes(t, []fidelityCase{
		{"Chart.js", data, chartJS("bar", revenueSeries), is("missing target")},
		{"SVG", data, svgBars(revenueSeries), is("missing target")},
		{"CSS", data, cssBars(revenueSeries, "100%"), is("missing target")},
	}, func(t *testing.T, show scenarios.Show, outcome checks.Outcome, want []string) {
		if show == scenarios.ShowAuto {
			want = nil
		}
		expect(t, findingsOf(outcome, "fidelity/", "claims/"), want...)
	})
}

func TestAChartThatCannotBeReadIsANote(t *testing.T) {
	inBothModes(t, []fidelityCase{
		{"polar areas", revenueData, chartJS("polarArea", revenueSeries) + revenueTable, nil},
		{"pixels", revenueData, `<canvas id="chart" role="img" aria-label="Chart of revenue" width="500" height="250"></canvas><script>
			const pen = document.getElementById("chart").getContext("2d"), image = pen.createImageData(500, 250);
			` + jsonOf(revenueSeries.Values) + `.forEach((value, i) => {
				for (let y = 250 - (value >> 2); y < 250; y++) for (let x = 100 * i; x < 100 * i + 60; x++) image.data[4 * (500 * y + x) + 3] = 255;
			});
			pen.putImageData(image, 0, 0)</script>` + revenueTable, nil},
	}, func(t *testing.T, _ scenarios.Show, outcome checks.Outcome, _ []string) {
		expectClaims(t, outcome)
		if notes := claimsNotes(outcome); len(notes) != 1 || !strings.Contains(notes[0].Message, "not checked") {
			t.Errorf("notes = %v, want one that says that the chart was not checked", outcome.Notes)
		}
	})
}
