package layout

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/internal/base/scene"
	"github.com/uiproof/uiproof/results"
)

var coveredRule = Rule{
	Rule: results.Rule{ID: "layout/covered", Level: results.Warn,
		Doc: "A control lies under another element, wherever the page is scrolled to. A dialog or banner that can be dismissed is fine.",
		Fix: "Move the element that lies on top, or make room for it.",
		Ask: "Let no element lie over a control."},
	Find: findCovered,
}

// findCovered reports controls that lie under something else wherever the page is scrolled to.
func findCovered(s *scene.Scene) (faults []Fault) {
	dialog := modal(s)
	for _, i := range controls(s) {
		box := s.Nodes[i].Box.Intersect(s.Reach(i))
		if box.W < 4 || box.H < 4 || dialog >= 0 && !s.Within(i, dialog) {
			continue
		}
		// A link that wraps has a box around what is not in it, so its first line stands for it.
		if s.Nodes[i].Style.Display == "inline" && i+1 < s.End(i) && len(s.Nodes[i+1].Lines) > 1 {
			box = s.Nodes[i+1].Lines[0].Box
		}
		cover := s.BoxCover(i, box)
		if cover < 0 {
			cover = s.Shield(i, box)
		}
		if cover < 0 || standsIn(s, cover, i) || dismissible(s, cover, i) {
			continue
		}
		faults = append(faults, Fault{i, fmt.Sprintf("%s is covered by %s", describe(s, i), s.Selector(cover)), []capture.Rect{box}})
	}
	return faults
}

// standsIn reports whether a cover is the drawn face of the control under it.
func standsIn(s *scene.Scene, cover, control int) bool {
	if slices.ContainsFunc(s.Labels(control), func(label int) bool { return s.Within(cover, label) }) {
		return true
	}
	over := s.Closest(cover, s.IsControl)
	href := s.Nodes[control].Attrs["href"]
	return over >= 0 && (s.Within(control, over) || len(href) > 1 && s.Nodes[over].Attrs["href"] == href)
}

var dismissal = regexp.MustCompile(`(?i)^\s*[×✕✖✗x]\s*$|\b(?:close|dismiss|accept|agree|allow|reject|decline|ok|okay|got it|understood|cancel|no thanks|not now|later|hide|minimi[sz]e|` +
	`schließen|akzeptieren|zustimmen|fermer|accepter|cerrar|aceptar|fechar|aceitar|chiudi|accetta|sluiten)|закрыть|принять|閉じる|同意|关闭|닫기|إغلاق|موافق`)

// dismissible reports whether a cover is a layer with a button that takes it away.
func dismissible(s *scene.Scene, cover, control int) bool {
	layer := -1
	for i := cover; i >= 0 && !s.Within(control, i); i = s.Nodes[i].Parent {
		if style := s.Nodes[i].Style; style != nil && (style.Position == "fixed" || style.Position == "absolute" || style.Position == "sticky") {
			layer = i
		}
	}
	if layer < 0 {
		return false
	}
	if role := s.Nodes[layer].Attrs["role"]; role == "menu" || role == "listbox" || role == "tooltip" || s.Has(layer, "popover") || isOpenedBy(s, layer, "true") {
		return true
	}
	return hasDismissal(s, layer)
}

func hasDismissal(s *scene.Scene, layer int) bool {
	for i := layer; i < s.End(layer); i++ {
		if s.Nodes[i].Tag != "" && (s.IsControl(i) || s.Nodes[i].Clickable) && s.Hidden(i) == "" && (dismissal.MatchString(s.Name(i)) || dismissal.MatchString(s.Words(i))) {
			return true
		}
	}
	return false
}

// isOpenedBy reports whether a control in a given aria-expanded state controls a node.
func isOpenedBy(s *scene.Scene, node int, expanded string) bool {
	id := s.Nodes[node].Attrs["id"]
	return id != "" && slices.ContainsFunc(s.Nodes, func(n capture.Node) bool {
		return n.Attrs["aria-controls"] == id && n.Attrs["aria-expanded"] == expanded
	})
}

// modal returns an open dialog that holds the page until it is answered, or -1.
func modal(s *scene.Scene) int {
	for i := len(s.Nodes) - 1; i >= 0; i-- {
		node := &s.Nodes[i]
		if node.Tag == "" || s.Hidden(i) != "" || node.Box.Intersect(s.Reach(i)).Empty() {
			continue
		}
		role := node.Attrs["role"]
		declared := node.Attrs["aria-modal"] == "true" || (node.Tag == "dialog" || role == "dialog" || role == "alertdialog") && s.Fixed(i) && hasBackdrop(s, i)
		if declared || node.Style.Position == "fixed" && fillsScreen(s, i) && isBackdrop(s, i) {
			return i
		}
	}
	return -1
}

// isBackdrop reports whether a layer dims or hides the page behind something that can be answered.
func isBackdrop(s *scene.Scene, layer int) bool {
	alpha := s.BackgroundAlpha(layer)
	if alpha == 0 || s.End(layer)-layer > 3*len(s.Nodes)/4 {
		return false
	}
	for i := layer; i < s.End(layer) && alpha < 1; i++ {
		if s.Nodes[i].Tag == "button" && s.Hidden(i) == "" {
			return true
		}
	}
	return hasDismissal(s, layer)
}

func fillsScreen(s *scene.Scene, i int) bool {
	return s.Nodes[i].Box.Intersect(s.Viewport).Area() >= 0.95*s.Viewport.Area()
}

func hasBackdrop(s *scene.Scene, dialog int) bool {
	for i := range s.Nodes {
		if node := &s.Nodes[i]; node.Tag != "" && node.Style != nil && node.Style.Position == "fixed" && fillsScreen(s, i) && s.Hidden(i) == "" && (i < s.End(dialog) || node.Tag == "::backdrop") {
			return true
		}
	}
	return false
}
