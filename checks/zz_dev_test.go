package checks_test

// Throwaway: caches captures on disk, and scores them with no browser. Never committed.
import (
	"compress/gzip"
	"crypto/sha1"
	"encoding/gob"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"sort"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/BurntSushi/toml"
	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/checks"
	"github.com/uiproof/uiproof/internal/making/assets"
	"github.com/uiproof/uiproof/internal/making/libraries"
	"github.com/uiproof/uiproof/internal/making/npm"
	"github.com/uiproof/uiproof/internal/seeing/browser"
	"github.com/uiproof/uiproof/internal/seeing/browser/browsertest"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

// SETS=dir,dir SHOW=auto ONLY=substr V=1 QUIET=1 KINDS=a,b
func TestDev(t *testing.T) {
	if os.Getenv("SETS") == "" {
		t.Skip()
	}
	pool := sync.OnceValue(func() *browser.Pool { return browsertest.Start(t, browsertest.Quick) })
	store := &assets.Store{Dir: "/tmp/devassets", Libraries: libraries.New(npm.New(npm.Options{Dir: "/tmp/devassets"}), nil)}
	os.MkdirAll("/tmp/caps16", 0o777)
	var dirs []string
	for _, g := range strings.Split(os.Getenv("SETS"), ",") {
		m, _ := filepath.Glob(g + "/cases.jsonl")
		for _, f := range m {
			dirs = append(dirs, filepath.Dir(f))
		}
	}
	var all [4]int
	for _, dir := range dirs {
		var cases []corpusCase
		for _, line := range strings.Split(strings.TrimSpace(readFile(t, dir, "cases.jsonl")), "\n") {
			var c corpusCase
			if err := json.Unmarshal([]byte(line), &c); err != nil {
				t.Fatal(err)
			}
			if (c.Check != "fidelity" && c.Check != "truth") || !regexp.MustCompile(os.Getenv("ONLY")).MatchString(c.ID) {
				continue
			}
			if os.Getenv("CLEAN") != "" && c.Expect != "clean" {
				continue
			}
			if k := os.Getenv("KINDS"); k != "" && c.Expect != "clean" && !strings.Contains(","+k+",", ","+c.Kind+",") {
				continue
			}
			cases = append(cases, c)
		}
		found := make([][]results.Finding, len(cases))
		adds := make([][]results.Addition, len(cases))
		notes := make([][]results.Note, len(cases))
		var wg sync.WaitGroup
		sem := make(chan bool, 2)
		for i, c := range cases {
			sem <- true
			wg.Go(func() {
				defer func() { <-sem }()
				html := readFile(t, dir, c.Scenario, c.Page)
				for _, e := range c.Edits {
					html = strings.Replace(html, e[0], e[1], 1)
				}
				sc := withData(readFile(t, dir, c.Scenario, "data.json"))
				if p, err := os.ReadFile(filepath.Join(dir, c.Scenario, "prompt.txt")); err == nil {
					sc.Prompt = string(p)
				}
				sc.Show = scenarios.Show(os.Getenv("SHOW"))
				var ex struct {
					Scenarios struct{ Expect []scenarios.Expectation }
				}
				toml.DecodeFile(filepath.Join(dir, c.Scenario, "expect.toml"), &ex)
				sc.Expect = ex.Scenarios.Expect
				checker, err := checks.Set{checks.Builtin()[1], checks.Builtin()[2]}.For(sc)
				if err != nil {
					t.Error(c.ID, err)
					return
				}
				name := fmt.Sprintf("/tmp/caps16/%x", sha1.Sum([]byte(html+string(sc.Data))))
				vps := []results.Viewport{desktop, mobile}
				var shots []*capture.Capture
				if f, err := os.Open(name); err == nil {
					z, _ := gzip.NewReader(f)
					gob.NewDecoder(z).Decode(&shots)
					f.Close()
				} else {
					files := store.Open(t.Context(), html)
					p := browser.Page{HTML: files.HTML, Viewports: vps, Assets: files}
					if c.Check == "fidelity" {
						p.Lacking = checker.Lacking
					}
					shots, err = pool().Render(t.Context(), p)
					if err != nil {
						t.Error(c.ID, err)
						return
					}
					f, _ := os.CreateTemp("/tmp/caps16", "t")
					z, _ := gzip.NewWriterLevel(f, 1)
					gob.NewEncoder(z).Encode(shots)
					z.Close()
					f.Close()
					os.Rename(f.Name(), name)
				}
				var page checks.Page
				for n, s := range shots {
					if os.Getenv("ONE") == "" || n == 0 {
						page.Views = append(page.Views, checks.View{Viewport: vps[n], Capture: s})
					}
				}
				t0 := time.Now()
				out := checker.Check(page)
				for _, b := range out.Blockers {
					fmt.Println("BLOCKED", c.ID, regexp.MustCompile(`(?s)goroutine.*panic.go[^\n]*`).ReplaceAllString(b.Cause, "")[:min(400, len(b.Cause))])
				}
				found[i] = append(findingsOf(out, "claims/"), findingsOf(out, "fidelity/")...)
				if os.Getenv("ERR") != "" {
					found[i] = append(findingsOf(out, "claims/wrong"), findingsOf(out, "claims/chart")...)
				}
				if os.Getenv("LIST") != "" {
					for _, k := range out.Additions {
						fmt.Printf("  = %s [%s] %.200s\n", k.Text, k.Origin, k.Working)
					}
				}
				if os.Getenv("NOTES") != "" {
					for _, k := range out.Notes {
						if k.Check == "claims" {
							fmt.Println("NOTE", c.ID, k.Message)
						}
					}
				}
				if d := time.Since(t0); d > 400*time.Millisecond && os.Getenv("SLOW") != "" {
					fmt.Println("SLOW", c.ID, d)
				}
				adds[i], notes[i] = out.Additions, out.Notes
				devHook(c, checker, page, out)
			})
		}
		wg.Wait()
		said := map[string]bool{}
		for i, c := range cases {
			if len(c.Edits) == 0 {
				for _, f := range found[i] {
					said[c.Scenario+c.Page+f.Message] = true
				}
			}
		}
		if os.Getenv("FEAT") != "" {
			for i, c := range cases {
				old := map[string]bool{}
				for k, o := range cases {
					if len(o.Edits) == 0 && o.Page == c.Page && o.Scenario == c.Scenario && k != i {
						for _, a := range adds[k] {
							old[a.Text] = true
						}
					}
				}
				for _, a := range adds[i] {
					if strings.HasPrefix(a.Working, "FEAT") && !old[a.Text] && (c.Expect == "clean" || c.Kind == "wrong-total" || c.Kind == "invented-figure") {
						fmt.Println(c.Kind, filepath.Base(dir)+"/"+c.ID, a.Working)
					}
				}
			}
		}
		var n [4]int
		var lines []string
		for i, c := range cases {
			id := filepath.Base(dir) + "/" + c.ID
			var fresh []string
			for _, f := range found[i] {
				if c.Expect == "clean" || !said[c.Scenario+c.Page+f.Message] {
					fresh = append(fresh, fmt.Sprintf("%s%s: %.230s", f.Rule[:1]+f.Rule[strings.Index(f.Rule, "/"):], "", f.Message))
				}
			}
			if c.Expect == "clean" {
				n[3]++
				if len(fresh) > 0 {
					n[2]++
					lines = append(lines, fmt.Sprintf("ALARM %s (%d) %s", id, len(fresh), strings.Join(fresh[:min(4, len(fresh))], "\n      || ")))
				}
				continue
			}
			n[1]++
			if len(fresh) > 0 {
				n[0]++
			} else if os.Getenv("NOMISS") == "" {
				l := fmt.Sprintf("MISS %s %.110s", id, c.Note)
				if os.Getenv("WHY") != "" {
					old := map[string]bool{}
					for k, o := range cases {
						if len(o.Edits) == 0 && o.Page == c.Page && o.Scenario == c.Scenario {
							for _, a := range adds[k] {
								old[a.Text] = a.Origin != "chart"
								old[a.Text+a.Working] = true
							}
						}
					}
					shown := 0
					for _, a := range adds[i] {
						if !old[a.Text] && !old[a.Text+a.Working] && shown < 2 {
							shown++
							l += fmt.Sprintf("\n      %s: %.250s", a.Text, a.Working)
						}
					}
					for _, a := range notes[i] {
						if a.Check == "claims" && strings.Contains(c.Kind, "chart") {
							l += fmt.Sprintf("\n      NOTE %.120s", a.Message)
						}
					}
				}
				lines = append(lines, l)
			}
			if len(fresh) > 0 && os.Getenv("V") != "" {
				lines = append(lines, fmt.Sprintf("caught %s %v (%d) %s", id, c.Paths, len(fresh), strings.Join(fresh[:min(400, len(fresh))], " || ")))
			}
		}
		sort.Strings(lines)
		if os.Getenv("QUIET") == "" {
			for _, l := range lines {
				fmt.Println(l)
			}
		}
		fmt.Printf("== %s caught %d/%d alarms %d/%d\n", filepath.Base(dir), n[0], n[1], n[2], n[3])
		for k := range n {
			all[k] += n[k]
		}
	}
	fmt.Printf("== ALL caught %d/%d alarms %d/%d\n", all[0], all[1], all[2], all[3])
}

var devHook = func(corpusCase, *checks.Checker, checks.Page, checks.Outcome) {}
