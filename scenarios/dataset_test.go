package scenarios_test

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/uiproof/uiproof/scenarios"
)

func loadDataset(t *testing.T, file, content, settings string) (*scenarios.Config, error) {
	t.Helper()
	return loadFiles(t, map[string]string{file: content, "uiproof.toml": fmt.Sprintf("[[datasets]]\nfile = %q\n%s", file, settings)})
}

func asJSON(text string) string {
	encoded, _ := json.Marshal(text)
	return string(encoded)
}

func asCSV(rows ...[]string) string {
	var text strings.Builder
	_ = csv.NewWriter(&text).WriteAll(rows)
	return text.String()
}

func describeRow(s scenarios.Scenario) string {
	output := "none"
	if s.Output != nil {
		output = *s.Output
	}
	return fmt.Sprintf("%s|%s|%s|%v|%s|%v", s.ID, s.Prompt, s.Data, s.Tags, output, s.Messages)
}

func TestExportsLoadWithAFewLines(t *testing.T) {
	const data, page = `{"name":"Lamp","cost":39.50}`, "<p>Lamp</p>"
	asked := `[{"role":"system","content":"Be brief."},{"role":"user","content":"Show it"},` +
		`{"role":"assistant","content":null,"tool_calls":[{"id":"c1","type":"function","function":{"name":"find","arguments":"{}"}}]},` +
		`{"role":"tool","tool_call_id":"c1","content":` + asJSON(data) + `}`
	reply := `{"role":"assistant","content":"` + page + `"}`
	for name, c := range map[string]struct{ file, content, settings string }{
		"Chat Completions": {"log.jsonl", `{"id":"r1","tags":["shop"],"messages":` + asked + "," + reply + "]}", `columns.messages = "messages"`},
		"a request and its response": {"log.jsonl", `{"id":"r1","meta":{"team":"shop"},"request":{"messages":` + asked + `]},"response":{"choices":[{"message":` + reply + `}]}}`,
			`columns = { messages = "request", output = "response", tags = "meta.team" }`},
		"Responses": {"log.jsonl", `{"id":"r1","tags":"shop","input":[{"role":"user","content":[{"type":"input_text","text":"Show it"}]},{"type":"function_call","call_id":"c1","name":"find"},` +
			`{"type":"function_call_output","call_id":"c1","output":` + asJSON(data) + `}],"output":[{"type":"reasoning"},{"type":"message","role":"assistant","content":[{"type":"output_text","text":"` + page + `"}]}]}`,
			`columns.messages = "input"`},
		"Anthropic": {"log.jsonl", `{"id":"r1","tags":"shop","messages":[{"role":"user","content":"Show it"},{"role":"assistant","content":[{"type":"tool_use","id":"t1","name":"find"}]},` +
			`{"role":"user","content":[{"type":"tool_result","tool_use_id":"t1","content":[{"type":"text","text":` + asJSON(data) + `}]}]},{"role":"assistant","content":[{"type":"text","text":"` + page + `"}]}]}`,
			`columns.messages = "messages"`},
		"the AI SDK": {"log.jsonl", `{"id":"r1","tags":"shop","messages":[{"role":"user","content":"Show it"},` +
			`{"role":"tool","content":[{"type":"tool-result","toolCallId":"c1","toolName":"find","output":{"type":"json","value":` + data + `}}]},` + reply + `]}`, `columns.messages = "messages"`},
		"Langfuse's JSON Lines": {"log.jsonl", `{"id":"r0","type":"SPAN"}` + "\n" + `{"id":"r1","type":"GENERATION","tags":["shop"],"input":` + asJSON(asked+"]") + `,"output":` + asJSON(reply) + `}`,
			"where = '.type == \"GENERATION\"'\ncolumns.messages = 'input'"},
		"Langfuse's CSV": {"log.csv", asCSV([]string{"id", "tags", "input", "output"}, []string{`"r1"`, `["shop"]`, asJSON(asked + "]"), asJSON(reply)}), "columns.messages = 'input'"},
		"Braintrust": {"log.json", `{"events":[{"id":"r1","is_root":true,"tags":["shop"],"input":{"question":"Show it","found":` + data + `},"output":"` + page + `"},{"id":"r2","is_root":false}],"cursor":"x"}`,
			"where = '.is_root'\ncolumns = { prompt = 'input.question', data = '.input.found' }"},
		"a spreadsheet": {"log.csv", asCSV([]string{"Ticket #", "What (asked)", "Payload", "Team", "Page"}, []string{"r1", "Show it", data, "shop", page}),
			"columns = { id = 'ticket #', prompt = 'What (asked)', data = 'Payload', tags = 'Team', output = 'Page' }"},
		"our own keys": {"log.csv", asCSV([]string{"id", "prompt", "data", "tags", "output", "user"}, []string{"r1", "Show it", data, "shop", page, "u7"}), ""},
	} {
		config, err := loadDataset(t, c.file, c.content, c.settings)
		if want := "r1|Show it|" + data + "|[shop]|" + page + "|[]"; err != nil || len(config.Scenarios) != 1 {
			t.Errorf("%s: %v, %v", name, config, err)
		} else if got := describeRow(config.Scenarios[0]); got != want {
			t.Errorf("%s\n got %s\nwant %s", name, got, want)
		}
	}
}

func TestWhatARowBecomes(t *testing.T) {
	const user, calls = `{"role":"user","content":"Go"}`, `{"role":"assistant","tool_calls":[{"id":"1","type":"function","function":{"name":"a"}},{"id":"2","type":"function","function":{"name":"b"}}]}`
	const results = `{"role":"tool","tool_call_id":"1","content":"[1]"},{"role":"tool","tool_call_id":"2","content":"{\"z\":2,\"y\":3}"}`
	for _, c := range []struct{ file, content, settings, want, notes string }{
		{"log.jsonl", `{"m":[` + user + "," + calls + "]}\n" + `{"m":[` + user + "," + calls + "," + results + `,{"role":"assistant","content":"One"},{"role":"user","content":"Less"}],"at":1}`, "columns.messages = 'm'",
			`log-2|Less|{"a":[1],"b":{"z":2,"y":3}}|[]|none|[{user Go} {assistant One}]`, "log.jsonl: ignored 1 column (at) log.jsonl: left out 1 item whose chat ends with the call of a tool"},
		{"log.csv", "Key,Ask,tags,sizes\nurn:a/1,Go,\"red, big\",\"[1,2]\"\n", "columns = { id = 'Key', prompt = 'Ask' }\ntags = 'sheet'", `urn-a-1-SUM|Go|{"tags":"red, big","sizes":[1,2]}|[sheet]|none|[]`, ""},
		{"log.jsonl", `{"data":"[draft] one","promt":"x","tags":{"plan":"pro"}}`, "", `log-1||"[draft] one"|[plan:pro]|none|[]`, `log.jsonl: ignored 1 column (promt); is "promt" meant to be "prompt"?`},
		{"log.jsonl", `{"data":"{\"cut\":","output":"a"}` + "\n" + `{"data":1}` + "\n" + `{"data":2,"output":{"text":"b"}}`, "skip_unusable = true", `log-3||2|[]|b|[]`,
			"log.jsonl: left out 2 unusable items, such as item 1: data: it starts as JSON, but is broken: the JSON ends too early"},
	} {
		config, err := loadDataset(t, c.file, c.content, c.settings)
		if err != nil || len(config.Scenarios) != 1 {
			t.Fatalf("%s: %v, %v", c.content, config, err)
		}
		if id := config.Scenarios[0].ID; strings.HasPrefix(id, "urn-a-1-") {
			c.want = strings.Replace(c.want, "urn-a-1-SUM", id, 1)
		}
		if got, notes := describeRow(config.Scenarios[0]), strings.Join(config.Notes, " "); got != c.want || notes != c.notes {
			t.Errorf("got  %s\nwant %s\ngot  %s\nwant %s", got, c.want, notes, c.notes)
		}
	}
}

func TestNoRowIsMisreadInSilence(t *testing.T) {
	const chat, ask = "columns.messages = 'm'\n", `{"role":"user","content":"Go"}`
	const call, result = `{"type":"function_call","call_id":"1","name":"a"}`, `{"type":"function_call_output","call_id":"1","output":"[1]"}`
	const good = `{"id":"a","m":[` + ask + "," + call + "," + result + `],"output":"<p>"}` + "\n"
	for name, c := range map[string]struct{ content, settings, want string }{
		"tools in the output":     {`{"m":"Go","output":[` + call + "," + result + `,{"role":"assistant","content":"<p>"}]}`, chat, "log-1|Go|[1]|[]|<p>|[]"},
		"a call with no result":   {strings.Repeat(`{"m":[`+ask+","+call+`],"output":"<p>"}`+"\n", 2), chat, "2 items, such as item 1, have a call of a tool but no result that can be read"},
		"no tool":                 {`{"m":"Go"}`, chat, "item 1 has no result of a tool"},
		"only an image":           {good + `{"m":[` + ask + `,{"role":"user","content":[{"type":"image_url"}]}],"output":"<p>"}`, chat, "left out 1 item whose last message of the user has no text"},
		"an empty answer":         {good + `{"m":"Go","output":{"role":"assistant","content":""}}`, chat, "item 2 has an empty or refused answer"},
		"an unknown output":       {good + `{"m":"Go","output":{"text":"Here","html":"<p>"}}`, chat, "a table with the keys text, html, which is no text, message or response of a model; set columns.output"},
		"a prompt beside a chat":  {`{"q":"Go","m":[` + result + `]}`, chat + "columns.prompt = 'q'", "log-1|Go|[1]|"},
		"a cut line":              {good + `{"m":"caf` + "\xc3", chat, "line 2: the JSON ends too early; skip_unusable = true leaves such items out"},
		"a cut line, skipped":     {`{"m":[` + "\n" + good, chat + "skip_unusable = true", "left out 1 unusable item, such as line 1: the JSON ends too early"},
		"only cut lines":          {`{"m":[`, chat + "skip_unusable = true", "has no item that can be checked; line 1"},
		"an id twice, skipped":    {good + good, chat + "skip_unusable = true", `such as item 2: item 1 has the id "a" too`},
		"a list of one":           {`{"r":[{"n":1}]}`, "columns.data = '.r[] | .n'", "log-1||[1]|"},
		"a list of none":          {`{"r":[1]}` + "\n" + `{"r":[]}`, "columns.data = '.r[]'", "log-2||[]|"},
		"the first of a list":     {`{"r":[1,2]}`, "columns.data = 'first(.r[])'", "log-1||1|"},
		"indexes":                 {`{"in":{"args":["Go",{"n":1}]}}`, "columns = { prompt = 'in.args[0]', data = 'in.args.1' }", `log-1|Go|{"n":1}|`},
		"jq without its dot":      {`{"in":{"args":[1]}}`, "columns.data = 'in.args[]'", `starts with a dot, as in ".in.args[]"`},
		"JSON in a text in JSON":  {`{"in":{"body":"{\"q\":\"Go\",\"r\":[1]}"}}`, "columns = { prompt = 'in.body.q', data = '.in.body.r' }", "log-1|Go|[1]|"},
		"a prompt that is JSON":   {`{"prompt":"{\"q\": 1}","data":1}`, "columns = {}", `log-1|{"q": 1}|1|`},
		"text that starts as one": {`{"data":"[\"Dune\"] is a novel"}`, "", `log-1||"[\"Dune\"] is a novel"|`},
		"swapped letters":         {`{"data":1,"feilds":{}}`, "", `is "feilds" meant to be "fields"?`},
	} {
		config, err := loadDataset(t, "log.jsonl", c.content, c.settings)
		got := fmt.Sprint(err)
		if err == nil {
			got = describeRow(config.Scenarios[len(config.Scenarios)-1]) + strings.Join(config.Notes, "\n")
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%s\n got %s\nwant %s", name, got, c.want)
		}
	}
}

func TestAJSONOutputNeedsAHostThatTakesIt(t *testing.T) {
	config, err := loadFiles(t, map[string]string{"log.jsonl": `{"data":1,"output":{"root":"a"}}`, "uiproof.toml": "host = 'json-render'\n[[datasets]]\nfile = 'log.jsonl'"})
	if err != nil || *config.Scenarios[0].Output != `{"root":"a"}` {
		t.Errorf("got %v, %v", config, err)
	}
}

func TestAFaultOfManyRowsIsToldOnce(t *testing.T) {
	const live = "\n[generators.m]\nkind = 'command'\ncommand = ['go']"
	rows := strings.Repeat(`{"question":"Go","payload":"{\"a\": 1","list":[1,2]}`+"\n", 200)
	for settings, want := range map[string]string{
		live:                          "items 1, 2, 3, 4, 5 and 195 more: there is no prompt for the generator; the columns are question, payload, list. Name its column",
		"columns.prompt = 'questoin'": `columns.prompt: no item has anything at "questoin"; the columns are question, payload, list`,
		"columns.data = 'payload'":    "195 more: columns.data: it starts as JSON, but is broken: the JSON ends too early",
		"columns.prompt = '.list[]'":  "195 more: columns.prompt: it gives several values",
		"columns.prompt = '.list['":   `columns.prompt: ".list[": unexpected EOF`,
		"columns.messages = 'list'":   `columns.messages: it holds no message with the role "user"`,
		"where = '.kind == 1'":        `where: none of the 200 items`,
		"seed = 3":                    "seed: does nothing without sample",
		"runs = 3\nmax_runs = 2":      "max_runs: 2 is less than the 3 runs",
		"tags = 'shop'\n[tags.shpo]":  `tags.shpo: no scenario has the tag "shpo"; did you mean "shop"?`,
		"[gates]\n'rows/shop' = 0.9":  `gates.rows/shop: no scenario has the tag "shop"`,
		"[gates]\nrows = 95":          "gates.rows: 95 is not between 0 and 1",
		"[gates]\nrows = 'warn'":      "gates.rows: takes only the share",
	} {
		if _, err := loadDataset(t, "log.jsonl", rows, settings); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%s\n got %v\nwant %s", settings, err, want)
		}
	}
	for _, settings := range []string{"prompt = ''" + live, "[generators.m]\nkind = 'model'\nprovider = 'ollama'\nmodel = 'm'\ntemplate = 'Show {{data}}'"} {
		if _, err := loadDataset(t, "log.jsonl", rows, settings); err != nil {
			t.Errorf("%s: %v", settings, err)
		}
	}
}

func TestASampleIsSeededAndStaysAsTheLogGrows(t *testing.T) {
	sample := func(rows, seed int) (ids []string) {
		var log strings.Builder
		for i := range rows {
			fmt.Fprintf(&log, `{"id":"r%04d","data":1}`+"\n", i)
		}
		config, err := loadDataset(t, "log.jsonl", log.String(), fmt.Sprintf("sample = 50\nseed = %d", seed))
		if err != nil {
			t.Fatal(err)
		}
		for _, scenario := range config.Scenarios {
			ids = append(ids, scenario.ID)
		}
		return ids
	}
	shared := func(a, b []string) int {
		return len(slices.DeleteFunc(slices.Clone(a), func(id string) bool { return !slices.Contains(b, id) }))
	}
	first := sample(1000, 1)
	if len(first) != 50 || !slices.IsSorted(first) || first[49] < "r0800" || !slices.Equal(first, sample(1000, 1)) {
		t.Errorf("got %v", first)
	}
	if grown, other := shared(first, sample(1100, 1)), shared(first, sample(1000, 2)); grown < 40 || other > 10 {
		t.Errorf("a longer log keeps %d rows of the sample, and another seed %d", grown, other)
	}
}

func TestATagOutranksItsDatasetAndARowOutranksBoth(t *testing.T) {
	config, err := loadDataset(t, "log.jsonl", `{"data":{"list":[{"n":1}],"id":1},"tags":"a"}
{"data":{"list":[{"n":1}],"id":1},"tags":"a","show":"all","fields":{"id":"exact"},"expect":[]}
{"data":{"id":1}}`, `fields.id = "optional"
[tags.a]
show = "auto"
fields.id = "ignore"
expect = { records = "list", limit = 1 }
steps = [{ assert = "fidelity" }]`)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, s := range config.Scenarios {
		id := s.Fields["id"]
		got = append(got, fmt.Sprint(s.Show, " ", id.Ignore, id.Exact, id.Optional, len(s.Expect), len(s.Steps)))
	}
	if want := []string{"auto true false false 1 1", "all false true false 0 1", " false false true 0 0"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestTagsAndOutputsAreNoPartOfWhatIsAsked(t *testing.T) {
	plain := scenarios.Scenario{Prompt: "Go"}
	logged, opened := plain, plain
	logged.Tags, logged.Output, logged.MaxRuns = []string{"a"}, new("<p>"), 12
	opened.Messages = []scenarios.Message{{Role: "user", Content: "Hello"}}
	if logged.Hash() != plain.Hash() || opened.Hash() == plain.Hash() {
		t.Error("only the messages should change the hash")
	}
}
