package promises

import (
	"encoding/json"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/uiproof/uiproof/baseline"
	"github.com/uiproof/uiproof/internal/entry/cli"
	"github.com/uiproof/uiproof/results"
)

// calls counts the requests for the model and the CDN that the stored configs name. All that they
// answered is stored, so there must be none.
var calls atomic.Int32

// ownProxy is the machine's, for a test that needs the npm registry.
var ownProxy = os.Getenv("HTTP_PROXY")

func TestMain(m *testing.M) {
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		calls.Add(1)
		w.WriteHeader(http.StatusUnauthorized)
	}))
	defer proxy.Close()
	if err := os.Setenv("HTTP_PROXY", proxy.URL); err != nil {
		log.Fatal(err)
	}
	m.Run()
}

// eachFormat runs a test in a copy of the files of each format.
func eachFormat(t *testing.T, test func(*testing.T)) {
	for schema := 1; schema <= results.Schema; schema++ {
		name := fmt.Sprint("format-", schema)
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			check(t, os.CopyFS(dir, os.DirFS(filepath.Join("testdata", name))))
			t.Chdir(dir)
			t.Setenv("GITHUB_ACTIONS", "")
			if test(t); calls.Swap(0) > 0 {
				t.Error("something that is stored was asked for again")
			}
		})
	}
}

// uiproof runs a command line, whose output must hold each of want.
func uiproof(t *testing.T, code int, line string, want ...string) {
	t.Helper()
	var output strings.Builder
	if got := cli.Run(t.Context(), strings.Fields(line), nil, &output, &output); got != code {
		t.Fatalf("%s: exit code %d, want %d:\n%s", line, got, code, &output)
	}
	for _, part := range want {
		if !strings.Contains(output.String(), part) {
			t.Errorf("%s: want %q in:\n%s", line, part, &output)
		}
	}
}

// expectWhole requires all that a stored file holds, but its format's number, to be in what was made of it.
func expectWhole(t *testing.T, file string, read any) {
	var compare func(path string, stored, read any)
	compare = func(path string, stored, read any) {
		switch stored := stored.(type) {
		case map[string]any:
			object, _ := read.(map[string]any)
			for key, value := range stored {
				compare(path+"."+key, value, object[key])
			}
		case []any:
			if list, _ := read.([]any); len(list) != len(stored) {
				t.Errorf("%s: %s has %d of %d items", file, path, len(list), len(stored))
			} else {
				for i := range list {
					compare(fmt.Sprintf("%s[%d]", path, i), stored[i], list[i])
				}
			}
		default:
			if path != ".schema" && !reflect.DeepEqual(stored, read) {
				t.Errorf("%s: %s is %v, and was read as %v", file, path, stored, read)
			}
		}
	}
	compare("", recode[any](t, json.RawMessage(must(os.ReadFile(file)))), recode[any](t, read))
}

const swapped = `1248.5 is shown with "Tromsø", but belongs to "Lisbon"`

func TestAStoredResultOpensWhole(t *testing.T) {
	eachFormat(t, func(t *testing.T) {
		expectWhole(t, "results/results.json", must(results.Folder("results").Load()))
		uiproof(t, 0, "report --verify results")
		uiproof(t, 1, "report results --out again", swapped)
		expectWhole(t, "results/results.json", must(results.Folder("again").Load()))
		uiproof(t, 1, "compare results again --out compared", "not distinguishable")
	})
}

func TestAStoredBaselineOpensWhole(t *testing.T) {
	eachFormat(t, func(t *testing.T) {
		expectWhole(t, "baseline.json", json.RawMessage(must(baseline.Load("baseline.json")).Encode()))
		uiproof(t, 1, "report results --baseline baseline.json --out again")
		if got := must(results.Folder("again").Load()).Baseline; len(got.Compared) != 2 || len(got.NotComparable)+len(got.Changes) > 0 {
			t.Errorf("against the result that it was made with: %+v", got)
		}
		uiproof(t, 0, "baseline save results --to saved.json")
		expectWhole(t, "baseline.json", json.RawMessage(must(os.ReadFile("saved.json"))))
	})
}

func TestTheFirstBaselineStillGatesAxeAndTheConsole(t *testing.T) {
	dir := t.TempDir()
	check(t, os.CopyFS(dir, os.DirFS("testdata/format-1")))
	t.Chdir(dir)
	edit := func(file, old, replacement string) {
		check(t, os.WriteFile(file, []byte(strings.Replace(string(must(os.ReadFile(file))), old, replacement, 1)), 0o644))
	}
	edit("replay.toml", "[network]", "[gates]\nregression = { policy = 'any' }\n[network]")
	const run = "run -c replay.toml --generator new --baseline baseline.json --out "
	uiproof(t, 0, run+"same", "No regression", "page, fidelity and layout (revised since")
	// Each of these only warns, so the baseline alone fails the run.
	edit("pages/new/fares/1.html", "<h1>", `<script>console.error("late")</script><h1 style="color:#ddd">`)
	uiproof(t, 1, run+"worse", "regression in fares: axe/color-contrast rose", "regression in fares: console/error rose")
}

// The folder of format 2 holds only what is new or changed in it.
func TestABaselineOfFormat2OpensWhole(t *testing.T) {
	const file = "testdata/format-2/baseline.json"
	expectWhole(t, file, json.RawMessage(must(baseline.Load(file)).Encode()))
}

func TestStoredVersionsOfLibrariesAreServed(t *testing.T) {
	dir := t.TempDir()
	check(t, os.CopyFS(dir, os.DirFS("testdata/format-2")))
	t.Chdir(dir)
	t.Setenv("HTTP_PROXY", ownProxy) // the version is stored, but not the package
	uiproof(t, 0, "check page.html -c settings.toml --json", `"dayjs@1.11.10"`)
}

// The pages show their data only with the recorded stylesheet.
func TestStoredRecordingsReplay(t *testing.T) {
	eachFormat(t, func(t *testing.T) {
		uiproof(t, 1, "run -c replay.toml --out replayed", swapped, "1 failed, 3 passed")
		stored, replayed := must(results.Folder("results").Load()), must(results.Folder("replayed").Load())
		if len(replayed.Notes) > 0 {
			t.Errorf("notes: %q", replayed.Notes)
		}
		for i, scenario := range replayed.Scenarios {
			if was := stored.Scenarios[i]; scenario.Hash != was.Hash || scenario.Runs[0].SourceHash != was.Runs[0].SourceHash {
				t.Errorf("%s has other hashes, so no stored baseline would be comparable", scenario.Generator)
			}
		}
	})
}

func TestAStoredRunIsResumedAtNoCost(t *testing.T) {
	eachFormat(t, func(t *testing.T) {
		uiproof(t, 1, "run -c live.toml --resume results --json", "kept 4 of 4 generated pages and 4 judgements", "--baseline baseline.json --pairwise")
	})
}

func TestAStoredLoginIsSent(t *testing.T) {
	eachFormat(t, func(t *testing.T) {
		stored := recode[struct {
			Cookies []struct{ Name, Value string }
		}](t, json.RawMessage(must(os.ReadFile("login.json"))))
		app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			for _, want := range stored.Cookies {
				if got, err := r.Cookie(want.Name); err != nil || got.Value != want.Value {
					w.WriteHeader(http.StatusUnauthorized)
					return
				}
			}
		}))
		defer app.Close()
		check(t, os.WriteFile("app.toml", []byte("[app]\nstorage_state = 'login.json'\n[app.login]\nusername = 'ada'"), 0o644))
		uiproof(t, 0, "login -c app.toml --url "+app.URL, "still holds")
	})
}

func TestANewerFormatAsksForAnUpgrade(t *testing.T) {
	for _, c := range []struct {
		files, line string
		code        int
	}{
		{"baseline.json", "run -c replay.toml --baseline baseline.json", 3},
		{"results/results.json", "report results", 3},
		{"results/results.json", "baseline save results --to saved.json", 3},
		{"results/results.json", "run -c live.toml --resume results", 3},
		{"results/manifest.json", "report --verify results", 3},
		{"results/evidence/_options.json", "run -c live.toml --resume results", 3},
		{"results/evidence/_paid/*/*.json", "run -c live.toml --resume results", 3},
		{"pages/new/fares/*.recorded.json", "run -c replay.toml --generator new", 2},
		{"pages/new/_assets/*.json", "run -c replay.toml --generator new --runs 1", 2},
	} {
		t.Run(c.files, func(t *testing.T) {
			eachFormat(t, func(t *testing.T) {
				for _, file := range must(filepath.Glob(c.files)) {
					newer := recode[map[string]any](t, json.RawMessage(must(os.ReadFile(file))))
					newer["schema"], newer["versions"], newer["status"] = 99, "of another shape", "too"
					check(t, os.WriteFile(file, must(json.Marshal(newer)), 0o644))
				}
				uiproof(t, c.code, c.line, "has format 99", "upgrade uiproof")
			})
		})
	}
}
