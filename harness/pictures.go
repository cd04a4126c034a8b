package harness

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/internal/base/scene"
	"github.com/uiproof/uiproof/internal/seeing/browser"
	"github.com/uiproof/uiproof/results"
)

// maxSpots is the most findings of a page that get a picture of their own place.
const maxSpots = 6

// astray is a finding that none of its run's screenshots shows, with its first place.
type astray struct {
	finding *results.Finding
	box     results.Box
}

func rectOf(box results.Box) capture.Rect {
	return capture.Rect{X: float64(box.X), Y: float64(box.Y), W: float64(box.Width), H: float64(box.Height)}
}

// dropStrayBoxes removes the boxes that would mark something else on a screenshot: those beyond its end, and those that
// are scrolled out of a box. It returns the findings that are left with none.
func (o observation) dropStrayBoxes(run *results.Run) (lost []astray) {
	scrolling := map[string]*scene.Scene{}
	for _, state := range o.states {
		loaded := state.Capture != nil && state.Capture.DOM != nil && len(state.Capture.DOM.Nodes) > 0 && (state.Way == nil || state.Way.Picture == "")
		if loaded && slices.ContainsFunc(run.Findings, func(f results.Finding) bool { return len(f.Boxes) > 0 }) {
			if page := scene.New(state.Capture.DOM); page.HasScrollers() {
				scrolling[state.Viewport.ID] = page
			}
		}
	}
	for i := range run.Findings {
		finding := &run.Findings[i]
		if len(finding.Boxes) == 0 {
			continue
		}
		first := finding.Boxes[0]
		finding.Boxes = slices.DeleteFunc(finding.Boxes, func(box results.Box) bool {
			beyond := slices.ContainsFunc(run.Screenshots, func(shot results.Screenshot) bool {
				return shot.Viewport == box.Viewport && (box.Y >= shot.Height || box.X >= shot.Width)
			})
			page := scrolling[box.Viewport]
			return beyond || page != nil && i < maxLocated && page.ScrolledAway(page.Holder(rectOf(box), finding.Element), rectOf(box))
		})
		if len(finding.Boxes) == 0 && finding.Picture == "" {
			lost = append(lost, astray{finding, first})
		}
	}
	return lost
}

// pictureSpots loads a page again, and scrolls to the first findings that its screenshots do not show. The error
// is a failure to write.
func (e *Engine) pictureSpots(ctx context.Context, t task, page browser.Page, lost []astray) error {
	gravity := func(a astray) int {
		return slices.Index([]results.Level{results.Error, results.Warn, results.Off}, e.policy.Level(a.finding.Rule))
	}
	lost = slices.DeleteFunc(lost, func(a astray) bool { return e.policy.Level(a.finding.Rule) == results.Off })
	slices.SortStableFunc(lost, func(a, b astray) int { return gravity(a) - gravity(b) })
	lost = lost[:min(len(lost), maxSpots)]
	for _, viewport := range e.config.AllViewports() {
		here := slices.DeleteFunc(slices.Clone(lost), func(a astray) bool { return a.box.Viewport != viewport.ID })
		if len(here) == 0 {
			continue
		}
		page.Viewports, page.Lacking, page.Spots = []results.Viewport{viewport}, nil, nil
		for _, a := range here {
			page.Spots = append(page.Spots, &browser.Spot{Box: rectOf(a.box),
				Holder: func(dom *capture.DOM) int { return scene.New(dom).Holder(rectOf(a.box), a.finding.Element) }})
		}
		_, _ = e.pool.Render(ctx, page) // a finding stands without its picture
		for i, spot := range page.Spots {
			window := capture.Rect{W: float64(viewport.Width), H: float64(viewport.Height)}
			mark, finding := spot.Mark.Intersect(window), here[i].finding
			if spot.Picture == nil || mark.Empty() {
				continue
			}
			finding.Picture, finding.Caption = fmt.Sprintf("%s/%s-scrolled-%d.png", t.dir, viewport.ID, i+1), "The page scrolled to this place, at "+viewport.ID
			finding.Marks = []results.Box{{Viewport: viewport.ID, X: int(mark.X), Y: int(mark.Y), Width: int(math.Ceil(mark.W)), Height: int(math.Ceil(mark.H))}}
			if err := t.write(finding.Picture, spot.Picture); err != nil {
				return err
			}
		}
	}
	return nil
}

// pictureFlows gives what a flow found the window as that flow left it.
func pictureFlows(run *results.Run) {
	for i := range run.Findings {
		finding := &run.Findings[i]
		ofFlow := results.CheckOf(finding.Rule) == "flow" || len(finding.After) > 0 && len(finding.Boxes) == 0
		at := slices.IndexFunc(run.Flows, func(flow results.Flow) bool {
			return flow.Viewport == cmp.Or(finding.Viewports...) && flow.Screenshot != ""
		})
		if !ofFlow || at < 0 || finding.Picture != "" || finding.Steps != "" {
			continue
		}
		flow := run.Flows[at]
		finding.Picture, finding.Caption = flow.Screenshot, "The window after the last step, at "+flow.Viewport
		if stop := slices.IndexFunc(flow.Steps, func(step results.Step) bool { return step.Verdict == results.Failed }); stop >= 0 {
			finding.Caption = fmt.Sprintf("The window when step %d failed, at %s", stop+1, flow.Viewport)
		}
	}
}
