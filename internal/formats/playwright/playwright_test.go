package playwright_test

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/uiproof/uiproof/harness"
	"github.com/uiproof/uiproof/internal/tests/npmtest"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

func shop(t *testing.T) *httptest.Server {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<!doctype html><title>Shop</title><h1>Shop</h1>`)
	}))
	t.Cleanup(server.Close)
	return server
}

func run(t *testing.T, url string, tests harness.PlaywrightTests) *harness.Result {
	t.Helper()
	tests.Dir = cmp.Or(tests.Dir, npmtest.Install(t, "testdata/project"))
	result, err := harness.Playwright(t.Context(), tests, harness.Options{App: harness.App{URL: url}, Out: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	if faults, err := result.Folder.Verify(); err != nil || len(faults) > 0 {
		t.Errorf("the evidence is not whole: %v %v", err, faults)
	}
	return result
}

// expect compares the record's verdict, and then each test's title, verdict, code and attempts.
func expect(t *testing.T, record *results.Record, want ...string) {
	t.Helper()
	got := []string{string(record.Verdict)}
	for _, scenario := range record.Scenarios {
		for _, run := range scenario.Runs {
			words := []string{scenario.ID[strings.LastIndex(scenario.ID, " ")+1:], string(run.Verdict), string(run.Test.Code)}
			for _, attempt := range run.Test.Attempts {
				words = append(words, attempt.Status)
			}
			got = append(got, strings.Join(strings.Fields(strings.Join(words, " ")), " "))
		}
	}
	if !slices.Equal(got, want) {
		t.Fatalf("got  %q\nwant %q\n%q", got, want, record.Reasons)
	}
}

func mentions(t *testing.T, sentences []string, part string) {
	t.Helper()
	if !strings.Contains(strings.Join(sentences, "\n"), part) {
		t.Errorf("%q is not in %q", part, sentences)
	}
}

func TestFourKindsOfResult(t *testing.T) {
	result := run(t, shop(t).URL, harness.PlaywrightTests{})
	expect(t, result.Record, "failed", "passes passed passed", "fails failed assertion failed failed", "flaky passed failed passed", "skipped not-tested skipped")
	all := result.Record.Scenarios
	if flaky := all[2].Runs[0]; !flaky.Test.Flaky || flaky.Findings[0].Rule != "flow/flaky" || flaky.Findings[0].Level != results.Warn {
		t.Errorf("the flaky test is not flagged: %+v", flaky)
	}
	mentions(t, []string{all[3].Runs[0].Skipped}, "needs a payment sandbox")
	mentions(t, result.Record.Reasons, `Expected: "Cart"; Received: "Shop"`)
	if want := fmt.Sprintf("%.6x", sha256.Sum256([]byte("\x00shop.spec.js\x00shop\x00passes"))); all[0].Runs[0].Test.ID != want {
		t.Errorf("the id is %s, want %s", all[0].Runs[0].Test.ID, want)
	}
	var kept []string
	for _, attachment := range all[1].Runs[0].Test.Attempts[1].Attachments {
		content, err := os.ReadFile(result.Folder.Path(attachment.File))
		if err != nil || fmt.Sprintf("%x", sha256.Sum256(content)) != attachment.SHA256 {
			t.Errorf("%+v: %v", attachment, err)
		}
		kept = append(kept, attachment.Name+filepath.Ext(attachment.File))
	}
	mentions(t, kept, "screenshot.png")
	mentions(t, kept, "trace.zip")
	if strings.Contains(fmt.Sprint(result.Record.Notes), "Warning") {
		t.Errorf("a false warning: %q", result.Record.Notes)
	}
}

func TestAFilterAndAConfigThatIgnoresTheBaseURL(t *testing.T) {
	other := shop(t).URL
	t.Setenv("OTHER_BASE_URL", other)
	record := run(t, shop(t).URL, harness.PlaywrightTests{Grep: "passes"}).Record
	expect(t, record, "passed", "passes passed passed", "fails not-tested", "flaky not-tested", "skipped not-tested")
	mentions(t, record.Notes, "ignores the base URL "+record.App.Origin+" (its own is "+other+")")
}

func TestAStrayOnlyAndAMissingBrowserBlock(t *testing.T) {
	t.Setenv("FOCUS", "1")
	t.Setenv("OTHER_BROWSER", filepath.Join(t.TempDir(), "none"))
	record := run(t, shop(t).URL, harness.PlaywrightTests{}).Record
	expect(t, record, "blocked", "passes blocked browser failed failed", "fails not-tested", "flaky not-tested", "skipped not-tested")
	mentions(t, record.Reasons, "look for a test.only")
}

func TestNoAppAndNoTimeBlock(t *testing.T) {
	dead := shop(t)
	dead.Close()
	expect(t, run(t, dead.URL, harness.PlaywrightTests{}).Record, "blocked", "run blocked preview-unavailable")
	record := run(t, shop(t).URL, harness.PlaywrightTests{Timeout: time.Millisecond}).Record
	expect(t, record, "blocked", "run blocked error")
	mentions(t, record.Reasons, "did not end within 1ms")
}

func TestARedSuiteStaysRed(t *testing.T) {
	t.Setenv("STRICT", "1")
	record := run(t, shop(t).URL, harness.PlaywrightTests{Grep: "flaky"}).Record
	expect(t, record, "failed", "flaky failed error failed passed", "passes not-tested", "fails not-tested", "skipped not-tested")
	mentions(t, record.Reasons, "failOnFlakyTests")
	mentions(t, record.Notes, `reporter "./veto.js" was not run`)

	// A reporter that is added through the environment can fail a run, of which the report says nothing.
	t.Setenv("STRICT", "")
	t.Setenv("PW_TEST_REPORTER", filepath.Join(npmtest.Install(t, "testdata/project"), "veto.js"))
	record = run(t, shop(t).URL, harness.PlaywrightTests{Grep: "flaky"}).Record
	expect(t, record, "blocked", "flaky passed failed passed", "passes not-tested", "fails not-tested", "skipped not-tested", "run blocked error")
	mentions(t, record.Reasons, "Playwright ended with exit status 1")
}

func TestARedReportStaysRed(t *testing.T) {
	const passed = `{"status": "expected", "annotations": [{"type": 1, "description": {"a": []}}, null], "results": [{"status": "passed", "attachments": [{"name": 7}]}]}`
	lenient := &scenarios.Config{Gates: map[string]scenarios.Gate{"flow": {Level: results.Warn}, "pass_rate": {Min: new(0.5)}}}
	for _, c := range []struct {
		rest, tests string
		want        results.Verdict
	}{
		{`"stats": {"unexpected": 0}`, passed, results.Passed},
		{`"stats": {"unexpected": 1}`, passed, results.Blocked},
		{`"errors": [{"message": 404}]`, passed, results.Blocked},
		{`"config": {}`, passed + `, {"status": "unexpected", "results": [{"status": "failed"}]}`, results.Failed},
		{`"config": {"failOnFlakyTests": true}`, `{"status": "flaky", "results": [{"status": "failed"}, {"status": "passed"}]}`, results.Failed},
	} {
		file := filepath.Join(t.TempDir(), "report.json")
		if err := os.WriteFile(file, fmt.Appendf(nil, `{%s, "suites": [{"specs": [{"title": 1, "file": "a.ts", "tests": [%s]}]}]}`, c.rest, c.tests), 0o644); err != nil {
			t.Fatal(err)
		}
		result, err := harness.Playwright(t.Context(), harness.PlaywrightTests{Import: file}, harness.Options{Config: lenient, Out: t.TempDir()})
		if err != nil {
			t.Fatal(err)
		}
		if result.Record.Verdict != c.want {
			t.Errorf("%s, %s: %s %q", c.rest, c.tests, result.Record.Verdict, result.Record.Reasons)
		}
	}
}

func TestImport(t *testing.T) {
	dir, outside := t.TempDir(), filepath.Join(t.TempDir(), "private.txt")
	spec := func(title, status, result string) string {
		return fmt.Sprintf(`{"title": %q, "file": "a.spec.ts", "tests": [{"status": %q, "expectedStatus": "passed", "results": [%s]}]}`, title, status, result)
	}
	failure := func(title, message string) string {
		return spec(title, "unexpected", fmt.Sprintf(`{"status": "failed", "error": {"message": %q}}`, message))
	}
	specs := []string{
		failure("down", "page.goto: net::ERR_CONNECTION_REFUSED at http://localhost:3000/cart"),
		failure("elsewhere", "page.goto: net::ERR_CONNECTION_REFUSED at http://localhost:30001/"),
		failure("quotes", `expect(received).toBe("browserType.launch: no")`),
		spec("slow", "unexpected", `{"status": "timedOut"}`),
		spec("stopped", "skipped", `{"status": "interrupted"}`),
		spec("unreached", "skipped", ""),
		spec("repeated", "expected", fmt.Sprintf(`{"status": "passed", "attachments": [
			{"name": "video", "contentType": "video/webm", "path": "C:\\ci\\test-results\\a\\video.webm"},
			{"name": "../page", "contentType": "text/html", "body": "PGI+"}, {"name": "private", "contentType": "text/plain", "path": %q}]}`, outside)),
		spec("repeated", "expected", `{"status": "passed"}`),
	}
	report := "\ufeff> npm test\r\n" + `{"config": {"projects": [{"outputDir": "C:/ci/test-results"}]}, "suites": [{"specs": [` + strings.Join(specs, ",") + "]}]}"
	for name, content := range map[string]string{filepath.Join(dir, "report.json"): report, filepath.Join(dir, "test-results", "a", "video.webm"): "film", outside: "private"} {
		if err := results.Folder(filepath.Dir(name)).WriteFile(filepath.Base(name), []byte(content)); err != nil {
			t.Fatal(err)
		}
	}
	record := run(t, "http://localhost:3000", harness.PlaywrightTests{Dir: dir, Import: filepath.Join(dir, "report.json")}).Record
	expect(t, record, "failed", "down blocked preview-unavailable failed", "elsewhere failed error failed", "quotes failed assertion failed",
		"slow failed timeout timedOut", "stopped blocked interrupted interrupted", "unreached not-tested", "repeated passed passed", "repeated passed passed")
	first := record.Scenarios[6].Runs[0]
	if got := fmt.Sprint(first.Logs); got != fmt.Sprintf("[evidence/%[1]s/attempt-1-1-video.webm evidence/%[1]s/attempt-1-2--page.txt]", first.Test.ID) {
		t.Errorf("kept %s", got)
	}
	mentions(t, []string{first.Notes[0].Message}, "the private of attempt 1 was not kept")
}
