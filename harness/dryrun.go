package harness

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/internal/base/secret"
	"github.com/uiproof/uiproof/internal/base/words"
	"github.com/uiproof/uiproof/internal/making/generate"
	"github.com/uiproof/uiproof/scenarios"
)

// DryRun describes, for a person to read, what [Run] would send and how many calls it would make.
// It needs no key and no browser, and writes nothing. An error wraps [ErrUsage].
func DryRun(options Options) (string, error) {
	r, err := plan(options)
	if err != nil {
		return "", usage(err)
	}
	options, samples := r.options, r.samples()
	if _, err := openResumed(options.Resume, samples); err != nil {
		return "", usage(err)
	}
	for _, group := range bySource(filter(samples, (*sample).callsConfigured)) {
		if err := generate.CheckCommand(options.Config, group[0].source.config); err != nil {
			return "", usage(fmt.Errorf("generators.%s: %w", group[0].source.name, err))
		}
	}
	var out strings.Builder
	for _, note := range options.notes {
		fmt.Fprintln(&out, note)
	}
	calls := filter(samples, func(s *sample) bool { return s.source.kind == fromGenerator && !s.keptPage })
	for _, group := range bySeries(calls) {
		first := group[0]
		fmt.Fprintf(&out, "=== %s: %s to %s\n", listRuns(group), words.Count(len(group), "call"), first.source.target())
		if first.source.own != nil || first.source.config.Kind != "model" {
			fmt.Fprintf(&out, "%s\n", first.request().JSON())
			continue
		}
		for _, message := range generate.Messages(first.source.config, first.request()) {
			fmt.Fprintf(&out, "--- %s\n%s\n", message.Role, message.Text)
		}
		out.WriteString("\n")
	}
	fmt.Fprintf(&out, "%s for %s", words.Count(len(calls), "generator call"), words.Count(len(samples), "run"))
	if kept := filter(samples, func(s *sample) bool { return s.keptPage }); len(kept) > 0 {
		fmt.Fprintf(&out, " (%d kept from %s)", len(kept), options.Resume)
	}
	extra := 0
	for _, group := range bySeries(filter(samples, from(fromGenerator))) {
		extra += max(group[0].result.MaxRuns-group[0].planned(), 0)
	}
	if extra > 0 {
		fmt.Fprintf(&out, ", and at most %d more under max_runs", extra)
	}
	if judge := options.Config.Judge; judge != nil {
		asks := len(samples)
		if others := len(bySource(samples)) - 1; options.Pairwise {
			asks += len(samples) * others // each page is shown first beside each other generator's
		}
		fmt.Fprintf(&out, ", and up to %s to %s", words.Count(asks, "judge call"), describeService(judge.Service))
	}
	return out.String() + ". Nothing was called.\n", nil
}

// target says whom a live generator calls.
func (s *source) target() string {
	switch {
	case s.own != nil:
		return "a Go generator"
	case s.config.Kind == "model":
		return describeService(s.config.Service)
	case len(s.config.Command) > 0:
		return secret.Mask(fmt.Sprintf("%q", s.config.Command))
	}
	address, _ := url.Parse(s.config.URL) // the config is valid
	address.RawQuery = ""
	return address.String()
}

func describeService(service scenarios.Service) string {
	where := slices.DeleteFunc([]string{service.Provider, service.BaseURL}, func(part string) bool { return part == "" })
	return fmt.Sprintf("%s (%s)", service.Model, strings.Join(where, ", "))
}
