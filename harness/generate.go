package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/uiproof/uiproof/internal/base/words"
	"github.com/uiproof/uiproof/internal/making/generate"
	"github.com/uiproof/uiproof/internal/making/host/kinds"
	"github.com/uiproof/uiproof/internal/making/host/mcpapp"
	"github.com/uiproof/uiproof/internal/making/llm"
	"github.com/uiproof/uiproof/internal/making/remote"
	"github.com/uiproof/uiproof/internal/making/reply"
	"github.com/uiproof/uiproof/results"
)

// obtain returns a sample's page, or nil after saying in its run why there is none. The error is a failure to write.
func (r *runner) obtain(ctx context.Context, s *sample) (*generated, error) {
	folder := r.journal.Folder
	var output generate.Output
	switch {
	case s.source.kind == fromRecordings:
		return s.replay(r.engine.hosts), nil
	case s.source.kind == fromInputs:
		given := r.options.given.byID[s.scenario.ID]
		output, s.file = generate.Output{Text: given.HTML, Generation: given.Generation, Host: given.Host}, given.File
	case s.source.kind == fromLog && strings.TrimSpace(*s.scenario.Output) == "":
		s.block(errors.New("the row holds no output; skip_unusable = true in its dataset leaves such rows out"))
		return nil, nil
	case s.source.kind == fromLog:
		output.Text = *s.scenario.Output
	case s.keptPage && r.journal.Load(s.pageKey(), &output):
		if output.Generation != nil {
			output.Generation.Resumed = true
		}
	case r.options.Recheck != "":
		s.block(errors.New("the earlier run has no output for this prompt, data and generator; give --resume in place of --recheck to generate it"))
		return nil, nil
	default:
		var answered bool
		output, answered = r.generators.ask(ctx, s)
		if !answered {
			return nil, s.saveLog(folder, "stderr.txt", output.Log)
		}
		if s.file != "" {
			break
		}
		if err := r.journal.Save(s.pageKey(), output); err != nil {
			return nil, err
		}
	}
	s.run.Generation, s.remarks = output.Generation, slices.Clone(output.Notes)
	shownBy, err := r.engine.hosts.choose(s.file, output.Host, s.source.config.Host)
	if err != nil {
		s.block(err)
		return nil, nil
	}
	if s.source.config.Kind != "mcp" && s.file == "" {
		output.Text = mcpapp.WithoutCall(output.Text)
	}
	page := s.receive(extract(shownBy, output.Text, output.Generation), output.Text)
	if output.Text == page.Text {
		output.Text = ""
	}
	return page, errors.Join(s.saveLog(folder, "reply.txt", output.Text), s.saveLog(folder, "stderr.txt", output.Log), s.record(page))
}

func (s *sample) replay(hosts *hosts) *generated {
	recorded, file, err := s.source.recorded.read(s.ownRequest())
	var shownBy *namedHost
	if err == nil {
		shownBy, err = hosts.choose(file, s.source.config.Host, recorded.Host)
	}
	if err != nil {
		s.block(err)
		return nil
	}
	s.file = file
	if len(recorded.Changed) > 0 {
		s.remarks = append(s.remarks, fmt.Sprintf("stale recordings, made before the %s changed (renew them by running the live generator with --record)", strings.Join(recorded.Changed, " and the ")))
	}
	page := extract(shownBy, recorded.Text, nil)
	if recorded.Exact && shownBy.isHTML() && page.foreign == "" {
		page.Output = reply.Recorded(recorded.Text, recorded.Cut)
	} else if recorded.Exact {
		page.Cut = recorded.Cut
	}
	return s.receive(page, recorded.Text)
}

// extract takes a host's output out of what a generator said.
func extract(shownBy *namedHost, said string, made *results.Generation) generated {
	page := generated{host: shownBy}
	if shownBy.isHTML() {
		page.foreign = kinds.Foreign(said)
	}
	if page.foreign != "" {
		page.Text = said
		return page
	}
	page.Output = shownBy.Find(said)
	if made != nil {
		page.Output = page.Finished(made.FinishReason)
	}
	return page
}

// receive takes the output that was found in a reply, and quotes a reply that has none.
func (s *sample) receive(page generated, said string) *generated {
	s.arrived = true
	if page.Text == "" && strings.TrimSpace(said) != "" {
		lacked := "HTML"
		if !page.host.isHTML() {
			lacked = "output for the host " + page.host.name
		}
		s.run.Notes = append(s.run.Notes, results.Note{Check: "page", Message: fmt.Sprintf("the reply holds no %s: %.200q", lacked, strings.Join(strings.Fields(said), " "))})
	}
	page.file, page.assets = s.file, s.source.assets
	return &page
}

func (s *sample) saveLog(folder results.Folder, name, content string) error {
	if content == "" {
		return nil
	}
	name = s.pageKey().Beside(name)
	s.run.Logs = append(s.run.Logs, name)
	return folder.WriteFile(name, []byte(content))
}

// generators calls the live generators of a run, until a budget or a lasting fault stops them.
type generators struct {
	configured map[string]func() (generate.Func, error)
	// stopped says why no generator is called any more.
	stopped atomic.Pointer[error]
	// reference is only there to be compared with, so a fault of its own stops it alone.
	reference        string
	referenceStopped atomic.Pointer[error]
}

// openGenerators prepares the configured generators that are known to have work to do. The others are
// prepared if they get some, so that a run whose pages were all kept needs no key.
func openGenerators(ctx context.Context, options Options, samples []*sample, budget *llm.Budget) (*generators, error) {
	g := &generators{configured: map[string]func() (generate.Func, error){}, reference: options.Reference}
	for _, group := range bySource(samples) {
		from := group[0].source
		g.configured[from.name] = sync.OnceValues(func() (generate.Func, error) { return generate.Open(ctx, options.Config, from.config, budget) })
		if !slices.ContainsFunc(group, (*sample).callsConfigured) {
			continue
		}
		if _, err := g.configured[from.name](); err != nil {
			return nil, fmt.Errorf("generators.%s: %w", from.name, err)
		}
	}
	return g, nil
}

func (s *sample) callsConfigured() bool {
	return s.source.kind == fromGenerator && s.source.own == nil && !s.keptPage
}

// ask calls a sample's generator. If there is no answer, the sample's run says why.
func (g *generators) ask(ctx context.Context, s *sample) (output generate.Output, answered bool) {
	if reason := cmp.Or(g.stopper(s).Load(), g.stopped.Load()); reason != nil {
		s.skip(*reason)
		return output, false
	}
	output, err := g.call(ctx, s)
	switch {
	case err == nil:
		s.called = true
	case ctx.Err() != nil:
		return generate.Output{}, false
	default:
		g.fail(s, err)
		s.run.Generation = output.Generation
	}
	return output, err == nil
}

func (g *generators) call(ctx context.Context, s *sample) (generate.Output, error) {
	if s.source.own != nil {
		page, err := s.source.own.Generate(ctx, s.ownRequest())
		s.file = page.File
		return generate.Output{Text: page.HTML, Generation: page.Generation, Host: page.Host}, err
	}
	configured, err := g.configured[s.source.name]()
	if err != nil {
		return generate.Output{}, err
	}
	return configured(ctx, s.request())
}

func (s *sample) skip(reason error) {
	s.run.Skipped, s.unaffordable = reason.Error(), errors.Is(reason, llm.ErrBudget)
}

// stopper returns what a lasting fault of a sample's generator sets.
func (g *generators) stopper(s *sample) *atomic.Pointer[error] {
	if s.source.name == g.reference {
		return &g.referenceStopped
	}
	return &g.stopped
}

// fail blocks a run. A spent budget or a fault that every call would meet stops the calls that have
// not begun; those under way are paid for, and finish.
func (g *generators) fail(s *sample, err error) {
	if errors.Is(err, llm.ErrBudget) {
		g.stopped.CompareAndSwap(nil, &err)
		s.skip(err)
		return
	}
	if remote.IsFatal(err) {
		stopper, outcome := g.stopper(s), "stopped the run"
		if stopper != &g.stopped {
			outcome = "was stopped"
		}
		first := stopper.CompareAndSwap(nil, new(fmt.Errorf("generators.%s %s: %w", s.source.name, outcome, err)))
		if !first {
			s.skip(*stopper.Load())
			return
		}
	}
	s.called = true
	s.block(err)
}

// notes say why pages are missing, and how to get them.
func (g *generators) notes(samples []*sample, folder results.Folder) []string {
	live := filter(samples, func(s *sample) bool { return s.source.kind == fromGenerator && s.file == "" })
	missing := len(filter(live, func(s *sample) bool { return !s.arrived && !s.keptPage }))
	if missing == 0 || missing == len(live) {
		return nil
	}
	note := fmt.Sprintf("%d of %s could not be generated", missing, words.Count(len(live), "page"))
	if reason := cmp.Or(g.stopped.Load(), g.referenceStopped.Load()); reason != nil {
		note += " (" + (*reason).Error() + ")"
	}
	return []string{fmt.Sprintf("%s; --resume %s keeps the rest and asks only for what is missing", note, folder)}
}
