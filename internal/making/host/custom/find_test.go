package custom

import "testing"

func TestFindTakesAnOutputOfAnyFormat(t *testing.T) {
	const card = `{"type": "Card", "body": [{"type": "Text", "text": "A long enough text"}]}`
	for _, c := range []struct {
		reply, want string
		cut         bool
	}{
		{"root = Stack([a])\na = Text(\"Hi\")\n", "root = Stack([a])\na = Text(\"Hi\")\n", false},
		{"Sure:\n" + card + "\nEnjoy!", card + "\n", false},
		{card + "\n" + card + "\n", card + "\n" + card + "\n", false},
		{card + "\n{\"broken\": }\n", card + "\n{\"broken\": }\n", false},
		{"```json\n" + card + "\n```\nRun:\n```sh\nls\n```", card + "\n", false},
		{card[:40], card[:40], true},
		{"<think>First I", "", true},
	} {
		got := anyOutput{}.Find(c.reply)
		if got.Text != c.want || (got.Cut != "") != c.cut || (anyOutput{}).Find(got.Text).Text != got.Text {
			t.Errorf("%q: got %+v", c.reply, got)
		}
	}
}
