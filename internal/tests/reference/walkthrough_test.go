package reference

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/tools/txtar"

	"github.com/uiproof/uiproof/internal/entry/cli"
	at "github.com/uiproof/uiproof/internal/judging/agent/agenttest"
	"github.com/uiproof/uiproof/internal/making/llm/llmtest"
	"github.com/uiproof/uiproof/internal/tests/slow"
	"github.com/uiproof/uiproof/results"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"uiproof": func() {
		os.Exit(cli.Run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
	}})
}

// notRun matches the commands that need what a test must not use or does not have: itself, a key, the
// keychain, a person's browser, a cluster or an agent. Those of Playwright are run in its own package.
var notRun = regexp.MustCompile(`^make |go test |^claude |^uiproof (auth|playwright) |9222|docker|kubectl|^image=|^start `)

// step is a line of shell, with the exit code and the lines of output that the page gives for it.
type step struct {
	line, code string
	output     []string
}

var exits = regexp.MustCompile(`#.*?exits (\d)`)

// completion makes a whole config of a part of one.
const completion = "\n[generators.sample]\nkind = 'model'\nprovider = 'ollama'\nmodel = 'sample'\nprice = { input = 1.0, output = 1.0 }\n[[scenarios]]\nid = 'sample'\nprompt = 'Show it.'\n"

// steps saves a page's files in dir, and returns its commands. A part of a config is taken as far as a
// run goes without calling anyone.
func (p page) steps(t *testing.T, dir results.Folder) (steps []step) {
	for i, b := range p.blocks {
		switch {
		case b.file != "":
			save(t, dir, b.file, b.text)
		case b.language == "toml":
			name := fmt.Sprintf("block-%d.toml", i+1)
			save(t, dir, name, b.text+completion)
			steps = append(steps, step{line: "uiproof run --dry-run -c \"$HERE\"/" + name, code: "0"})
		case b.language == "sh" || b.language == "console":
			for line := range strings.Lines(b.text) {
				command, prompted := strings.CutPrefix(strings.TrimSpace(line), "$ ")
				if b.language == "console" && !prompted {
					steps[len(steps)-1].output = append(steps[len(steps)-1].output, command)
				} else if match := exits.FindStringSubmatch(command + "# exits 0"); !notRun.MatchString(command) {
					steps = append(steps, step{line: command, code: match[1]})
				}
			}
		}
	}
	return steps
}

func save(t *testing.T, dir results.Folder, name, text string) {
	if err := dir.WriteFile(name, []byte(text)); err != nil {
		t.Fatal(err)
	}
}

// TestSlowTheManualsCommandsAndConfigsWork goes through each page as a reader would, in one shell. What
// the page takes for granted is in testdata: files, below the commands that prepare the rest.
func TestSlowTheManualsCommandsAndConfigsWork(t *testing.T) {
	root, err := filepath.Abs("../../..")
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range manual(t) {
		name := strings.TrimSuffix(filepath.Base(p.name), ".md")
		if slow.Shortened(t) && name != "README" {
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir, logs := results.Folder(t.TempDir()), results.Folder(t.TempDir())
			var steps []step
			for _, given := range []string{"common", name} {
				// Getting started promises to need nothing.
				if archive, err := txtar.ParseFile("testdata/" + given + ".txtar"); err == nil && name != "getting-started" {
					for _, file := range archive.Files {
						save(t, dir, file.Name, string(file.Data))
					}
					steps = append(steps, step{line: "(set -e; :\n" + string(archive.Comment) + ")", code: "0"})
				}
			}
			steps = append(steps, p.steps(t, dir)...)

			var script strings.Builder
			for i, s := range steps {
				line := strings.ReplaceAll(s.line, "http://localhost:3000", at.App(t, "", "/about").URL)
				fmt.Fprintf(&script, "{ %s\n} >\"$LOGS/%d\" 2>&1 </dev/null; echo -n $? >\"$LOGS/%[2]d.code\"\n", line, i)
			}
			shell := exec.Command("bash", "-c", script.String())
			shell.Dir, shell.Env = string(dir), append(os.Environ(), "HERE="+string(dir), "LOGS="+string(logs), "ROOT="+root, "GITHUB_ACTIONS=", "OPENAI_API_KEY=not-a-key",
				"AGENT="+at.Model(t, at.Fill, at.Save, at.Reload, at.Kept, at.Finish("passed", "a1")).URL, "MODEL="+llmtest.Start(t, answer).URL)
			if output, err := shell.CombinedOutput(); err != nil {
				t.Fatalf("%v: %s", err, output)
			}
			for i, s := range steps {
				output, code := read(t, logs.Path(fmt.Sprint(i))), read(t, logs.Path(fmt.Sprint(i, ".code")))
				if code != s.code || slices.ContainsFunc(s.output, func(line string) bool { return !strings.Contains(output, line) }) {
					t.Fatalf("%s\nwant exit code %s and %q, got %s and:\n%s", s.line, s.code, s.output, code, output)
				}
			}
		})
	}
}

// answer is a model that writes a page, or as a judge prefers the first of two.
func answer(call llmtest.Call) llmtest.Answer {
	if len(call.Images) > 0 {
		return llmtest.Say(`{"reason": "It is plain.", "winner": "A"}`)
	}
	return llmtest.Say(`<!doctype html><html lang="en"><title>Fare</title><main><h1>Larkwing Air</h1></main></html>`)
}
