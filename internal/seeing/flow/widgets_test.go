package flow_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/uiproof/uiproof/internal/tests/npmtest"
)

// bundled serves a script of testdata/widgets with the packages that it imports.
func bundled(t *testing.T, dir, entry string) http.HandlerFunc {
	t.Helper()
	built := api.Build(api.BuildOptions{AbsWorkingDir: dir, EntryPoints: []string{entry}, Bundle: true, JSX: api.JSXAutomatic,
		Define: map[string]string{"process.env.NODE_ENV": `"production"`}})
	if len(built.Errors) > 0 {
		t.Fatal(built.Errors)
	}
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/javascript")
		_, _ = w.Write(built.OutputFiles[0].Contents)
	}
}

func TestLabelsNameRadixComponents(t *testing.T) {
	session := open(t, live(t, routes{"/app.js": bundled(t, npmtest.Install(t, "testdata/widgets"), "radix.jsx"),
		"/": page(`<style>.optional::after { content: " (optional)" }</style><div id="root"></div><script src="/app.js"></script>
<label for="sort">Order</label><button id="sort">Newest</button>`)}))
	play(t, session, `
action = "click", target = { role = "combobox", name = "Room" }
action = "click", target = { role = "option", name = "Double" }
assert = "text", target.label = "Room", equals = "Double"
assert = "text", target = { role = "combobox", name = "Board" }, equals = "Choose"
assert = "count", target.label = "Board", count = 1
action = "check", target = { role = "switch", name = "Alerts" }
assert = "checked", target.label = "Alerts"
assert = "visible", target = { role = "switch", name = "Alerts (beta)" } => failed flow/assertion there is no switch "Alerts (beta)"; the page has "Alerts", "News"
action = "check", target.label = "Accept"
assert = "checked", target = { role = "checkbox", name = "Accept" }
action = "check", target = { role = "switch", name = "News (optional)" }
assert = "checked", target.label = "News (optional)"
assert = "checked", target.label = "News"
assert = "visible", target = { role = "button", name = "Order" }
assert = "visible", target = { role = "button", name = "Newest" }`)
	if outline, err := session.Outline(t.Context()); !strings.Contains(outline, `combobox "Room"`) || !strings.Contains(outline, `switch "Alerts" checked`) {
		t.Errorf("%v:\n%s", err, outline)
	}
}

func TestFillWritesExactlyIntoCodeEditors(t *testing.T) {
	dir := npmtest.Install(t, "testdata/widgets")
	// The title tells what the editor's own model holds.
	const body = `<script>const show = (text) => { document.title = "is " + encodeURIComponent(text) }</script><div id="root" data-testid="editor" style="height:200px">`
	const five = `<link rel="stylesheet" href="/node_modules/codemirror5/lib/codemirror.css"><script src="/node_modules/codemirror5/lib/codemirror.js"></script>
<script src="/node_modules/codemirror5/addon/edit/closebrackets.js"></script>`
	const monaco = body + `</div><script src="/node_modules/monaco-editor/min/vs/loader.js"></script><script>
require.config({paths: {vs: "/node_modules/monaco-editor/min/vs"}});
require(["vs/editor/editor.main"], () => {
  const editor = monaco.editor.create(root, {value: "old\ntext", ariaLabel: "Code", autoClosingQuotes: "always", minimap: {enabled: false}});
  editor.onDidChangeModelContent(() => show(editor.getValue()));
})</script>`
	setup := live(t, routes{"/node_modules/": http.FileServer(http.Dir(dir)), "/six.js": bundled(t, dir, "codemirror.js"),
		"/codemirror5": page(five + body + `<label for="code">Code</label><textarea id="code">old` + "\n" + `text</textarea></div>
<script>CodeMirror.fromTextArea(code, {autoCloseBrackets: true}).on("change", (editor) => show(editor.getValue()))</script>`),
		"/codemirror6": page(body + `</div><script src="/six.js"></script>`),
		"/monaco":      page(monaco),
		"/tiny": page(body + `<div style="height:99px" onclick="this.firstChild.focus()"><textarea aria-label="Code" oninput="show(this.value)"
style="width:1px;height:1px;padding:0;border:0">old</textarea></div></div>`),
		"/locked": page(five + body + `</div><script>CodeMirror(root, {readOnly: true, screenReaderLabel: "Code"})</script>`)})
	for name, second := range map[string]string{"codemirror5": `test_id = "editor"`, "codemirror6": `test_id = "editor"`, "monaco": `test_id = "editor"`, "tiny": `role = "textbox"`} {
		t.Run(name, func(t *testing.T) {
			setup.Scenario.Route = "/" + name
			play(t, open(t, setup), `
action = "fill", target.label = "Code", value = "if (a) {\n  b\n\n}"
assert = "title", equals = "is if%20(a)%20%7B%0A%20%20b%0A%0A%7D"
assert = "value", target.label = "Code", equals = "if (a) {\n  b\n\n}"
action = "fill", target.`+second+`, value = "("
assert = "title", equals = "is ("
action = "fill", target.label = "Code", value = ""
assert = "title", equals = "is"
assert = "value", target.label = "Code", equals = ""`)
		})
	}
	setup.Scenario.Route = "/locked"
	play(t, open(t, setup), `action = "fill", target.role = "textbox", value = "a" => failed flow/action it is read-only`)
}
