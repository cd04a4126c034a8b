package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/uiproof/uiproof/internal/tests/slow"
)

// userCase is a command line on small files, with its right result. The cases are model-written and model-labelled.
type userCase struct {
	Why  string
	Args []string
	// Exit lists the right exit codes. Some finding's rule must match Has, and none Lacks. Says is in the output.
	Exit             []int
	Has, Lacks, Says string
	// CPU, if not zero, is the share of the time in which the browser may run.
	CPU float64
}

func TestSlowCases(t *testing.T) {
	files, _ := filepath.Glob("testdata/*/*/case.json")
	if len(files) == 0 {
		t.Fatal("there are no cases")
	}
	for i, file := range files {
		if !slow.Runs(t, i, 7) {
			continue
		}
		t.Run(strings.TrimPrefix(filepath.Dir(file), "testdata/"), func(t *testing.T) {
			t.Parallel()
			want := userCase{Exit: []int{0, 1}}
			content, err := os.ReadFile(file)
			if err == nil {
				err = json.Unmarshal(content, &want)
			}
			if err != nil {
				t.Fatal(err)
			}
			p, output := want.run(t, filepath.Dir(file))
			rules := p.rules(t)
			found := func(pattern string) bool { return slices.ContainsFunc(rules, regexp.MustCompile(pattern).MatchString) }
			rightRules := (want.Has == "" || found(want.Has)) && (want.Lacks == "" || !found(want.Lacks))
			if !rightRules || !slices.Contains(want.Exit, p.ProcessState.ExitCode()) || !strings.Contains(output, want.Says) {
				t.Errorf("%s\n%v with %v:\n%s", want.Why, p.ProcessState, rules, output)
			}
		})
	}
}

func (c userCase) run(t *testing.T, dir string) (p *program, output string) {
	work, out := t.TempDir(), t.TempDir()
	if err := os.CopyFS(work, os.DirFS(dir)); err != nil {
		t.Fatal(err)
	}
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	p = programOf(t, exec.Command(self, append(c.Args, "--out", out)...), out)
	var said strings.Builder
	p.Dir, p.Stdout, p.Stderr = work, &said, &said
	if err := p.Start(); err != nil {
		t.Fatal(err)
	}
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		_ = p.Wait()
	}()
	if c.CPU > 0 {
		p.starve(c.CPU, ended)
	}
	<-ended
	return p, said.String()
}

// starve lets the program's browser run for only a share of each half second.
func (p *program) starve(share float64, ended <-chan struct{}) {
	running := time.Duration(share * float64(time.Second/2))
	for {
		select {
		case <-ended:
			return
		case <-time.After(running):
		}
		pids := p.browsers()
		for _, pid := range pids {
			_ = syscall.Kill(pid, syscall.SIGSTOP)
		}
		time.Sleep(time.Second/2 - running)
		for _, pid := range pids {
			_ = syscall.Kill(pid, syscall.SIGCONT)
		}
	}
}

func (p *program) rules(t *testing.T) (rules []string) {
	record, err := p.out.Load()
	if err != nil {
		t.Fatal(err)
	}
	for _, scenario := range record.Scenarios {
		for _, run := range scenario.Runs {
			for _, finding := range run.Findings {
				rules = append(rules, finding.Rule)
			}
		}
	}
	return rules
}
