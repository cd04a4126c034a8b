package react

import (
	"strings"
	"testing"
)

func TestFind(t *testing.T) {
	const (
		teas  = "export default function Teas() {\n  return <p>Birch</p>;\n}\n"
		later = "export default function Teas() {\n  return <p>Mint</p>;\n}\n"
		app   = "import Teas from \"./Teas\";\nexport default function App() {\n  return <Teas />;\n}\n"
		both  = "// file: Teas.tsx\n" + teas + "\n// file: App.tsx\n" + app
	)
	fence := func(label, code string) string { return "```" + label + "\n" + code + "```\n" }
	for name, c := range map[string]struct {
		reply, want string
		cut         bool
	}{
		"bare":                  {reply: "'use client'\n" + teas, want: "'use client'\n" + teas},
		"bare among words":      {reply: "Sure! Here it is:\n\n" + teas + "\nIt lists the teas (all of them).\n", want: teas},
		"in an artifact's tags": {reply: "<antArtifact type=\"react\">\n" + teas + "</antArtifact>\nDone.", want: teas},
		"bare, showing a fence": {reply: "/*\n```js\nx\n```\n*/\n" + teas, want: "/*\n```js\nx\n```\n*/\n" + teas},
		"from Windows":          {reply: "\uFEFF" + strings.ReplaceAll(fence("tsx", teas), "\n", "\r\n"), want: teas},
		"after reasoning":       {reply: "<think>" + fence("tsx", later) + "</think>\n" + fence("", teas), want: teas},
		"among set-up": {want: teas, reply: fence("bash", "npm i react\n") + "package.json\n" + fence("json", "{}\n") + "A Next.js page:\n" +
			fence("jsx", teas) + "The data:\n" + fence("json", "[1]\n")},
		"before its usage":      {reply: fence("tsx", teas) + "Then:\n" + fence("tsx", app) + fence("tsx", "<Teas data={data} />\n"), want: teas},
		"before a patch":        {reply: fence("tsx", teas) + fence("tsx", "export default function Teas() {\n  // ... rest of the code\n}\n"), want: teas},
		"after its types":       {reply: fence("ts", "type Tea = string;\n") + fence("tsx", teas), want: teas},
		"a later version":       {reply: fence("tsx", teas) + "Better:\n" + fence("tsx", later), want: later},
		"named on the fence":    {reply: fence(`tsx file="Teas.tsx"`, teas) + fence("tsx{path=App.tsx}", app), want: both},
		"named before it":       {reply: "### Teas.tsx\n" + fence("tsx", later) + "**App.tsx**\n" + fence("tsx", app) + "Fixed `Teas.tsx`:\n" + fence("tsx", teas), want: both},
		"named by its import":   {reply: fence("tsx", teas) + "App.tsx\n" + fence("tsx", app), want: both},
		"named in a comment":    {reply: fence("tsx", "// Teas.tsx\n"+teas) + fence("tsx", "// App.tsx\n"+app), want: "// file: Teas.tsx\n// Teas.tsx\n" + teas + "\n// file: App.tsx\n// App.tsx\n" + app},
		"with CSS":              {reply: fence("tsx", teas) + fence("css", "p { color: red }\n"), want: "// file: App.tsx\n" + teas + "\n// file: App.css\np { color: red }\n"},
		"a refusal":             {reply: "I cannot help with that."},
		"a syntax error":        {reply: "export default () => {\n  return <p>Birch;\n}\n", want: "export default () => {\n  return <p>Birch;\n}\n"},
		"a broken first line":   {reply: "Import A from 'a'\n" + teas, want: "Import A from 'a'\n" + teas},
		"bare, cut in a word":   {reply: teas + "const cups", want: teas + "const cups\n", cut: true},
		"an open fence":         {reply: "```tsx\n" + teas, want: teas, cut: true},
		"an open later version": {reply: fence("tsx", teas) + "```tsx\nimport { Cof", want: "import { Cof\n", cut: true},
		"an open shell block":   {reply: fence("tsx", teas) + "```sh\nnpm i", want: teas},
		"bare, cut in a tag":    {reply: teas[:45], want: teas[:45] + "\n", cut: true},
		"bare, cut in a string": {reply: teas + "const a = \"Bir", want: teas + "const a = \"Bir\n", cut: true},
	} {
		found := new(reactHost).Find(c.reply)
		if found.Text != c.want || (found.Cut != "") != c.cut {
			t.Errorf("%s: got %+v", name, found)
		}
		if again := new(reactHost).Find(found.Text); again.Text != found.Text {
			t.Errorf("%s: found again, it is %q", name, again.Text)
		}
	}
}

func TestASourceCutAtAnyPlaceInItsComponentIsKnownToBe(t *testing.T) {
	const source = "import { Coffee } from \"lucide-react\";\n\nexport default function Teas({ data }) {\n  const label = `${data.length} teas`; /* all */\n" +
		"  return (\n    <ul title={label} className=\"p-2\">\n      {data.map((tea) => <li key={tea}><Coffee /> {tea}</li>)}\n    </ul>\n  );\n}"
	for end := strings.Index(source, "Teas("); end < len(source); end++ {
		if found := new(reactHost).Find(source[:end]); found.Cut == "" {
			t.Errorf("not cut: %q", source[max(0, end-30):end])
		}
	}
}
