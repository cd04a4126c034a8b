package main

import (
	"bufio"
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/uiproof/uiproof/results"
)

// TestMain lets the test binary stand in for the program, signals and all.
func TestMain(m *testing.M) {
	if os.Getenv("BE_UIPROOF") != "" {
		main()
	}
	os.Exit(m.Run())
}

// program is uiproof at work on many distinct pages, with a temp folder of its own.
type program struct {
	*exec.Cmd
	temp   string
	out    results.Folder
	groups map[int]bool
}

func newProgram(tb testing.TB, pages int, page func(int) []byte, config string) *program {
	tb.Helper()
	dir := results.Folder(tb.TempDir())
	err := dir.WriteFile("uiproof.toml", fmt.Appendf(nil, "%s\n[generators.recorded]\nkind = 'replay'\ndir = 'pages'\n[[scenarios]]\nid = 'many'\nruns = %d\n", config, pages))
	for i := 0; i < pages && err == nil; i++ {
		err = dir.WriteFile(fmt.Sprintf("pages/many/%d.html", i), page(i))
	}
	if err != nil {
		tb.Fatal(err)
	}
	return programOf(tb, exec.Command(os.Args[0], "run", "-c", dir.Path("uiproof.toml"), "--out", dir.Path("out")), dir.Path("out"))
}

func programOf(tb testing.TB, command *exec.Cmd, out string) *program {
	tb.Helper()
	temp := tb.TempDir()
	p := &program{command, temp, results.Folder(out), map[int]bool{}}
	p.Env = append(os.Environ(), "BE_UIPROOF=1", "TMPDIR="+temp, "GITHUB_ACTIONS=")
	return p
}

// startBusy starts the program and returns once it has finished its first run.
func startBusy(t *testing.T, pages int) *program {
	t.Helper()
	p := newProgram(t, pages, func(i int) []byte {
		return fmt.Appendf(nil, `<!doctype html><html lang="en"><title>Page</title><main><h1>Page %d</h1></main><script></script></html>`, i)
	}, "")
	progress, err := p.StderrPipe()
	if err == nil {
		err = p.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = p.Process.Kill() })
	lines := bufio.NewScanner(progress)
	if !lines.Scan() {
		t.Fatal("the program printed no progress")
	}
	if found := p.browsers(); len(found) < 4 {
		t.Fatalf("found only the browser processes %v", found)
	}
	go func() {
		for lines.Scan() {
			continue
		}
	}()
	return p
}

// browsers returns the processes that the program started. Some name its temp folder, and the rest
// share a process group with those.
func (p *program) browsers() (pids []int) {
	entries, _ := filepath.Glob("/proc/[0-9]*")
	for _, entry := range entries {
		pid, _ := strconv.Atoi(filepath.Base(entry))
		arguments, _ := os.ReadFile(entry + "/cmdline") // empty for a process that has ended
		group, err := syscall.Getpgid(pid)
		if err == nil && (bytes.Contains(arguments, []byte(p.temp+"/")) || p.groups[group] && len(arguments) > 0) {
			pids, p.groups[group] = append(pids, pid), true
		}
	}
	return pids
}

func (p *program) expectNoBrowser(t *testing.T) {
	t.Helper()
	for start := time.Now(); len(p.browsers()) > 0; time.Sleep(50 * time.Millisecond) {
		if time.Since(start) > 30*time.Second {
			t.Fatalf("these processes outlived the program: %v", p.browsers())
		}
	}
}

func (p *program) verdicts(t *testing.T) (counts map[results.Verdict]int) {
	t.Helper()
	record, err := p.out.Load()
	if err != nil {
		t.Fatal(err)
	}
	counts = map[results.Verdict]int{}
	for _, run := range record.Scenarios[0].Runs {
		counts[run.Verdict]++
	}
	return counts
}

func (p *program) expectCleanExit(t *testing.T, code int) {
	t.Helper()
	if _ = p.Wait(); p.ProcessState.ExitCode() != code {
		t.Errorf("exit code %d, want %d", p.ProcessState.ExitCode(), code)
	}
	p.expectNoBrowser(t)
	if left, _ := os.ReadDir(p.temp); len(left) > 0 {
		t.Errorf("left in the temp folder: %v", left)
	}
}

func TestCtrlCKeepsWhatIsFinished(t *testing.T) {
	p := startBusy(t, 100)
	_ = p.Process.Signal(os.Interrupt)
	p.expectCleanExit(t, 130)
	if counts := p.verdicts(t); counts[results.Passed] == 0 || counts[results.NotTested] == 0 || len(counts) != 2 {
		t.Errorf("verdicts = %v, want some passed and the rest not tested", counts)
	}
}

func TestNoBrowserSurvivesSIGKILL(t *testing.T) {
	p := startBusy(t, 100)
	_ = p.Process.Kill()
	_ = p.Wait()
	p.expectNoBrowser(t)

	// The next run clears away the folder that this one could not.
	next := newProgram(t, 1, func(int) []byte { return []byte("<main><h1>Page</h1></main>") }, "")
	next.temp, next.Env = p.temp, p.Env
	if err := next.Start(); err != nil {
		t.Fatal(err)
	}
	next.expectCleanExit(t, 0)
}

func TestAKilledBrowserIsRestarted(t *testing.T) {
	p := startBusy(t, 12)
	for _, pid := range p.browsers() {
		_ = syscall.Kill(pid, syscall.SIGKILL)
	}
	p.expectCleanExit(t, 0)
	if counts := p.verdicts(t); counts[results.Passed] != 12 {
		t.Errorf("verdicts = %v, want all passed", counts)
	}
}

// corpusPages gives the pages of the corpus over and over, each made distinct.
func corpusPages(b *testing.B) func(int) []byte {
	paths, _ := filepath.Glob("../../checks/testdata/show-all/common-views/*/*.html")
	slices.Sort(paths)
	return func(i int) []byte {
		html, err := os.ReadFile(paths[i%len(paths)])
		if err != nil {
			b.Fatal(err)
		}
		return bytes.Replace(html, []byte("<html"), fmt.Appendf(nil, `<html data-sample="%d"`, i), 1)
	}
}

// BenchmarkPages times the whole program on distinct pages at one viewport, and samples the memory
// of the program and of its browser.
func BenchmarkPages(b *testing.B) {
	page := corpusPages(b)
	for _, pages := range []int{200, 2000} {
		b.Run(fmt.Sprint(pages), func(b *testing.B) {
			var own, all float64
			for b.Loop() {
				b.StopTimer()
				p := newProgram(b, pages, page, oneViewport)
				b.StartTimer()
				if err := p.Start(); err != nil {
					b.Fatal(err)
				}
				done := make(chan error)
				go func() { done <- p.Wait() }()
				for running := true; running; {
					select {
					case err := <-done:
						if running = false; err != nil {
							b.Fatal(err)
						}
					case <-time.After(time.Second):
						own, all = max(own, megabytes(p.Process.Pid)), max(all, megabytes(append(p.browsers(), p.Process.Pid)...))
					}
				}
			}
			b.ReportMetric(own, "own-MB")
			b.ReportMetric(all, "with-browser-MB")
		})
	}
}

// megabytes adds up the proportional set size of processes, which counts shared pages once.
func megabytes(pids ...int) (total float64) {
	for _, pid := range pids {
		usage, _ := os.ReadFile(fmt.Sprintf("/proc/%d/smaps_rollup", pid))
		var kilobytes float64
		if _, line, ok := strings.Cut(string(usage), "\nPss:"); ok {
			_, _ = fmt.Sscan(line, &kilobytes)
		}
		total += kilobytes / 1024
	}
	return total
}
