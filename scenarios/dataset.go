package scenarios

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/internal/base/datafile"
	"github.com/uiproof/uiproof/internal/base/datatree"
	"github.com/uiproof/uiproof/internal/base/placeholder"
	"github.com/uiproof/uiproof/internal/base/words"
)

// Dataset is a data file of which each line, row or item becomes a scenario. Without Columns, a line's keys id and
// prompt belong to the scenario. Its other keys are the data, unless it has data or data_file:
// then all its keys are the scenario's.
type Dataset struct {
	File string `json:"file"`
	// Columns says where a line has what, in a file that another tool exported.
	Columns *Columns `json:"columns,omitempty"`
	// Where is a jq test that a line must pass to be taken.
	Where string `json:"where,omitempty"`
	// Sample is the number of lines to take at random, by their ids and Seed. Zero takes all.
	Sample int `json:"sample,omitempty"`
	Seed   int `json:"seed,omitempty"`
	// SkipUnusable leaves out, with a note, the lines that cannot be read, repeat an id, or lack a prompt or an output that they need.
	SkipUnusable bool `json:"skip_unusable,omitempty"`
	// Prefix goes before each id. A line with no id is named by the file and its number in it.
	Prefix string `json:"prefix,omitempty"`
	// Tags are given to every line, beside its own.
	Tags Texts `json:"tags,omitempty"`
	// Prompt, Runs, MaxRuns, Locale, Fields, Show and Explore hold for each line that does not set its own.
	Prompt  string           `json:"prompt,omitempty"`
	Runs    int              `json:"runs,omitempty"`
	MaxRuns int              `json:"max_runs,omitempty"`
	Locale  string           `json:"locale,omitempty"`
	Fields  map[string]Field `json:"fields,omitempty"`
	Show    Show             `json:"show,omitempty"`
	Explore *bool            `json:"explore,omitempty"`
	// Expect holds for each line that has the list, and no expectations of its own.
	Expect []Expectation `json:"expect,omitempty"`
	// AlwaysAdded holds for each line that has data, beside its own and the config's.
	AlwaysAdded Texts `json:"always_added,omitempty"`
	// Steps are carried out for each line that has none of its own.
	Steps []Step `json:"steps,omitempty"`
}

// The most that is taken from one dataset.
const (
	maxRows     = 100_000
	maxRowBytes = 1 << 30
)

// reading is the work on one dataset.
type reading struct {
	Dataset
	path string
	rows *rowReader
	// needsPrompt is set if a generator would be sent each row's prompt.
	needsPrompt bool
	taken       sample
	// read counts the items that could be parsed, passed those that pass Where, and offered those that are not left out.
	read, passed, offered int
	leftOut               map[omission]int
	// broken counts the lines that could not be parsed, and firstBroken tells of the first.
	broken      int
	firstBroken string
	// tags has those of all items that could have been sampled.
	tags map[string]bool
}

// addDataset adds a dataset's rows as scenarios, and returns them with what they are to share.
func (l *loader) addDataset(key string, dataset Dataset, written *datatree.Node) group {
	before := len(l.problems)
	shared := group{key: key, Tag: Tag{dataset.Fields, dataset.Show, dataset.Explore, dataset.Expect, dataset.AlwaysAdded, dataset.Steps}}
	l.checkShared(shared, written)
	l.between(key+".runs", float64(cmp.Or(dataset.Runs, 1)), 1, MaxRuns)
	l.maxRuns(key+".max_runs", dataset.MaxRuns, dataset.Runs)
	l.between(key+".sample", float64(dataset.Sample), 0, maxRows)
	l.locale(key+".locale", dataset.Locale)
	l.tags(key+".tags", dataset.Tags)
	if dataset.File == "" {
		l.add(key+".file", "is required")
	}
	if written.Get("seed") != nil && dataset.Sample == 0 {
		l.add(key+".seed", "does nothing without sample")
	}
	r := &reading{Dataset: dataset, path: l.config.Resolve(dataset.File), taken: sample{size: dataset.Sample}, tags: l.knownTags, leftOut: map[omission]int{},
		needsPrompt: written.Get("prompt") == nil && l.config.sendsPrompts()}
	host, _ := l.config.HostNamed(cmp.Or(l.config.Host, "html")) // an unknown one is refused with the other hosts
	r.rows = newRowReader(&l.problems, key, dataset, host.Kind != "html" && host.Kind != "react")
	if len(l.problems) == before {
		l.readDataset(key, r)
	}
	if len(l.problems) > before {
		return group{}
	}
	first := len(l.config.Scenarios)
	l.addRows(key, r)
	for i := first; i < len(l.config.Scenarios); i++ {
		shared.members = append(shared.members, i)
	}
	return shared
}

func (l *loader) readDataset(key string, r *reading) {
	switch err := datafile.EachItem(r.path, r.take); {
	case errors.Is(err, fs.ErrNotExist):
		l.add(key+".file", "%v%s", err, nearestFile(r.path))
	case err == nil && r.read == 0 && r.broken > 0:
		l.add(key+".file", "%s has no item that can be checked; %s", r.path, r.firstBroken)
	case errors.Is(err, datafile.ErrNoList), err == nil && r.read == 0:
		l.add(key+".file", "%s must hold a list, with one item for each scenario", r.path)
	case err != nil:
		l.add(key+".file", "%v", err)
	case r.passed == 0:
		l.add(key+".where", "none of the %s of %s passes %q%s", words.Count(r.read, "item"), r.path, r.Where, r.rows.columnsThereAre())
	default:
		r.rows.checkFound(&l.problems, key)
	}
}

// take makes a row of an item, and keeps it if it is to be among the scenarios.
func (r *reading) take(item *datatree.Node, broken error) error {
	if broken != nil && !r.SkipUnusable {
		return fmt.Errorf("%w; %s", broken, skipHint)
	} else if broken != nil {
		r.broken, r.firstBroken = r.broken+1, cmp.Or(r.firstBroken, broken.Error())
		return nil
	}
	r.read++
	next, wanted := r.rows.read(item, r.read+r.broken)
	if !wanted {
		return nil
	}
	r.passed++
	if next.leftOut != "" {
		r.leftOut[next.leftOut]++
		return nil
	}
	r.offered++
	next.ID, next.Prompt = r.Prefix+cmp.Or(next.ID, fmt.Sprintf("%s-%d", stem(datafile.Unpacked(r.path)), next.number)), cmp.Or(next.Prompt, r.Prompt)
	if r.Columns != nil {
		next.ID = safeID(next.ID)
	}
	next.Runs, next.MaxRuns, next.Locale = cmp.Or(next.Runs, r.Runs), cmp.Or(next.MaxRuns, r.MaxRuns), cmp.Or(next.Locale, r.Locale)
	for _, tag := range slices.Concat(next.Tags, r.Tags) {
		if r.tags[tag] = true; !slices.Contains(next.Tags, tag) {
			next.Tags = append(next.Tags, tag)
		}
	}
	if r.needsPrompt && next.fault == nil && next.Route == "" && strings.TrimSpace(next.Prompt) == "" {
		next.fault = errNoPrompt
	}
	r.taken.offer(next, r.Seed)
	if len(r.taken.rows) > maxRows || r.taken.bytes > maxRowBytes {
		return fmt.Errorf("it has more than the limit of %d rows or %d MiB to check; take fewer with sample or where", maxRows, maxRowBytes>>20)
	}
	return nil
}

const skipHint = "skip_unusable = true leaves such items out"

var errNoPrompt = errors.New("there is no prompt for the generator")

// addRows adds the rows that were taken, in the order of the file.
func (l *loader) addRows(key string, r *reading) {
	rows := r.taken.inOrder()
	logged := slices.ContainsFunc(rows, func(row row) bool { return row.Output != nil })
	someUsable := slices.ContainsFunc(rows, func(row row) bool { return row.fault == nil })
	var skipped []string
	var added []row
	firstWith := map[string]int{}
	for _, row := range rows {
		place := fmt.Sprintf("%s: item %d", r.path, row.number)
		if logged && row.Output == nil && row.Route == "" {
			row.Output = new("")
			if r.SkipUnusable {
				row.fault = cmp.Or(row.fault, errors.New("there is no output"))
			}
		}
		if first := firstWith[strings.ToLower(row.ID)]; first > 0 && r.SkipUnusable {
			row.fault = cmp.Or(row.fault, fmt.Errorf("item %d has the id %q too", first, row.ID))
		}
		switch {
		case row.fault == nil:
			added, firstWith[strings.ToLower(row.ID)] = append(added, row), row.number
			l.addScenario(place+": ", filepath.Dir(r.path), row.Scenario, row.written)
		case r.SkipUnusable:
			skipped = append(skipped, fmt.Sprintf("item %d: %v", row.number, row.fault))
		case errors.Is(row.fault, errNoPrompt):
			l.add(place, `%v%s. Name its column with columns.prompt, or a chat's with columns.messages, or give the dataset a prompt, which may be ""`, row.fault, r.rows.columnsThereAre())
		case someUsable && errors.As(row.fault, new(unusable)):
			for fault := range strings.Lines(row.fault.Error()) {
				l.add(place, "%s; %s", strings.TrimSpace(fault), skipHint)
			}
		default:
			l.problems = append(l.problems, inFile(place, row.fault))
		}
	}
	if len(skipped) == len(rows) {
		l.add(key+".file", "%s has no item that can be checked; %s", r.path, cmp.Or(cmp.Or(skipped...), r.whyAllAreLeftOut()))
	}
	l.sampled = l.sampled || len(rows) < r.offered
	for _, note := range slices.Concat(r.notes(skipped), doubtNotes(added)) {
		l.config.Notes = append(l.config.Notes, r.File+": "+note)
	}
}

// sendsPrompts reports whether some generator is sent the prompt of each scenario.
func (c *Config) sendsPrompts() bool {
	for _, generator := range c.Generators {
		fromTemplate := generator.Template == "" || slices.Contains(placeholder.Field.Names(generator.Template), "prompt")
		if generator.Kind == "command" || generator.Kind == "http" || generator.Kind == "model" && fromTemplate {
			return true
		}
	}
	return false
}
