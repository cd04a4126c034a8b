package harness_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/uiproof/uiproof/fixtures"
	"github.com/uiproof/uiproof/harness"
	"github.com/uiproof/uiproof/internal/making/llm/llmtest"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

type chatMessage struct{ Role, Content string }

func messagesOf(call llmtest.Call) (messages []chatMessage) {
	_ = json.Unmarshal(call.Fields["messages"], &messages)
	return messages
}

// obedient answers "ID RUN" with the demo's faulty page. Given feedback, it puts right only the wrong lines that it
// names or stands next to, and those that lack a price or draw a bar which it names.
func obedient(call llmtest.Call) llmtest.Answer {
	messages := messagesOf(call)
	name := strings.Join(strings.Fields(messages[0].Content)[:2], "/") + ".html"
	faulty, _ := fs.ReadFile(fixtures.Demo(true), name)
	right, _ := fs.ReadFile(fixtures.Demo(false), name)
	lines, feedback := strings.Split(string(faulty), "\n"), messages[len(messages)-1].Content
	for i, line := range strings.Split(string(right), "\n") {
		price := regexp.MustCompile(`\$[\d,]+`).FindString(line)
		placed := strings.Contains(feedback, fmt.Sprintf("Line %d:", i+1)) || strings.Contains(feedback, fmt.Sprintf("Line %d:", i+2))
		bar := regexp.MustCompile(`the bar for (\w+)`).FindStringSubmatch(feedback)
		if len(messages) > 1 && (placed || bar != nil && strings.Contains(line, bar[1]) || price != "" && strings.Contains(feedback, price+" for ")) {
			lines[i] = line
		}
	}
	return llmtest.Say(strings.Join(lines, "\n"))
}

func describeAttempts(run results.Run) (text string) {
	for _, attempt := range run.Attempts {
		text += fmt.Sprintf("%d.%d %s, ", attempt.Turn, attempt.Number, attempt.Run.Verdict)
	}
	return text + string(run.Verdict)
}

func TestTheDemosFaultyPagesPassAfterOneRepair(t *testing.T) {
	server := llmtest.Start(t, obedient)
	config, err := scenarios.Demo()
	if err != nil {
		t.Fatal(err)
	}
	config.Generators = map[string]scenarios.Generator{"m": {Kind: "model", Repair: 2, Template: "{{id}} {{run}} {{data}}",
		Service: scenarios.Service{BaseURL: server.URL, Model: "m", Price: &scenarios.Price{Input: 10, Output: 20}}}}
	recorded := t.TempDir()
	record := sampleReceipts(t, harness.Options{Config: config, Record: recorded}).Record
	const sentence = "m: 4 of 9 runs passed at the first try, and 9 after 5 repairs"
	if got := record.Repairs[0].Sentence; record.Verdict != results.Passed || got != sentence+", which cost 0.0100 of 0.0280 in all." {
		t.Fatalf("%s: %s", record.Verdict, got)
	}
	if run := record.Scenarios[0].Runs[0]; describeAttempts(run) != "1.1 failed, 1.2 passed, passed" || run.Generation.InputTokens != 200 ||
		!strings.Contains(run.Attempts[1].Feedback, `$864 is shown with "Ombrelle Skyways", but belongs to "Bramblejet". Line 92: `) {
		t.Errorf("%s, %+v, after %q", describeAttempts(run), run.Generation, run.Attempts[1].Feedback)
	}
	config.Generators, config.Scenarios = map[string]scenarios.Generator{"m": {Kind: "replay", Dir: recorded}}, config.Scenarios[:1]
	if got := sampleReceipts(t, harness.Options{Config: config}).Record.Repairs[0].Sentence; got != "m: 0 of 3 runs passed at the first try, and 3 after 3 repairs." {
		t.Errorf("the replay: %s", got)
	}
}

func TestARunThatEndsBetweenAttemptsRepeatsNoCall(t *testing.T) {
	ctx, kill := context.WithCancel(t.Context())
	var asked []int
	options := harness.Options{Config: receiptConfig(1, scenarios.Service{}), Repair: new(3), Out: t.TempDir()}
	options.Config.Generators = nil
	options.Generators = map[string]harness.Generator{"ours": harness.GeneratorFunc(func(own context.Context, request harness.Request) (harness.Page, error) {
		if request.Attempt == 3 && ctx.Err() == nil {
			kill()
			return harness.Page{}, own.Err()
		}
		if asked = append(asked, request.Attempt); request.Attempt == 3 && strings.Contains(request.Previous, "$42.02") && strings.Contains(request.Feedback, "$42.50") {
			return harness.Page{HTML: receiptPage("$42.50")}, nil
		}
		return harness.Page{HTML: receiptPage(fmt.Sprint("$42.0", request.Attempt))}, nil
	})}
	result, err := harness.Run(ctx, options)
	if err != nil || result.Record.Verdict == results.Passed {
		t.Fatal(result, err)
	}
	if err := os.Remove(result.Folder.Path("results.json")); err != nil { // which a killed run does not write
		t.Fatal(err)
	}
	for _, view := range []string{"report.html", "summary.md", "junit.xml", "manifest.json"} {
		_ = os.Remove(result.Folder.Path(view))
	}
	options.Resume, options.Repair = options.Out, nil
	run := sampleReceipts(t, options).Record.Scenarios[0].Runs[0]
	if got := describeAttempts(run); got != "1.1 failed, 1.2 failed, 1.3 passed, passed" || !slices.Equal(asked, []int{0, 2, 3}) {
		t.Errorf("%s, after the calls %v", got, asked)
	}
}

func TestARepairBeyondTheBudgetIsNotMade(t *testing.T) {
	server := llmtest.Start(t, func(llmtest.Call) llmtest.Answer { return llmtest.Say(receiptPage("$1.00")) })
	config := receiptConfig(1, scenarios.Service{BaseURL: server.URL, Model: "m"})
	config.Budget.Tokens = 300
	record := sampleReceipts(t, harness.Options{Config: config, Repair: new(5)}).Record
	if got := describeAttempts(record.Scenarios[0].Runs[0]); got != "1.1 failed, 1.2 failed, 1.3 not-tested, not-tested" || record.Verdict != results.Blocked {
		t.Errorf("%s: %s", record.Verdict, got)
	}
}

func TestARepairThatCannotBeMadeSaysSo(t *testing.T) {
	config := receiptConfig(1, scenarios.Service{})
	config.Generators = nil
	record := sampleReceipts(t, harness.Options{Config: config, Repair: new(1), Generators: map[string]harness.Generator{
		"ours": harness.GeneratorFunc(func(_ context.Context, request harness.Request) (harness.Page, error) {
			return harness.Page{HTML: receiptPage("$1.00")}, map[bool]error{true: fs.ErrClosed}[request.Attempt > 1]
		})}}).Record
	if want := "blocked: the page did not pass, and its repair could not be made: " + fs.ErrClosed.Error(); !strings.HasSuffix(record.Reasons[0], want) {
		t.Error(record.Reasons)
	}
}

func TestEachTurnIsCheckedAndTheViewSaysWhereItBroke(t *testing.T) {
	const ash, elm, oak = "<li>Ashwing, $120</li>", "<li>Elmjet, $98</li>", "<li>Oakair, $77</li>"
	list := func(items string) llmtest.Answer {
		return llmtest.Say(`<!doctype html><html lang="en"><title>Fares</title><main><h1>Fares</h1><ul>` + items + "</ul></main></html>")
	}
	var mu sync.Mutex
	var longest []chatMessage
	server := llmtest.Start(t, func(call llmtest.Call) llmtest.Answer {
		mu.Lock()
		defer mu.Unlock()
		if longest = messagesOf(call); strings.Contains(longest[len(longest)-1].Content, "Oakair") {
			return list(oak)
		}
		return list(ash + elm) // it never filters
	})
	config := receiptConfig(1, scenarios.Service{BaseURL: server.URL, Model: "m"})
	config.Scenarios[0] = scenarios.Scenario{ID: "fares", Prompt: "Fares", Runs: 1, Show: scenarios.ShowAuto,
		Messages: []scenarios.Message{{Role: "user", Content: "Hello"}, {Role: "assistant", Content: "Hi"}},
		Data:     []byte(`[{"name":"Ashwing","price":120,"stops":0},{"name":"Elmjet","price":98,"stops":1}]`),
		Turns: []scenarios.Turn{{Prompt: "Only non-stop", Expect: []scenarios.Expectation{{Where: ".stops == 0"}}},
			{Prompt: "And tomorrow?", Data: []byte(`[{"name":"Oakair","price":77}]`)}}}
	recorded := t.TempDir()
	result := sampleReceipts(t, harness.Options{Config: config, Repair: new(1), Record: recorded})
	scenario := result.Record.Scenarios[0]
	const want = "1.1 passed, 2.1 failed, 2.2 failed, 3.1 passed, failed"
	if run := scenario.Runs[0]; describeAttempts(run) != want || scenario.TurnSummary != "the conversation broke at turn 2 in run 1" ||
		run.Findings[0].Picture == "" || !strings.Contains(result.Record.Reasons[0], "; in turn 2 (fidelity/selection)") {
		t.Errorf("%s: %s, %q", describeAttempts(run), scenario.TurnSummary, result.Record.Reasons)
	}
	var said []string
	for _, message := range longest {
		said = append(said, fmt.Sprintf("%s %.5s", message.Role, message.Content))
	}
	if got := strings.Join(said, "|"); got != "user Hello|assistant Hi|user Fares|assistant <!doc|user Only |assistant <!doc|user And t" {
		t.Errorf("the last turn was sent %s", got)
	}
	config.Generators = map[string]scenarios.Generator{"model": {Kind: "replay", Dir: recorded}}
	replayed := sampleReceipts(t, harness.Options{Config: config})
	again, err := harness.Compare(t.Context(), string(result.Folder), string(replayed.Folder), harness.Options{Out: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	if run := again.Record.Scenarios[1].Runs[0]; describeAttempts(run) != want || !strings.HasPrefix(run.Attempts[1].Run.Source, "evidence/b/") {
		t.Errorf("the replay: %s, from %s", describeAttempts(run), run.Attempts[1].Run.Source)
	}
}

func TestAGoodTurnDoesNotMakeUpForABadOne(t *testing.T) {
	config := receiptConfig(1, scenarios.Service{})
	config.Generators, config.Gates = nil, map[string]scenarios.Gate{"fidelity": {Min: new(0.75)}}
	config.Scenarios[0] = scenarios.Scenario{ID: "fares", Prompt: "Fares", Runs: 1, Turns: []scenarios.Turn{{Prompt: "Again"}},
		Data: []byte(`[{"name":"Ashwing","price":120},{"name":"Elmjet","price":98}]`)}
	run := sampleReceipts(t, harness.Options{Config: config, Generators: map[string]harness.Generator{
		"ours": harness.GeneratorFunc(func(_ context.Context, request harness.Request) (harness.Page, error) {
			items := map[bool]string{false: "<li>Ashwing<li>Elmjet", true: "<li>Ashwing, $120<li>Elmjet, $98"}[request.Turn == 2]
			return harness.Page{HTML: `<!doctype html><html lang="en"><title>Fares</title><main><h1>Fares</h1><ul>` + items + "</ul></main></html>"}, nil
		})}}).Record.Scenarios[0].Runs[0]
	if got := describeAttempts(run); got != "1.1 failed, 2.1 passed, failed" || *run.Score != *run.Attempts[0].Run.Score {
		t.Errorf("%s, with the score %v", got, *run.Score)
	}
}

func TestAPageThatBlocksItselfIsToldSo(t *testing.T) {
	for host, c := range map[string]struct{ first, repaired, told string }{
		"html": {strings.Replace(receiptPage("$42.50"), "</main>", `</main><script src="https://cdn.example.test/up.js"></script>`, 1), receiptPage("$42.50"),
			"1. The page needs the script https://cdn.example.test/up.js, which cannot be loaded. Write the page without it."},
		"react": {"import Is from 'is-number'\nexport default () => <p>{String(Is(1))}</p>", "export default ({ data }) => <main><h1>Receipt</h1>{Object.values(data).map((v) => <p key={v}>{v}</p>)}</main>",
			"1. The package is-number cannot be imported. Write the component without it."},
	} {
		config := receiptConfig(1, scenarios.Service{})
		config.Generators, config.Host = nil, host
		run := sampleReceipts(t, harness.Options{Config: config, Repair: new(1), Generators: map[string]harness.Generator{
			"ours": harness.GeneratorFunc(func(_ context.Context, request harness.Request) (harness.Page, error) {
				return harness.Page{HTML: map[bool]string{false: c.first, true: c.repaired}[request.Feedback == c.told]}, nil
			})}}).Record.Scenarios[0].Runs[0]
		if got := describeAttempts(run); got != "1.1 blocked, 1.2 passed, passed" {
			t.Errorf("%s: %s: %+v", host, got, run.Attempts)
		}
	}
}
