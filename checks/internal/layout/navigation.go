package layout

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/internal/base/scene"
	"github.com/uiproof/uiproof/results"
)

var navigationRule = Rule{
	Rule: results.Rule{ID: "layout/navigation", Level: results.Warn,
		Doc: "A menu that the widest viewport shows is gone at a narrower one, and nothing opens or replaces it.",
		Fix: "Add a button that opens the menu, or let its links wrap.",
		Ask: "Keep the menu within reach on narrow screens."},
	Compare: func(wide, s *scene.Scene) []Fault { return findNavigation(wide).vanished(s) },
}

// navigation is what a page offers at its widest viewport. A narrower one is compared with it, since
// a hidden menu by itself may only be waiting for a login or a later step.
type navigation struct {
	wide  *scene.Scene
	menus []menu
	// offered holds the identity of everything that can be clicked there.
	offered map[string]bool
}

// findNavigation reads the menus of a page at its widest viewport.
func findNavigation(wide *scene.Scene) *navigation {
	n := &navigation{wide: wide, offered: map[string]bool{}}
	targets := clickTargets(wide)
	for _, i := range targets {
		n.offered[identity(wide, i)] = true
	}
	n.menus = menus(wide, targets)
	return n
}

// vanished reports a menu that is gone at a narrower viewport, where nothing opens or replaces it.
func (n *navigation) vanished(s *scene.Scene) (faults []Fault) {
	targets := slices.DeleteFunc(clickTargets(s), func(i int) bool { return inFooter(s, i) })
	left := map[string]bool{}
	for _, i := range targets {
		left[plain(s.Name(i))], left[destination(s, i)] = true, true
	}
	delete(left, "")
	kept := func(item int) bool { return left[plain(n.wide.Name(item))] || left[destination(n.wide, item)] }
	for _, gone := range n.lost(kept) {
		lost := gone.items
		holder := hiddenHolder(s, plain(n.wide.Name(lost[0])), plain(n.wide.Name(lost[1])))
		if !slices.ContainsFunc(targets, func(i int) bool { return n.mayOpen(s, i, holder) }) {
			faults = append(faults, Fault{Node: holder, Message: fmt.Sprintf("the navigation (%s) is gone at %.0f px, and nothing opens it", n.list(lost), s.Viewport.W)})
		}
	}
	return faults
}

// lost returns the menus that have lost half of their items or more, each with those items. While one
// of the page's menus stays, a breadcrumb or a table of contents may go, but not a sidebar.
func (n *navigation) lost(kept func(item int) bool) (gone []menu) {
	oneStays := false
	for _, m := range n.menus {
		lost := slices.DeleteFunc(slices.Clone(m.items), kept)
		if len(lost) >= 2 && 2*len(lost) >= len(m.items) {
			gone = append(gone, menu{lost, m.leads})
		} else if m.leads && len(m.items)-len(lost) >= 3 {
			oneStays = true
		}
	}
	return slices.DeleteFunc(gone, func(m menu) bool { return oneStays && !m.isSidebar(n.wide) })
}

func (n *navigation) list(items []int) string {
	var names []string
	for _, item := range items[:min(len(items), 3)] {
		names = append(names, scene.Quote(n.wide.Name(item)))
	}
	if len(items) > len(names) {
		return fmt.Sprintf("%s and %d more", strings.Join(names, ", "), len(items)-len(names))
	}
	return strings.Join(names, ", ")
}

var menuName = regexp.MustCompile(`(?i)men[uüú]|navig|sidebar|drawer|[☰≡]|меню|メニュー|菜单|메뉴|قائمة`)

// mayOpen reports whether a control could be the way to a hidden menu: it refers to the menu, or it is
// in view from the start or beside the menu, and is new at this width, has no name to judge it by, or
// is named for a menu.
func (n *navigation) mayOpen(s *scene.Scene, control, holder int) bool {
	for _, attribute := range []string{"aria-controls", "popovertarget", "commandfor", "href"} {
		target := s.ByID(strings.TrimPrefix(s.Nodes[control].Attrs[attribute], "#"))
		if holder > 0 && target >= 0 && (s.Within(target, holder) || attribute != "href" && s.Within(holder, target)) {
			return true
		}
	}
	box := s.Nodes[control].Box
	inView := box.Y < s.Viewport.H || s.Fixed(control) || s.Sticky(control)
	if !inView && !s.Within(control, s.Nodes[holder].Parent) {
		return false
	}
	if !n.offered[identity(s, control)] {
		return true
	}
	if s.Nodes[control].Tag == "a" && destination(s, control) != "" || isField(s, control) {
		return false
	}
	name := s.Name(control)
	return name == "" && box.Y < topBar || len(name) < 40 && menuName.MatchString(name)
}

// hiddenHolder returns the outermost hidden element around two neighbouring items, or the root if
// they are not in the page at all.
func hiddenHolder(s *scene.Scene, first, second string) int {
	gone := func(i int) bool { return s.Hidden(i) != "" || shown(s, i).Empty() }
	named := func(i int, name string) bool { return s.Nodes[i].Tag != "" && gone(i) && plain(s.Name(i)) == name }
	start := -1
	for i := range s.Nodes {
		if start >= 0 && named(i, second) {
			holder := s.Closest(start, func(j int) bool { return s.Within(i, j) })
			for holder > 0 && gone(s.Nodes[holder].Parent) && s.Nodes[s.Nodes[holder].Parent].Tag != "body" {
				holder = s.Nodes[holder].Parent
			}
			return holder
		}
		if named(i, first) {
			start = i
		}
	}
	return 0
}

// identity is the same for a control at every viewport, unless a script builds the page anew.
func identity(s *scene.Scene, i int) string { return s.Selector(i) + "\n" + plain(s.Name(i)) }

// destination is empty for a link that leads nowhere by itself.
func destination(s *scene.Scene, i int) string {
	href := s.Nodes[i].Attrs["href"]
	if len(href) < 2 && href != "/" || href == "#!" || strings.HasPrefix(href, "javascript:") {
		return ""
	}
	return href
}
