package fidelity

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/checks/internal/account"
	"github.com/uiproof/uiproof/internal/base/scene"
)

// View is the page after a control was used.
type View struct {
	Scene *scene.Scene
	// Control is the ID of the node that was clicked, or 0.
	Control int
}

// screen is a view at one place of scrolling. Boxes can be compared among the screens of one view.
type screen struct {
	*scene.Scene
	unscrolled *scene.Scene
}

func unscrolled(s *scene.Scene) *screen { return &screen{s, s} }

// source is a node of one screen.
type source struct {
	*screen
	index int
}

func (s source) node() *capture.Node { return &s.Nodes[s.index] }

// part is a node of the outline: one tree with everything that any view shows.
type part struct {
	source
	parent   *part
	children []*part
	// block is false for an element that only styles the text that it is in.
	block bool
	text  *scene.Text
	// choice is set for the text of an option that is not selected.
	choice bool
	// target is the address that a link or an image points to.
	target string
}

// outliner builds the parts of one view.
type outliner struct {
	*screen
	data *Data
	// ticks are left out.
	ticks map[int]bool
	// tabs gives the tab of each panel, and passed the labels of radio buttons that another was chosen over.
	tabs   map[int]int
	passed map[int]bool
}

func newOutliner(s *screen, data *Data, ticks map[int]bool) *outliner {
	o := &outliner{screen: s, data: data, ticks: ticks, tabs: map[int]int{}, passed: map[int]bool{}}
	chosen := map[string]bool{}
	var radios []int
	for i := range s.Nodes {
		switch node := &s.Nodes[i]; {
		case node.Attrs["role"] == "tab":
			o.tabs[s.ByID(node.Attrs["aria-controls"])] = i
		case node.Attrs["role"] == "tabpanel" && s.ByID(node.Attrs["aria-labelledby"]) >= 0:
			o.tabs[i] = s.ByID(node.Attrs["aria-labelledby"])
		case node.Tag == "input" && s.InputType(i) == "radio":
			radios, chosen[node.Attrs["name"]] = append(radios, i), chosen[node.Attrs["name"]] || node.Selected
		}
	}
	for _, radio := range radios {
		for _, label := range s.Labels(radio) {
			o.passed[label] = chosen[s.Nodes[radio].Attrs["name"]] && !s.Nodes[radio].Selected
		}
	}
	return o
}

var inlineTags = strings.Fields("a abbr b bdi bdo cite code data em i kbd label mark q s small span strong sub sup time tspan u")

func (o *outliner) build(i int, choice bool) *part {
	node := &o.Nodes[i]
	p := &part{source: source{o.screen, i}, choice: choice || o.passed[i]}
	if node.Tag == "" {
		if p.text = o.Text(i); o.ticks[node.ID] {
			p.text = &scene.Text{}
		}
		return p
	}
	if node.Style != nil {
		p.block = node.Style.Display != "inline" && node.Style.Display != "ruby" || node.Tag == "::marker" || node.Tag == "svg"
	} else {
		p.block = !slices.Contains(inlineTags, node.Tag) && node.Tag != "slot"
	}
	o.addTargets(p)
	if tab, ok := o.tabs[i]; ok && o.Hidden(i) == "" && !o.Within(tab, i) {
		p.adopt(o.heading(tab))
	}
	switch node.Tag {
	case "input", "textarea":
		o.addValue(p)
	case "select":
		o.addOptions(p)
	default:
		for child := i + 1; child < o.End(i); child = o.End(child) {
			p.adopt(o.build(child, p.choice))
		}
	}
	o.addHiddenNames(p)
	return p
}

func (p *part) adopt(child *part) {
	child.parent, p.children, p.block = p, append(p.children, child), p.block || child.block
}

// heading repeats a tab at the top of its panel, as which a person reads it.
func (o *outliner) heading(tab int) *part {
	heading := &part{source: source{o.screen, tab}, block: true}
	for child := tab + 1; child < o.End(tab); child = o.End(child) {
		heading.adopt(o.build(child, false))
	}
	return heading
}

// literal is text that has no node of its own, such as the value of an input.
func (o *outliner) literal(i int, content string, box capture.Rect, sight scene.Sight) *part {
	return &part{source: source{o.screen, i}, text: &scene.Text{Content: content, Spans: []scene.Span{{End: len(content), Box: box, Sight: sight}}}}
}

// secretKey finds the keys of data that a page is right to mask.
var secretKey = regexp.MustCompile(`(?i)pass|pwd|secret|token|key|\bpin\b|cv[vc]`)

func (o *outliner) addValue(p *part) {
	node := p.node()
	content, sight := node.Value, o.ValueSight(p.index)
	switch o.InputType(p.index) {
	case "checkbox", "radio", "file", "image":
		return
	case "password":
		if !secretKey.MatchString(strings.Join(slices.Collect(maps.Keys(o.data.keys)), " ")) {
			sight = scene.Sight{Cause: scene.Undrawn, Why: "masked as a password"}
		}
	case "hidden":
		sight = scene.Sight{Cause: scene.Undrawn, Why: "only in a hidden input"}
	}
	if content == "" {
		content = node.Attrs["placeholder"]
	}
	p.block = true
	p.adopt(o.literal(p.index, content, node.Box, sight))
}

func (o *outliner) addOptions(p *part) {
	sight := o.ValueSight(p.index)
	_, multiple := p.node().Attrs["multiple"]
	for i := p.index + 1; i < o.End(p.index); i++ {
		node := &o.Nodes[i]
		content := node.Attrs["label"]
		if node.Tag == "option" && content == "" {
			content = o.Words(i)
		}
		if node.Tag == "option" || node.Tag == "optgroup" {
			option := &part{source: source{o.screen, i}, block: true}
			text := o.literal(p.index, content, p.node().Box, sight)
			text.choice = !node.Selected && !multiple
			option.adopt(text)
			// A code such as "de" is shown by the option that has it as its value.
			if code := node.Attrs["value"]; code != "" && node.Selected && !strings.EqualFold(code, content) && !strings.ContainsAny(content, "0123456789") {
				option.adopt(o.literal(p.index, " ("+code+")", p.node().Box, sight))
			}
			p.adopt(option)
		}
	}
}

var backgroundURL = regexp.MustCompile(`url\("([^"]*)"\)`)

// addTargets marks where a link or an image leads, if that is an address in the data.
func (o *outliner) addTargets(p *part) {
	node := p.node()
	if len(o.data.terms.byTarget) == 0 || node.Tag == "link" || node.Tag == "script" {
		return
	}
	targets := []string{node.Attrs["href"], node.Attrs["src"], node.Attrs["poster"], node.Attrs["action"]}
	if node.Style != nil {
		for _, match := range backgroundURL.FindAllStringSubmatch(node.Style.BackgroundImage, -1) {
			_, path, own := strings.Cut(match[1], ".uiproof.test/")
			targets = append(targets, match[1])
			if own {
				targets = append(targets, path, "/"+path)
			}
		}
	}
	// A button leads somewhere by its handler, or by an attribute that a script reads.
	if o.IsControl(p.index) || node.Clickable {
		for _, name := range slices.Sorted(maps.Keys(node.Attrs)) {
			if name == "onclick" || name == "formaction" || strings.HasPrefix(name, "data-") {
				targets = append(targets, strings.FieldsFunc(node.Attrs[name], func(r rune) bool { return strings.ContainsRune("'\"`", r) })...)
			}
		}
	}
	for _, target := range slices.Compact(targets) {
		target = account.NormalTarget(target)
		if len(o.data.terms.byTarget[target]) == 0 {
			continue
		}
		// An image that could not load, for want of a network, is often hidden by the page.
		shown := p.index
		if node.Tag == "img" || node.Tag == "source" {
			shown = o.Closest(node.Parent, func(i int) bool { return o.Nodes[i].Tag != "picture" })
		}
		sight := scene.Sight{Why: o.Hidden(shown)}
		if sight.Why != "" {
			sight.Cause = scene.Undrawn
		}
		mark := o.literal(p.index, " \uFFFC ", node.Box, sight)
		mark.target = target
		p.adopt(mark)
	}
}

// addHiddenNames keeps text that only a screen reader or a hovering mouse gets, to say so if a
// value is nowhere else.
func (o *outliner) addHiddenNames(p *part) {
	node := p.node()
	for _, name := range [][2]string{{"aria-label", "for screen readers only"}, {"alt", "for screen readers only"}, {"title", "only in a tooltip"}} {
		if content := node.Attrs[name[0]]; content != "" {
			sight := scene.Sight{Cause: scene.ForScreenReaders, Why: name[1]}
			if name[0] == "alt" && o.Hidden(p.index) == "" && o.data.describesImage(content) {
				sight = scene.Sight{}
			}
			p.adopt(o.literal(p.index, " "+content+" ", node.Box, sight))
		}
	}
}

// describesImage reports whether the data holds a text as the alternative for an image.
func (d *Data) describesImage(text string) bool {
	return strings.Contains(d.texts, text+"\n") && slices.ContainsFunc(d.values, func(v *value) bool { return v.text == text && slices.Contains(v.field.words, "alt") })
}
