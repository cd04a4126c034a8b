package harness

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/checks"
	"github.com/uiproof/uiproof/internal/making/host"
	"github.com/uiproof/uiproof/internal/making/host/kinds"
	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

// hosts are those of one config, each made when it is first named.
type hosts struct {
	config *scenarios.Config

	mu     sync.Mutex
	byName map[string]*namedHost
}

type namedHost struct {
	host.Host
	name     string
	settings scenarios.Host
}

func (h *namedHost) isHTML() bool { return h.settings.Kind == "html" }

// recordedName is the host's name in results, where plain HTML has none.
func (h *namedHost) recordedName() string {
	if h.isHTML() {
		return ""
	}
	return h.name
}

// openHosts makes the hosts that have settings, so that a fault in those is known before a token is spent.
func openHosts(config *scenarios.Config) (*hosts, error) {
	h := &hosts{config: config, byName: map[string]*namedHost{}}
	for _, name := range slices.Sorted(maps.Keys(config.Hosts)) {
		if _, err := h.choose("", name); err != nil {
			return nil, err
		}
	}
	return h, nil
}

// choose returns the first host that is named, else the config's, else the one for an output's file.
func (h *hosts) choose(file string, named ...string) (*namedHost, error) {
	name := cmp.Or(cmp.Or(named...), h.config.Host, kinds.ForFile(file), "html")
	h.mu.Lock()
	defer h.mu.Unlock()
	if known := h.byName[name]; known != nil {
		return known, nil
	}
	settings, err := h.config.HostNamed(name)
	if err != nil {
		return nil, err
	}
	made, err := kinds.New(host.Setup{Name: name, Host: settings, Config: h.config})
	if err != nil {
		return nil, fmt.Errorf("hosts.%s: %w", name, err)
	}
	h.byName[name] = &namedHost{made, name, settings}
	return h.byName[name], nil
}

// hosted is what a host made of an output.
type hosted struct {
	*host.Page
	// shown is set if there is something to render, and plain if that is the output itself.
	shown, plain bool
}

// Review leaves the captures of plain HTML as they are.
func (h hosted) Review(captures []*capture.Capture) host.Told {
	if h.plain {
		return host.Told{}
	}
	return h.Page.Review(captures)
}

func (h hosted) hash() string {
	if h.plain {
		return ""
	}
	return hashOf(h.HTML, h.View, h.ViewPolicy, h.Faults)
}

// build has an output's host make its page. An error says why the host could not work.
func (e *Engine) build(ctx context.Context, scenario scenarios.Scenario, page generated) (hosted, error) {
	switch {
	case page.foreign != "":
		return hosted{Page: host.Invalid(host.Fault{Message: page.foreign})}, nil
	case page.host.isHTML() || page.Text == "":
		return hosted{Page: &host.Page{HTML: page.Text}, shown: true, plain: true}, nil
	case page.Cut != "": // that it does not build would say no more
		return hosted{Page: &host.Page{}}, nil
	}
	built, err := page.host.Build(ctx, host.Input{Output: page.Text, Scenario: scenario, Varied: page.varied, Bundles: e.supplyAt(page.assets).bundles})
	if err != nil {
		return hosted{}, fmt.Errorf("the host %s: %w", page.host.name, err)
	}
	return hosted{Page: built, shown: built.HTML != "" || len(built.Faults) == 0}, nil
}

// review takes in what the host's script told in each state. If the host could not do its part, no state is judged.
func (o *observation) review(built hosted) {
	if built.plain {
		return
	}
	told := built.Review(o.captures())
	if len(told.Blockers) > 0 {
		o.states = nil
	} else {
		o.invalid = told.Invalid
	}
	o.states = append(o.states, state{View: checks.View{Way: &checks.Way{Notes: told.Notes, Blockers: told.Blockers}}})
}

// addPlainLines is [observation.addLines] for a page that is its own output.
func addPlainLines(output string, findings []results.Finding) {
	lines := sync.OnceValue(func() host.PlainLines { return host.NewPlainLines(output) })
	for i, finding := range findings[:min(len(findings), maxLocated)] {
		if finding.Line == 0 && finding.Element != "" && finding.Element != "html" {
			findings[i].Line = lines().Of(finding.Element, finding.Message+finding.Snippet)
		}
	}
}

// maxLocated bounds the searches through one page.
const maxLocated = 100

// addLines gives each finding on the page the line of the output that wrote its element, where the host knows it.
func (o *observation) addLines(findings []results.Finding) {
	lines := map[string]host.Lines{}
	for _, state := range o.states {
		if state.Capture != nil && state.Capture.DOM != nil && state.Way == nil {
			lines[state.Viewport.ID] = host.LinesOf(state.Capture.DOM)
		}
	}
	for i := range findings {
		finding := &findings[i]
		finding.Snippet = host.WithoutLines(finding.Snippet)
		if finding.Line == 0 && len(finding.Boxes) > 0 {
			finding.Line = lines[finding.Boxes[0].Viewport].At(finding.Boxes[0])
		}
	}
}
