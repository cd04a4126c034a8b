package main

import (
	"bytes"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/uiproof/uiproof/internal/entry/cli"
	"github.com/uiproof/uiproof/internal/tests/slow"
	"github.com/uiproof/uiproof/results"
)

func TestMain(m *testing.M) {
	_, _ = os.Setenv("UIPROOF_PASSWORD", password), os.Setenv("UIPROOF_TOTP_SECRET", totpSecret) // the names are valid
	os.Exit(m.Run())
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// checkout is a copy of the example in a repository of its own.
type checkout struct {
	testing.TB
	dir, head string
}

func newCheckout(t testing.TB) checkout {
	c := checkout{TB: t, dir: t.TempDir()}
	check(t, os.CopyFS(c.dir, os.DirFS(".")))
	check(t, os.RemoveAll(filepath.Join(c.dir, ".uiproof")))
	for _, args := range []string{"init", "-c user.name=t -c user.email=t@example.com -c commit.gpgsign=false commit --allow-empty -m first", "rev-parse HEAD"} {
		output, err := exec.Command("git", append([]string{"-C", c.dir}, strings.Fields(args)...)...).Output()
		check(t, err)
		c.head = strings.TrimSpace(string(output))
	}
	return c
}

func (c checkout) editSuite(old, replacement string) {
	const name = "uiproof.toml"
	content, err := os.ReadFile(filepath.Join(c.dir, name))
	if check(c, err); !bytes.Contains(content, []byte(old)) {
		c.Fatalf("%s does not hold %s", name, old)
	}
	check(c, os.WriteFile(filepath.Join(c.dir, name), bytes.Replace(content, []byte(old), []byte(replacement), 1), 0o644))
}

func (c checkout) serve(app http.Handler) string {
	server := httptest.NewServer(app)
	c.Cleanup(server.Close)
	return server.URL
}

// verify runs the real command, requires its exit code, and returns the record and its folder. Steps
// get long enough for a slow machine.
func (c checkout) verify(code int, suite string, flags ...string) (*results.Record, string) {
	c.Helper()
	var stdout, stderr bytes.Buffer
	out := c.TempDir()
	args := append([]string{"verify", filepath.Join(c.dir, suite), "--json", "--out", out, "--timeout", "30s"}, flags...)
	if got := cli.Run(c.Context(), args, nil, &stdout, &stderr); got != code {
		c.Fatalf("exit code %d, want %d\n%s%.4000s", got, code, &stderr, &stdout)
	}
	record := &results.Record{}
	check(c, json.Unmarshal(stdout.Bytes(), record))
	return record, out
}

// faults lists all that kept a record from passing.
func faults(record *results.Record) []string {
	all := slices.Clone(record.App.Blockers)
	for _, scenario := range record.Scenarios {
		for _, run := range scenario.Runs {
			for _, finding := range run.Findings {
				if finding.Level == results.Error {
					all = append(all, fmt.Sprint(finding.Rule, " ", finding.Viewports, " ", finding.Message))
				}
			}
			for _, blocker := range run.Blockers {
				all = append(all, blocker.Cause)
			}
		}
	}
	return all
}

// wantFaults requires just these faults, in order. In each, "…" stands for any text.
func wantFaults(t *testing.T, record *results.Record, want ...string) {
	t.Helper()
	got := faults(record)
	if !slices.EqualFunc(got, want, func(fault, pattern string) (found bool) {
		for part := range strings.SplitSeq(pattern, "…") {
			if _, fault, found = strings.Cut(fault, part); !found {
				break
			}
		}
		return found
	}) {
		t.Errorf("got:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestTheSuitePassesOnTheAppThatItStarts(t *testing.T) {
	t.Parallel()
	c := newCheckout(t)
	program := filepath.Join(t.TempDir(), "app.exe")
	check(t, exec.Command("go", "build", "-o", program, ".").Run())
	c.editSuite(`"go", "run", "."`, fmt.Sprintf(`%q, "-bug="`, program))
	record, out := c.verify(0, "uiproof.toml")
	if app := record.App; app.Commit.Alignment != results.CommitConfirmed || len(app.Project.Files) < 10 || app.Log == "" || len(record.Scenarios) != 4 {
		t.Errorf("%+v", app)
	}
	for _, scenario := range record.Scenarios {
		if findings := scenario.Runs[0].Findings; len(findings) > 0 {
			t.Errorf("%s: %+v", scenario.ID, findings)
		}
	}
	c.wantNoSecrets(out)
}

func (c checkout) wantNoSecrets(out string) {
	var state struct{ Cookies []struct{ Value string } }
	saved, err := os.ReadFile(filepath.Join(c.dir, ".uiproof", "storage-state.json"))
	check(c, err)
	check(c, json.Unmarshal(saved, &state))
	secrets := []string{password, totpSecret}
	for _, cookie := range state.Cookies {
		secrets = append(secrets, cookie.Value)
	}
	check(c, filepath.WalkDir(out, func(path string, _ fs.DirEntry, err error) error {
		content, _ := os.ReadFile(path) // a folder has none
		if slices.ContainsFunc(secrets, func(secret string) bool { return bytes.Contains(content, []byte(secret)) }) {
			c.Errorf("%s holds a secret", path)
		}
		return err
	}))
}

func TestSlowEachBugIsCaughtForItsOwnReason(t *testing.T) {
	slow.OnlyWhole(t)
	t.Parallel()
	cases := map[string]struct {
		scenario string
		// step is the one that fails. It is given less time, which it would only wait out.
		step   string
		code   int
		faults []string
	}{
		settingReverts: {"settings", "digest-kept", 1, []string{"flow/assertion [desktop mobile] step 8 (digest-kept…it is not checked"}},
		saveFails: {"settings", "saved", 1, []string{
			"flow/server-error [desktop mobile] …PUT /api/settings answered 500", "flow/assertion [desktop mobile] step 5 (saved…answered 500"}},
		deleteIgnored:   {"delete", "gone", 1, []string{"flow/assertion [desktop mobile] step 4 (gone…still visible"}},
		shortList:       {"list", "", 1, []string{"flow/short-read [desktop mobile] …prints 50…40 rows"}},
		wrongRecord:     {"record", "", 1, []string{`fidelity/no-answer [desktop mobile] …such as "Birch Books"; it says …Birch Cycles`}},
		dialogOffScreen: {"delete", "", 1, []string{"flow/action [mobile] step 2 (confirm…outside the 390×844 window"}},
		staleCommit:     {"record", "", 2, []string{"the app serves commit 0ddc0de5c0ff, but HEAD is"}},
		loginExpires:    {"delete", "", 2, []string{"its login page (/login), so the login has expired"}},
	}
	for _, bug := range bugs {
		t.Run(bug, func(t *testing.T) {
			t.Parallel()
			c, want := newCheckout(t), cases[bug]
			if step := fmt.Sprintf("id = %q", want.step); want.step != "" {
				c.editSuite(step, step+`, timeout = "1s"`)
			}
			record, out := c.verify(want.code, "uiproof.toml", "--url", c.serve(newServer(bug, c.head)), "--scenario", want.scenario, "--timeout", "5s")
			wantFaults(t, record, want.faults...)
			c.wantNoSecrets(out)
		})
	}
}

func TestAStaleCommitKeepsFailures(t *testing.T) {
	t.Parallel()
	c := newCheckout(t)
	record, _ := c.verify(1, "uiproof.toml", "--url", c.serve(newServer(wrongRecord, "")), "--scenario", "record", "--preview-commit", "abcdef0")
	wantFaults(t, record, "serves commit abcdef0", "fidelity/no-answer")
}

// On the login page the deleted customer is hidden, too.
func TestALoginThatEndsDuringAFlowIsNoPass(t *testing.T) {
	t.Parallel()
	c := newCheckout(t)
	c.editSuite(`{ id = "list-shown", assert = "visible", target = { role = "link", name = "Alder Dental" } }`,
		`{ assert = "hidden", target = { role = "dialog" } }`)
	c.editSuite(`{ id = "one-fewer"`, `# `)
	app := newServer("", c.head)
	record, _ := c.verify(2, "uiproof.toml", "--scenario", "delete", "--url", c.serve(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/customers" {
			r.Header.Del("Cookie")
		}
		app.ServeHTTP(w, r)
	})))
	wantFaults(t, record, "its login page (/login)")
}

func TestAnEditDuringTheRunBlocksAPass(t *testing.T) {
	t.Parallel()
	c := newCheckout(t)
	app := newServer("", c.head)
	record, _ := c.verify(2, "uiproof.toml", "--scenario", "record", "--url", c.serve(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_ = os.WriteFile(filepath.Join(c.dir, "static", "app.css"), nil, 0o644) // if this fails, so does the test
		app.ServeHTTP(w, r)
	})))
	wantFaults(t, record, "static/app.css changed during the run")
}

func TestTheBrowserTrustsADevelopmentCA(t *testing.T) {
	t.Parallel()
	c := newCheckout(t)
	server := httptest.NewTLSServer(newServer("", c.head))
	defer server.Close()
	check(t, os.WriteFile(filepath.Join(c.dir, "ca.pem"), pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}), 0o644))
	c.editSuite("[app]", "[app]\nca_file = 'ca.pem'")
	c.verify(0, "uiproof.toml", "--scenario", "record", "--url", server.URL)
}

func TestTheLogic2bSuite(t *testing.T) {
	t.Parallel()
	c := newCheckout(t)
	flags := []string{"--cwd", c.dir, "-c", filepath.Join(c.dir, "uiproof.toml"), "--url"}
	record, _ := c.verify(0, "logic2b.json", append(flags, c.serve(newServer("", c.head)))...)
	if files := record.App.Project.Files; len(files) != 3 {
		t.Errorf("the suite's own project files were not the ones hashed: %v", files)
	}
	record, _ = c.verify(1, "logic2b.json", append(flags, c.serve(newServer(deleteIgnored, c.head)), "--scenario", "delete", "--timeout", "5000")...)
	wantFaults(t, record, `flow/assertion [mobile] step 5 (one-fewer…"50 customers"`)
}

// BenchmarkFiftyRepeats runs the whole suite 50 times, each time with a new browser and the default
// step timeout, and requires one outcome for every step and finding.
func BenchmarkFiftyRepeats(b *testing.B) {
	const repeats = 50
	c := newCheckout(b)
	address, outcomes := c.serve(newServer("", c.head)), map[string]int{}
	for b.Loop() {
		for range repeats {
			record, _ := c.verify(0, "uiproof.toml", "--url", address, "--timeout", "5s")
			var outcome strings.Builder
			for _, scenario := range record.Scenarios {
				run := scenario.Runs[0]
				fmt.Fprintln(&outcome, scenario.ID, run.Verdict, run.Findings)
				for _, flow := range run.Flows {
					fmt.Fprintln(&outcome, flow.Viewport, flow.Steps)
				}
			}
			outcomes[outcome.String()]++
		}
	}
	b.ReportMetric(float64(len(outcomes)), "outcomes")
	b.ReportMetric(b.Elapsed().Seconds()/float64(b.N*repeats), "s/suite")
	if len(outcomes) != 1 {
		b.Errorf("the repeats differ: %v", outcomes)
	}
}
