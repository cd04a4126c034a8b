package jsonui

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
)

var patches = Format{Keys: []string{"op"}, Sign: regexp.MustCompile(`\bop["']?\s*:`)}

const (
	first  = `{"op":"a","text":"</a2ui-json> and ` + "```" + `"}`
	second = `{"op":"b","value":{"n":1}}`
	both   = first + "\n" + second + "\n"
	pretty = "{\n  \"op\": \"a\",\n  \"value\": [\n    {\"n\": 1}\n  ]\n}\n"
)

var replies = map[string]struct{ reply, want string }{
	"lines":             {both, both},
	"no last break":     {strings.TrimSpace(both), both},
	"fenced":            {"Here [it is]:\n```spec\n" + both + "```\n{Enjoy}", both},
	"unclosed fence":    {"```jsonl\n" + both, both},
	"inline":            {"First:\n" + first + "\nThen, as \"op\": {\"x\": 1} says:\n" + second + "\nDone.", both},
	"tags":              {"Hi <a2ui-json>" + first + "</a2ui-json> and\n<a2ui-json>\n" + second + "\n</a2ui-json>", both},
	"delimiter":         {"Hi.---a2ui_JSON---[" + second + "]", "[" + second + "]\n"},
	"events":            {"data: " + first + "\n\ndata: " + second + "\n\ndata: [DONE]\n", both},
	"pretty":            {"Sure.\n" + pretty + pretty + "Bye.", pretty + pretty},
	"reasoning":         {"<think>\n" + second + "\n</think>\n" + both, both},
	"other JSON":        {"For\n```json\n{\"n\": 1}\n```\nuse\n```json\n" + both + "```", both},
	"unknown message":   {both + `{"n": 1}`, both + "{\"n\": 1}\n"},
	"extra brace":       {second + "}\n" + both + "Bye.", second + "}\n" + both},
	"missing brace":     {"```\n" + both + `{"op":{"n":1}` + "\n```", both + `{"op":{"n":1}` + "\n"},
	"lost start":        {both + `"op":"c"}` + "\nBye.", both + `"op":"c"}` + "\n"},
	"broken in tags":    {"<a2ui-json>[{op: 1}]</a2ui-json> Bye.", "[{op: 1}]\n"},
	"broken and pretty": {"{\n  op: 1,\n}\nBye.", "{\n  op: 1,\n}\n"},
	"none":              {"I cannot do that.\n{\"n\": 1}", ""},
}

func TestFindKeepsTheMessagesAndNothingElse(t *testing.T) {
	for name, c := range replies {
		if got := patches.Find(c.reply); got.Text != c.want || got.Cut != "" {
			t.Errorf("%s: got %+v, want %q", name, got, c.want)
		}
	}
}

func TestFindKnowsACutAtAnyPlace(t *testing.T) {
	for _, whole := range []string{second, strings.TrimSpace(pretty), "[" + second + ",\n" + second + "]"} {
		for length := 1; length < len(whole); length++ {
			found := patches.Find("```json\n" + both + whole[:length])
			// A list that ends with a whole line cannot be told from one that lacks its bracket.
			if strings.HasSuffix(whole[:length], "\n") && found.Cut == "" && len(patches.Read(found.Text).Faults) > 0 {
				continue
			}
			if again := patches.Find(found.Text); found.Cut == "" || again != found {
				t.Errorf("%q gives %+v, and then %+v", whole[:length], found, again)
			}
		}
	}
}

func TestOnlyAReplyThatMovedOnOutlivesTheTokenLimit(t *testing.T) {
	for reply, whole := range map[string]bool{both: false, "```\n" + both: false, "```\n" + both + "```\nI hope": true} {
		if got := patches.Find(reply).Finished("length"); (got.Cut == "") != whole {
			t.Errorf("%q gives %+v", reply, got)
		}
	}
}

func FuzzFind(f *testing.F) {
	for _, c := range replies {
		f.Add(c.reply)
	}
	f.Fuzz(func(t *testing.T, reply string) {
		found := patches.Find(reply).Text
		if again := patches.Find(found).Text; again != found {
			t.Errorf("found %q, and in that %q", found, again)
		}
		patches.Read(found)
	})
}

func TestReadGivesLinesAndSavesWhatIsWhole(t *testing.T) {
	for output, want := range map[string]string{
		both:   "map[:1] map[:2]",
		pretty: "map[:1 /op:2 /value:3 /value/0:4]",
		`{"name":"x","messages":[` + "\n" + second + ",\n" + second + "]}": "map[:2] map[:3]",
		`{"spec":` + second + "}":                      "map[:1]",
		both + second + "}":                            "map[:1] map[:2] map[:3] fault:3",
		"[\n" + second + ",\n{oops},\n" + second + "]": "map[:2] map[:4] fault:3",
		`{"op":{"n":1}` + "\n" + second:                "map[:2] fault:1",
	} {
		stream := patches.Read(output)
		var got []string
		for _, message := range stream.Messages {
			got = append(got, fmt.Sprint(message.Lines))
		}
		for _, fault := range stream.Faults {
			got = append(got, fmt.Sprint("fault:", fault.Line))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q gives %q, want %q", output, got, want)
		}
	}
}
