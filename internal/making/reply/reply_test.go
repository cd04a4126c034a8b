package reply

import (
	"strings"
	"testing"
)

const document = `<!doctype html>
<html lang="en">
<head><meta charset="utf-8"><title>Receipt</title><style>p > b { color: red }</style></head>
<body>
<main>
<h1>Order 7731</h1>
<p>Total: <strong class="sum">$42.50</strong></p><!-- in dollars -->
<script>if (1 < 2) console.log("</p>")</script>
</main>
</body>
</html>
`

// ticks lets a test write a fence as three apostrophes.
func ticks(text string) string { return strings.ReplaceAll(text, "'''", "```") }

func with(markup string) string { return strings.Replace(document, "</main>", markup+"</main>", 1) }

func TestHTMLFindsThePage(t *testing.T) {
	shown := with("<pre>'''\nreceipt attached\n'''</pre>")
	nested := with("<pre>\n'''js\nlet a\n'''\n</pre><div class=markdown>\n'''\nx\n'''\n</div>")
	scripted := with("<script>const md = `\n'''html\n<b>x</b>\n'''\n</think>`</script>")
	fragment := "<div class=card>\n<h1>Order 7731</h1>\n</div>\n"
	draft := strings.Replace(document, "7731", "0000", 1)
	for name, c := range map[string]struct{ reply, want string }{
		"bare":                     {document, document},
		"bare after space":         {"\n\n" + document, "\n\n" + document},
		"empty":                    {"", ""},
		"fenced":                   {"'''html\n" + document + "'''", document},
		"chatter":                  {"Sure! Here it is:\n\n'''html\n" + document + "'''\n\nWant a <b>dark</b> theme?", document},
		"no language":              {"Here:\n'''\n" + document + "'''\n", document},
		"capitals and a name":      {"'''HTML title=\"index.html\"\n" + document + "'''\n", document},
		"tildes":                   {"~~~html\n" + document + "~~~\n", document},
		"CRLF":                     {"Here:\r\n'''html\r\n" + document + "'''\r\nDone.\r\n", document},
		"fence after a sentence":   {"Here it is: '''html\n" + document + "'''", document},
		"fence on the page's line": {"'''html" + strings.TrimSpace(document) + "'''", strings.TrimSpace(document)},
		"fence never closed":       {"'''html\n" + document, document},
		"stray closing fence":      {document + "'''\n", document},
		"second block":             {"From:\n'''json\n{\"a\": \"<b>\"}\n'''\nI made:\n'''html\n" + document + "'''\n", document},
		"snippet first":            {"'''html\n<b>x</b>\n'''\nIn full:\n'''html\n" + document + "'''\n", document},
		"snippet last":             {"'''html\n" + document + "'''\nAdd:\n'''html\n<b>x</b>\n'''\n", document},
		"skeleton last":            {"'''html\n" + document + "'''\nIn short:\n'''html\n<html>…</html>\n'''\n", document},
		"corrected version":        {"'''html\n" + draft + "'''\nSorry, rather:\n'''html\n" + document + "'''\n", document},
		"unfenced in chatter":      {"Here is the page.\n\n" + document + "\nIt uses a <table> for rows.", document},
		"unfenced after a block":   {"'''json\n{}\n'''\n" + document, document},
		"tags only mentioned":      {"It starts with `<!doctype html>` and <html> as usual:\n" + document, document},
		"reasoning":                {"<think>Maybe\n'''html\n" + draft + "'''\n</think>\n" + document, document},
		"reasoning, no start tag":  {"Try " + draft + " no.</think>\n\n'''html\n" + document + "'''", document},
		"a model's own tags":       {"<plan>A table.</plan>\n<answer>\n" + document + "</answer>", document},
		"JSON":                     {`{"html": "<p>Hi</p>"}`, "<p>Hi</p>"},
		"JSON string":              {`"<p>Hi</p>\n"`, "<p>Hi</p>\n"},
		"backticks in a page":      {shown, shown},
		"backticks after chatter":  {"Here:\n" + nested, nested},
		"backticks in a fence":     {"'''html\n" + nested + "'''\nRun it:\n'''\nopen a.html\n'''", nested},
		"fence in a script":        {"'''html\n" + scripted + "'''\n", scripted},
		"longer fence":             {"'''`html\n" + nested + "'''`\n", nested},
		"script after the end":     {document + "<script>go()</script>", document + "<script>go()</script>"},
		"fragment":                 {fragment, fragment},
		"fenced fragment":          {"Here:\n'''html\n" + fragment + "'''\nEnjoy.", fragment},
		"fragment with backticks":  {"'''html\n<pre>\n'''\nx\n'''\n</pre>\n'''\nEnjoy.", "<pre>\n'''\nx\n'''\n</pre>\n"},
		"fragment in chatter":      {"Here is the card:\n\n" + fragment + "\nEnjoy.", fragment},
		"fragment ending in text":  {"<h1>Order</h1>\n\nTotal: $4", "<h1>Order</h1>\n\nTotal: $4"},
		"fragment starting so":     {"Total: <b>$4</b>", "Total: <b>$4</b>"},
	} {
		if got := HTML(ticks(c.reply)); got.Text != ticks(c.want) || got.Cut != "" {
			t.Errorf("%s: got %q, cut %q", name, got.Text, got.Cut)
		}
	}
}

func TestWholePagesAreNotCut(t *testing.T) {
	for _, whole := range []string{
		`<!doctype html><html lang="en"><title>T</title><main><h1>Hi</h1></main>`,
		`<!doctype html><title>T</title><body><p>One<p>Two`,
		`<ul><li>One<li>Two</ul><dl><dt>A<dd>B</dl><select><optgroup><option>A</select>`,
		`<table><caption>C<colgroup><col><thead><tr><th>A<tbody><tr><td>1</table>`,
		`<li>One<li>Two`,
		`<p>1 < 2 and a<br>b <img src=x alt="a > b"> <input>`,
		`<svg><title/><path d="M0 0"/><circle r="1"></svg><my-icon/>`,
		`<main><div><span>left open</main>`,
		`<div><div>miscounted</div>`,
		`<p><b>left open</p>`,
		`<html><body><div>left open</body>`,
		`<html><body><script>left open</body></html>`,
		document + "<!-- made in 2 s -->",
		ticks("'''html\n<section><p>left open\n'''"),
	} {
		if cut := HTML(whole).Cut; cut != "" {
			t.Errorf("%s: %s", whole, cut)
		}
	}
}

func TestEveryCutWithinTheContentIsSeen(t *testing.T) {
	for end := strings.Index(document, "<main>") + 1; end < strings.Index(document, "</main>")+len("</main>"); end++ {
		for _, lead := range []string{"", "Here:\n", "Here:\n```html\n"} {
			if page := HTML(lead + document[:end]); page.Cut == "" || page.Text != document[:end] {
				t.Fatalf("%q gave %+v", lead+document[:end], page)
			}
		}
	}
}

func TestCutSaysWhere(t *testing.T) {
	for reply, want := range map[string]string{
		`<ul><li class="step pend`:                 "inside a tag",
		`<p title="a > b`:                          "inside a tag",
		`<title>T</title><style>p {`:               "inside <style>",
		`<p>Hi</p><script>let a = "</p>`:           "inside <script>",
		`<p>Hi</p><!-- a`:                          "inside a comment",
		`<table><tr><td>1</td></tr>`:               "before <table> is closed",
		"```html\n<p>Total: $4":                    "never closed",
		"```html\n<div><script>let a =\n```":       "inside <script>",
		"```html\n<pre>\n```\nx\n```\n</pre><div>": "before <div> is closed",
		"<think>First, a <table>":                  "still reasoning",
	} {
		if cut := HTML(reply).Cut; !strings.Contains(cut, want) {
			t.Errorf("%q: got %q, want %q", reply, cut, want)
		}
	}
}

func TestFilesInOtherBlocksJoinThePage(t *testing.T) {
	page := with(`<link rel="stylesheet" href="css/site.css"><link rel=stylesheet href="https://cdn.example/site.css">` +
		`<script src="a.js"></script><script src="b.js" defer></script><script src="absent.js"></script>`)
	reply := ticks("'''html\n" + page + "'''\n'''css\nh1{}\n'''\n**b.js**\n'''js\nb(1 + 1)\n'''\n'''javascript\n// a.js\na('</script>')\n")
	want := with("<style>\nh1{}\n</style>" + `<link rel=stylesheet href="https://cdn.example/site.css">` + "<script>\n// a.js\na('<\\/script>')\n</script>" +
		`<script defer src="data:text/javascript;charset=utf-8,b%281%20%2B%201%29%0A"></script><script src="absent.js"></script>`)
	if got := HTML(reply); got.Text != want || !strings.Contains(got.Cut, "a.js") {
		t.Errorf("got %s, cut %q", got.Text, got.Cut)
	}
}

func TestFinished(t *testing.T) {
	for _, c := range []struct {
		reply, reason string
		blank, cut    bool
	}{
		{document, "stop", false, false},
		{"I cannot help with that.", "stop", true, false},
		{"", "length", true, true},
		{"<p>Total: $4", "length", false, true},
		{document, "length", false, true},
		{"```html\n" + document + "```\nThis page ha", "length", false, false},
		{"```html\n" + document + "```\n```css\np {", "length", false, true},
	} {
		if page := HTML(c.reply).Finished(c.reason); (page.Text == "") != c.blank || (page.Cut != "") != c.cut {
			t.Errorf("%q, %s: got %+v", c.reply, c.reason, page)
		}
	}
}

func BenchmarkHTML(b *testing.B) {
	for name, reply := range map[string]string{
		"large page":  "```html\n" + with(strings.Repeat("<p>Row <b>1</b></p>\n", 100_000)) + "```",
		"many fences": "```html\n<pre>" + strings.Repeat("text\n```\n", 200_000),
		"many blocks": strings.Repeat("```html\n<pre>\n```\n", 100_000),
		"reasoning":   strings.Repeat("a</think>", 200_000) + "<p>",
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				HTML(reply)
			}
		})
	}
}
