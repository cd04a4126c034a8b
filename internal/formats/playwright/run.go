package playwright

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/uiproof/uiproof/internal/base/plain"
	"github.com/uiproof/uiproof/internal/base/subprocess"
	"github.com/uiproof/uiproof/results"
)

//go:embed reporter.js
var reporter []byte

// windUp is how long Playwright has, once interrupted, to close its browsers and write its report.
const windUp = 30 * time.Second

// Project is a folder in which @playwright/test is installed.
type Project struct{ dir, node, program string }

// Find looks for the project's own Playwright as Node would, in dir and above it.
func Find(dir string) (*Project, error) {
	dir, err := realFolder(dir)
	if err != nil {
		return nil, err
	}
	node, err := exec.LookPath("node")
	if err != nil {
		return nil, fmt.Errorf("the tests need Node.js: %w", err)
	}
	for at := dir; ; at = filepath.Dir(at) {
		program := filepath.Join(at, "node_modules", "@playwright", "test", "cli.js")
		if _, err := os.Stat(program); err == nil {
			return &Project{dir, node, program}, nil
		}
		if at == filepath.Dir(at) {
			return nil, fmt.Errorf("@playwright/test is not installed in %s; install the project's packages, or name its folder with PlaywrightTests.Dir", dir)
		}
	}
}

func realFolder(dir string) (string, error) {
	if info, err := os.Stat(cmp.Or(dir, ".")); err != nil || !info.IsDir() {
		return "", fmt.Errorf("there is no folder %s", dir)
	}
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(dir)
}

// Import reads a report that Playwright wrote earlier. Attachments are taken from beside it and from dir.
func Import(path, dir string) (*Report, error) {
	report, err := readReport(path)
	if err != nil {
		return nil, err
	}
	for _, folder := range []string{filepath.Dir(path), dir} {
		if folder, err = realFolder(folder); err != nil {
			return nil, err
		}
		report.folders = append(report.folders, folder)
	}
	report.notes = []string{"The results were read from " + filepath.ToSlash(path) + ", so which app and commit they tested is not known."}
	return report, nil
}

// Options say which tests to run, and against what.
type Options struct {
	Origin string
	// Browser, if not empty, is passed on as UIPROOF_BROWSER.
	Browser string
	// Projects and Grep are Playwright's --project and --grep.
	Projects []string
	Grep     string
	// Timeout bounds the whole run. The default is 30 minutes.
	Timeout time.Duration
}

// Run lists the tests, runs them, and gives use the report while its attachments still exist.
// Whatever goes wrong with the tests is in the report. Any error is a failure to write, or that of use.
func (p *Project) Run(ctx context.Context, options Options, use func(*Report) error) error {
	scratch, err := os.MkdirTemp("", "uiproof-playwright-")
	if err != nil {
		return fmt.Errorf("%w: %w", results.ErrWrite, err)
	}
	defer os.RemoveAll(scratch)
	if err := results.Folder(scratch).WriteFile("reporter.cjs", reporter); err != nil {
		return err
	}
	limit := cmp.Or(options.Timeout, 30*time.Minute)
	ctx, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("the tests did not end within %s; raise the timeout, or run fewer of them", limit))
	defer cancel()

	listed := p.call(ctx, options, filepath.Join(scratch, "list.json"), "--list", "--reporter=json")
	if len(listed.errors) > 0 {
		listed.tests = nil
		return use(listed)
	}
	output := filepath.Join(scratch, "output")
	// Each value shares a word with its flag, so that none can be read as a flag of its own.
	flags := []string{"--reporter=json," + filepath.Join(scratch, "reporter.cjs"), "--output=" + output}
	for _, project := range options.Projects {
		flags = append(flags, "--project="+project)
	}
	if options.Grep != "" {
		flags = append(flags, "--grep="+options.Grep)
	}
	report := p.call(ctx, options, filepath.Join(scratch, "report.json"), flags...)
	report.folders = []string{output, p.dir}
	report.addMissing(listed.tests, len(options.Projects) > 0 || options.Grep != "")
	report.notes = append(report.notes, strayProjects(filepath.Join(scratch, "projects.json"), options.Origin)...)
	report.notes = append(report.notes, unheardReporters(filepath.Join(scratch, "reporters.json"))...)
	return use(report)
}

// call runs "playwright test".
func (p *Project) call(ctx context.Context, options Options, file string, flags ...string) *Report {
	command := exec.Command(p.node, append([]string{p.program, "test"}, flags...)...)
	command.Dir = p.dir
	command.Env = append(command.Environ(), "UIPROOF_BASE_URL="+options.Origin, "KATALEPSIS_BASE_URL="+options.Origin,
		"PLAYWRIGHT_JSON_OUTPUT_FILE="+file, "PLAYWRIGHT_JSON_ONLY_FAILURES=0", "FORCE_COLOR=0")
	if options.Browser != "" {
		command.Env = append(command.Env, "UIPROOF_BROWSER="+options.Browser)
	}
	log, exit, err := runToEnd(ctx, command)
	if err != nil {
		return Unavailable(results.CodeError, "Playwright did not start: "+err.Error())
	}
	report, err := readReport(file)
	if errors.Is(err, os.ErrNotExist) {
		report = Unavailable(results.CodeError, "Playwright wrote no report: "+cmp.Or(plain.Line(brief(uncoloured(log))), "it printed nothing"))
	} else if err != nil {
		report = Unavailable(results.CodeError, err.Error())
	}
	if cause := context.Cause(ctx); errors.Is(cause, context.Canceled) {
		report.errors = []string{"the run was interrupted"}
	} else if cause != nil {
		report.errors = []string{cause.Error()}
	}
	if exit != nil {
		report.red = "Playwright ended with " + exit.Error()
	}
	report.log = log
	return report
}

// addMissing adds the listed tests that the run says nothing of.
func (r *Report) addMissing(listed []test, filtered bool) {
	reported := map[string]bool{}
	for _, t := range r.tests {
		reported[t.hash()] = true
	}
	for _, t := range listed {
		switch {
		case reported[t.hash()]:
			continue
		case len(r.errors) > 0:
			t.leftOut = "the run ended without a result for it"
		case filtered:
			t.leftOut, t.filtered = "--project or --grep left it out", true
		default:
			t.leftOut = "Playwright lists it and did not run it; look for a test.only"
		}
		r.tests = append(r.tests, t)
	}
}

// runToEnd ends all that a command started, and returns the end of its output, not yet masked, with
// how it exited. If ctx ends first, the command is interrupted and has some time to write its report.
func runToEnd(ctx context.Context, command *exec.Cmd) (log string, exit, err error) {
	output := &subprocess.Log{Limit: 4 << 20}
	group, err := subprocess.Start(command, output, output)
	if err != nil {
		return "", nil, err
	}
	if !group.Wait(ctx) && command.Process.Signal(os.Interrupt) == nil {
		patience, cancel := context.WithTimeout(context.WithoutCancel(ctx), windUp)
		defer cancel()
		group.Wait(patience)
	}
	group.Stop()
	return output.String(), group.Err, nil
}
