package browser

import (
	"cmp"
	"context"
	"strings"

	"github.com/go-rod/rod/lib/proto"

	"github.com/uiproof/uiproof/internal/base/scene"
	"github.com/uiproof/uiproof/scenarios"
)

// Query asks for the elements that a target matches.
type Query struct {
	Target *scenarios.Target
	// Attribute is the one attribute to read.
	Attribute string
	// NeedsSight says whether to work out what a person can see of these matches, which takes a
	// snapshot of the whole page. Nil means no.
	NeedsSight func([]Element) bool
}

// Element is the state of a match. It can be acted on until the window's next search.
type Element struct {
	Index int
	// Tag is the start tag, cut down to what tells the element from others.
	Tag string
	// Unseen completes "it is …" for an element that a person cannot see, and Reading tells of its
	// text. Both are empty unless the query needed sight.
	Unseen  string
	Reading scene.Reading
	// Boxless is set if it is not rendered, or takes up no room.
	Boxless bool
	// Text is as it is shown, and Content is all the text in it. Both have their spaces collapsed.
	Text, Content string
	// Value, Checked and Attribute are nil for an element that has none.
	Value, Attribute *string
	Checked          *bool
	// Link is the address of the link that it is, or lies in.
	Link string
	// Secret is set for a password field.
	Secret, Disabled, Focused bool
	// Offset is how far down it lies, however its panes are scrolled.
	Offset float64
	// Nth is its place among the matches of its target, from 1.
	Nth int
	// frame is nil in the page itself.
	frame *windowFrame
}

func (e Element) reference() map[string]int { return map[string]int{"index": e.Index} }

func (w *Window) frameOf(element Element) *windowFrame { return cmp.Or(element.frame, w.page) }

// lookup is the search for a target in one document. See findTarget in target.js.
type lookup struct {
	frame *windowFrame
	query map[string]any
	found struct {
		Matches []Element
		Doubts  int
		// Frames has what to look for in each frame of the document, or nil to leave it out.
		Frames []*scenarios.Target
	}
}

// Find returns the matches of a query, in the order of the document: those in the page, or if it has none,
// those in its frames. It waits for a page that is loading, in which anything would seem to be absent.
func (w *Window) Find(ctx context.Context, query Query) ([]Element, error) {
	if err := w.AwaitDocument(ctx); err != nil {
		return nil, err
	}
	every := *query.Target
	every.Nth = 0 // it counts across frames
	var lookups []*lookup
	err := againIfMoved(ctx, func() (err error) {
		lookups, err = w.lookIn(ctx, w.page, &every, query.Attribute)
		return err
	})
	found := matchesIn(lookups, query.Target.Nth)
	if err != nil || len(found) == 0 || query.NeedsSight == nil || !query.NeedsSight(found) {
		return found, err
	}
	for _, l := range lookups {
		if err := w.addSight(ctx, l, query.Target); err != nil {
			return nil, err
		}
	}
	return matchesIn(lookups, query.Target.Nth), nil
}

// lookIn returns a lookup for each document that has matches.
func (w *Window) lookIn(ctx context.Context, f *windowFrame, target *scenarios.Target, attribute string) (all []*lookup, err error) {
	l := &lookup{frame: f, query: map[string]any{"target": target, "attribute": attribute, "conventions": w.site.Conventions}}
	if err := w.runLookup(ctx, l); err != nil {
		return nil, err
	} else if len(l.found.Matches) > 0 {
		return []*lookup{l}, nil
	}
	for owner, rest := range l.found.Frames {
		if rest == nil {
			continue
		}
		err := w.inFrame(ctx, f, owner, func(inner *windowFrame) error {
			more, err := w.lookIn(ctx, inner, rest, attribute)
			all = append(all, more...)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return all, nil
}

// runLookup searches once, and again with the browser's own names for the elements that the script had doubts about.
func (w *Window) runLookup(ctx context.Context, l *lookup) error {
	if err := w.evaluateIn(ctx, l.frame, "findTarget", l.query, &l.found); err != nil || l.found.Doubts == 0 {
		return err
	}
	names := make([]string, l.found.Doubts)
	for i := range names {
		node, err := w.accessible(ctx, l.frame, "doubted", i)
		if err != nil {
			return err
		}
		names[i] = node.Name.Value
	}
	l.query["names"], l.found.Matches, l.found.Frames = names, nil, nil
	return w.evaluateIn(ctx, l.frame, "findTarget", l.query, &l.found)
}

// matchesIn joins the matches of lookups. It keeps only the nth, unless that is 0.
func matchesIn(lookups []*lookup, nth int) (found []Element) {
	count := 0
	for _, l := range lookups {
		for _, element := range l.found.Matches {
			count++
			if nth == 0 || nth == count {
				element.Nth, element.frame = count, l.frame
				found = append(found, element)
			}
		}
	}
	return found
}

// addSight says of each match what a person can see of it.
func (w *Window) addSight(ctx context.Context, l *lookup, target *scenarios.Target) error {
	v, err := viewOf(ctx, w, l.frame, "findTarget", l.query, &l.found)
	if err != nil {
		return err
	}
	frameUnseen, err := w.whyFrameUnseen(ctx, l.frame)
	for n := range l.found.Matches {
		element, reading := &l.found.Matches[n], v.read(n)
		element.Unseen, element.Reading = cmp.Or(frameUnseen, v.sight(n).Why), reading
		// To see a text is to read it, whatever else its element draws.
		if target.Text != "" && reading.Text == "" {
			element.Unseen = cmp.Or(reading.Why, element.Unseen)
		}
		if element.Unseen == "" && !reading.Whole {
			element.Text = reading.Text
		}
	}
	return err
}

// Near returns the names, labels, texts or test ids that the page and its frames have, whichever a target goes by.
func (w *Window) Near(ctx context.Context, target *scenarios.Target) (names []string, err error) {
	var gather func(f *windowFrame) error
	gather = func(f *windowFrame) error {
		var own []string
		frames := 0
		err := w.evaluateIn(ctx, f, "nearTarget", target, &own)
		names = append(names, own...)
		if err == nil && !w.site.SkipFrames {
			err = w.evaluateIn(ctx, f, "listFrames", nil, &frames)
		}
		for owner := 0; err == nil && owner < frames; owner++ {
			err = w.inFrame(ctx, f, owner, gather)
		}
		return err
	}
	err = againIfMoved(ctx, func() error {
		names = nil
		return gather(w.page)
	})
	return names, err
}

// Description returns an element's accessible description, from the browser's own tree.
func (w *Window) Description(ctx context.Context, element Element) (string, error) {
	node, err := w.accessible(ctx, w.frameOf(element), "lastMatches", element.Index)
	return strings.Join(strings.Fields(node.Description.Value), " "), err
}

type accessibleNode struct{ Name, Description struct{ Value string } }

// accessible returns what the browser's accessibility tree says of an element in a list of our scripts.
func (w *Window) accessible(ctx context.Context, f *windowFrame, list string, index int) (node accessibleNode, err error) {
	var object proto.RuntimeRemoteObject
	if err := w.evaluateIn(ctx, f, list+".at", index, &object); err != nil {
		return node, err
	}
	var tree struct{ Nodes []accessibleNode }
	err = w.callIn(ctx, f, func(ctx context.Context) error {
		return f.tab.session(ctx).call("Accessibility.getPartialAXTree", map[string]any{"objectId": object.ObjectID, "fetchRelatives": false}, &tree)
	})
	if len(tree.Nodes) > 0 {
		node = tree.Nodes[0]
	}
	return node, err
}
