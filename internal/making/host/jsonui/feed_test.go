package jsonui

import "testing"

func TestAnOutputTakesWhatItReadsAndDoesNotSet(t *testing.T) {
	const shop = `{"owner": {"name": "Ines", "town": "Wend"}, "teas": [{"name": "Mint"}]}`
	for _, c := range []struct {
		data, sets, reads string
		want              bool
	}{
		{shop, "/form", "/teas", true},
		{shop, "/form", "/teas/0/name", true},
		{shop, "/owner/name", "/owner/town", true},
		{shop, "/owner/name", "/owner/name", false},
		{shop, "/teas/0/name", "/teas", false},
		{shop, "/rows", "/rows", false},
		{shop, "/form", "", false},
		{`[1, 2]`, "/form", ListPath, true},
		{`null`, "/form", "/", false},
	} {
		var usage Usage
		usage.Sets(c.sets, "text")
		usage.Reads([]any{map[string]any{"path": c.reads}}, "path")
		if got := usage.Takes([]byte(c.data)); got != c.want {
			t.Errorf("%+v gives %v", c, got)
		}
	}
}
