package harness

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"image/png"
	"slices"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/checks"
	"github.com/uiproof/uiproof/internal/seeing/flow"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

// task says what a page is checked by, and where its evidence goes.
type task struct {
	scenario  scenarios.Scenario
	generator string
	checker   *checks.Checker
	// Evidence is given to write, with names below dir.
	dir   string
	write func(name string, content []byte) error
}

// observation is all that was seen of one page, whether we served it or an app did.
type observation struct {
	// markup is the generator's output or the app's HTML, and nil if that is not known. extension is that of
	// its file, if not ".html".
	markup    *string
	extension string
	// cut says how an output was cut off, and invalid why it did not build or validate.
	cut     string
	invalid []results.Finding
	states  []state
	// varied has the page again with other data.
	varied []checks.Variation
	// controls is set if they were tried.
	controls *results.Controls
	// mask, if not nil, hides secrets in what the checks quote from the page.
	mask func(string) string
}

func (o observation) captures() (captures []*capture.Capture) {
	for _, state := range o.states {
		if state.Capture != nil {
			captures = append(captures, state.Capture)
		}
	}
	return captures
}

// pictures returns those of the later states, by their names.
func (o observation) pictures() map[string][]byte {
	pictures := map[string][]byte{}
	for _, state := range o.states {
		if state.Way != nil {
			pictures[state.Way.Picture] = state.picture
		}
	}
	for _, varied := range o.varied {
		if varied.Way != nil && varied.Capture != nil {
			pictures[varied.Way.Picture] = varied.Capture.Screenshot
		}
	}
	return pictures
}

// state is the page at one viewport, with the flow that led there, if one did.
type state struct {
	checks.View
	flow *flow.Result
	// picture is that which its way names.
	picture []byte
}

// checkAndSave is the one way from a page's states to its findings. The error is a failure to write.
func (t task) checkAndSave(ctx context.Context, seen observation) (results.Run, error) {
	page := checks.Page{Truncated: seen.cut, Invalid: seen.invalid, Varied: seen.varied}
	for _, state := range seen.states {
		page.Views = append(page.Views, state.View)
	}
	found := t.checker.CheckContext(ctx, page)
	run := results.Run{Findings: found.Findings, Notes: found.Notes, Blockers: found.Blockers, Checked: found.Checked,
		Fidelity: found.Fidelity, Additions: found.Additions, Structure: found.Structure}
	if !applies("claims", t.scenario) {
		run.Checked = slices.DeleteFunc(run.Checked, func(check string) bool { return check == "claims" })
	}
	if run.Controls = seen.controls; run.Controls != nil && !slices.Contains(run.Checked, "controls") {
		run.Checked = append(run.Checked, "controls")
	}
	if seen.mask != nil {
		maskRun(&run, seen.mask)
	}
	var errs []error
	// save writes a file unless it is empty, and returns its name.
	save := func(name string, content []byte) string {
		if len(content) == 0 {
			return ""
		}
		errs = append(errs, t.write(t.dir+"/"+name, content))
		return t.dir + "/" + name
	}
	if seen.markup != nil { // as .txt, a click on the file shows it and cannot run it
		run.Source, run.SourceHash = t.dir+"/source"+cmp.Or(seen.extension, ".html")+".txt", digest([]byte(*seen.markup))
		errs = append(errs, t.write(run.Source, []byte(*seen.markup)))
	}
	logs := map[string]pageLog{}
	for _, state := range seen.states {
		state.save(&run, logs, save)
	}
	for name, picture := range seen.pictures() {
		if name != "" && slices.ContainsFunc(run.Findings, func(f results.Finding) bool { return f.Picture == name }) {
			errs = append(errs, t.write(name, picture))
		}
	}
	pictureFlows(&run)
	if len(logs) > 0 {
		run.Logs = append(run.Logs, save("log.json", indented(logs)))
	}
	return run, errors.Join(errs...)
}

type pageLog struct {
	Console  []capture.Message `json:"console,omitempty"`
	Requests []capture.Request `json:"requests,omitempty"`
}

// save writes a state's evidence and names it in a run. What it logged is added to logs.
func (s state) save(run *results.Run, logs map[string]pageLog, save func(name string, content []byte) string) {
	id, shot := s.Viewport.ID, cmp.Or(s.Capture, &capture.Capture{})
	if s.flow != nil && len(s.flow.Flow.Steps) > 0 {
		run.Flows = append(run.Flows, saveFlow(s.flow, save))
	}
	if s.flow != nil && s.Capture == nil { // an error page is not checked, but it is evidence
		shot = &capture.Capture{Screenshot: s.flow.Screenshot, Console: s.flow.Console, Requests: s.flow.Requests}
	}
	if len(shot.Console)+len(shot.Requests) > 0 && !s.Viewport.LayoutOnly {
		logs[id] = pageLog{addNew(logs[id].Console, shot.Console), addNew(logs[id].Requests, shot.Requests)}
	}
	size, err := png.DecodeConfig(bytes.NewReader(shot.Screenshot))
	cited := slices.ContainsFunc(run.Findings, func(f results.Finding) bool { return slices.Contains(f.Viewports, id) })
	if err == nil && (cited || !s.Viewport.LayoutOnly) {
		run.Screenshots = append(run.Screenshots, results.Screenshot{Viewport: id, File: save(id+".png", shot.Screenshot), Width: size.Width, Height: size.Height})
	}
}

// addNew appends the items that a list does not have yet.
func addNew[T comparable](list, items []T) []T {
	return slices.Concat(list, slices.DeleteFunc(slices.Clone(items), func(item T) bool { return slices.Contains(list, item) }))
}

func maskRun(run *results.Run, mask func(string) string) {
	for i := range run.Findings {
		f := &run.Findings[i]
		for _, text := range []*string{&f.Message, &f.Element, &f.Snippet, &f.Fix, &f.Path, &f.Value, &f.HelpURL, &f.Steps} {
			*text = mask(*text)
		}
		for j := range f.After {
			f.After[j] = mask(f.After[j])
		}
	}
	for i := range run.Additions {
		added := &run.Additions[i]
		added.Text, added.Explanation = mask(added.Text), mask(added.Explanation)
	}
	for i := range run.Notes {
		run.Notes[i].Message = mask(run.Notes[i].Message)
	}
	for i := range run.Blockers {
		run.Blockers[i].Cause = mask(run.Blockers[i].Cause)
	}
}

func whollyBlocked(run *results.Run) bool {
	return slices.ContainsFunc(run.Blockers, func(b results.Blocker) bool { return b.Check == "" })
}

func indented(value any) []byte {
	encoded, _ := json.MarshalIndent(value, "", "  ") // plain values cannot fail
	return append(encoded, '\n')
}

func digest(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:])
}

// hashOf identifies some plain values.
func hashOf(values ...any) string {
	encoded, _ := json.Marshal(values)
	return digest(encoded)
}
