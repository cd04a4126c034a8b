// Package playwright runs a project's own Playwright tests, and turns Playwright's JSON report into
// the scenarios of a record. It reports what Playwright saw; package gates decides.
package playwright

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/internal/base/datafile"
	"github.com/uiproof/uiproof/internal/base/words"
	"github.com/uiproof/uiproof/results"
)

// Report is what is read of Playwright's JSON report.
type Report struct {
	version    string
	outputDirs []string
	tests      []test
	// errors concern the whole run, such as a test file that does not compile.
	errors []string
	code   results.Code
	// folders are the only places from which attachments are read.
	folders []string
	notes   []string
	// log is what Playwright printed.
	log string
	// failsOnFlaky is the config's failOnFlakyTests.
	failsOnFlaky bool
	// red says how Playwright itself called the run failed, and is empty if it did not.
	red string
}

// loose is text that a test supplies. Playwright passes on whatever it is given, such as a number.
type loose string

func (l *loose) UnmarshalJSON(value []byte) error {
	if json.Unmarshal(value, (*string)(l)) != nil {
		*l = loose(value)
	}
	return nil
}

// thrown is an error: Value stands for one that was no Error object.
type thrown struct{ Message, Value loose }

func (t thrown) String() string { return string(t.Message + t.Value) }

type suite struct {
	Title  loose
	Suites []suite
	Specs  []struct {
		Title loose
		File  string
		Line  int
		Tests []test
	}
}

type test struct {
	ProjectName            loose
	Status, ExpectedStatus string
	Annotations            []struct{ Type, Description loose }
	Results                []attempt

	file   string
	line   int
	titles []string
	// leftOut says why a listed test is not in the report, and filtered whether the user asked for that.
	leftOut  string
	filtered bool
}

type attempt struct {
	Status         string
	Duration       float64
	Error          thrown
	Errors         []thrown
	Stdout, Stderr []printed
	Attachments    []attachment
}

// printed is a piece of a test's output, as text or as bytes.
type printed struct {
	Text   string
	Buffer []byte
}

type attachment struct {
	Name, ContentType loose
	Path              string
	Body              []byte
}

func readReport(path string) (*Report, error) {
	content, err := datafile.Read(path)
	if err != nil {
		return nil, err
	}
	text, err := datafile.Text(content)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	// A report that was redirected into a file may follow what npm or dotenv printed.
	if _, rest, found := strings.Cut(text, "\n{"); found && !strings.HasPrefix(strings.TrimSpace(text), "{") {
		text = "{" + rest
	}
	var file struct {
		Config struct {
			Version          string
			FailOnFlakyTests bool
			Projects         []struct{ OutputDir string }
		}
		Suites []suite
		Errors []thrown
		Stats  struct{ Unexpected int }
	}
	err = json.NewDecoder(strings.NewReader(text)).Decode(&file)
	if err == nil && file.Suites == nil {
		err = errors.New(`it has no "suites"`)
	}
	if err != nil {
		return nil, fmt.Errorf("%s is not a report of Playwright's json reporter: %w", path, err)
	}
	report := &Report{version: file.Config.Version, failsOnFlaky: file.Config.FailOnFlakyTests}
	if file.Stats.Unexpected > 0 {
		report.red = "Playwright counts " + words.Count(file.Stats.Unexpected, "failed test")
	}
	for _, project := range file.Config.Projects {
		report.outputDirs = append(report.outputDirs, project.OutputDir)
	}
	for _, failure := range file.Errors {
		report.errors = append(report.errors, "Playwright says: "+uncoloured(failure.String()))
	}
	for _, ofFile := range file.Suites {
		report.add(ofFile, nil)
	}
	return report, nil
}

func (r *Report) add(s suite, titles []string) {
	for _, spec := range s.Specs {
		for _, t := range spec.Tests {
			t.file, t.line, t.titles = spec.File, spec.Line, append(slices.Clone(titles), string(spec.Title))
			r.tests = append(r.tests, t)
		}
	}
	for _, inner := range s.Suites {
		r.add(inner, append(slices.Clone(titles), string(inner.Title)))
	}
}

func (t test) hash() string {
	return digest([]byte(strings.Join(append([]string{string(t.ProjectName), t.file}, t.titles...), "\x00")))
}

func digest(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:])
}

// name is the test as Playwright's own reporters write it.
func (t test) name() string {
	name := strings.Join(append([]string{t.file}, t.titles...), " › ")
	if t.ProjectName != "" {
		return "[" + string(t.ProjectName) + "] " + name
	}
	return name
}
