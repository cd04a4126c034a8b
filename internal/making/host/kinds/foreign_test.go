package kinds_test

import (
	"strings"
	"testing"

	"github.com/uiproof/uiproof/internal/making/host/kinds"
)

func TestForeignNamesTheHostOfWhatIsPlainlyNotHTML(t *testing.T) {
	const component = "import { useState } from 'react';\nexport default function A() {\n  return <div><p>Hi</p></div>;\n}\n"
	for text, host := range map[string]string{
		component: "react",
		"Here it is:\n```tsx\n" + component + "```":                            "react",
		"<think>Hm.</think>\n```jsx\n" + component + "```":                     "react",
		`{"version": "v0.9", "createSurface": {"surfaceId": "s"}}`:             "a2ui",
		`{"op":"add","path":"/root","value":"a"}`:                              "json-render",
		`{"root": "a", "elements": {"a": {"type": "Text", "props": {}}}}`:      "json-render",
		"<pre>\n" + component + "</pre>":                                       "",
		"A page:\n```html\n<p>Hi</p>\n```\nOr:\n```jsx\n" + component + "```":  "",
		"A page:\n<!doctype html><script type=module>\n" + component:           "",
		"The code:\n<div><script type=text/babel>\n" + component + "</script>": "",
		`{"html": "<p>Hi</p>"}`:                                                "",
		"Error: rate limit exceeded":                                           "",
	} {
		if got := kinds.Foreign(text); (got == "") != (host == "") || !strings.Contains(got, "--host "+host) && host != "" {
			t.Errorf("%q: got %q, want the host %q", text, got, host)
		}
	}
}
