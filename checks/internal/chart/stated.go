package chart

import (
	"iter"
	"strings"
)

// variableDepth is how many elements above a bar a variable may be set that gives it its length.
const variableDepth = 2

// lengthNames are, for each direction, the property and the starts of the utility classes that set a length.
var lengthNames = [...]struct {
	property, scale, shift string
	classes                []string
}{
	upward:    {"height", "scaleY", "translateY", []string{"h-[", "h-full", "flex-[", "grow-[", "basis-["}},
	rightward: {"width", "scaleX", "translateX", []string{"w-[", "flex-[", "grow-[", "basis-["}},
}

// declarations yields the properties in a style attribute, with their values.
func declarations(style string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for declaration := range strings.SplitSeq(style, ";") {
			name, value, found := strings.Cut(declaration, ":")
			if found && !yield(strings.TrimSpace(name), strings.TrimSpace(value)) {
				return
			}
		}
	}
}

// isMiscalculated finds what a script writes in place of a number that it failed to work out.
func isMiscalculated(value string) bool {
	return hasAnyPrefix(value, []string{"NaN", "undefined", "Infinity"})
}

func hasAnyPrefix(text string, prefixes []string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(text, prefix) {
			return true
		}
	}
	return false
}

// isAmount tells a length from a keyword or a colour.
func isAmount(value string) bool {
	return len(numbers(value)) > 0 || isMiscalculated(value) || hasAnyPrefix(value, []string{"calc(", "var(", "min(", "max(", "clamp("})
}

func isVariable(name string) bool { return strings.HasPrefix(name, "--") }

// statesLength reports whether the markup gives an element a length of its own in a direction. Layout
// takes its sizes from style sheets, and a chart must state each of them.
func (p *page) statesLength(i int, d direction) bool {
	attrs := p.Nodes[i].Attrs
	if styleStatesLength(attrs["style"], d) || classStatesLength(attrs["class"], d) {
		return true
	}
	if p.fillsWrapper(i, d) {
		return true
	}
	for at, depth := p.Nodes[i].Parent, 0; at > 0 && depth < variableDepth && p.size(i) == 1; at, depth = p.Nodes[at].Parent, depth+1 {
		for name, value := range declarations(p.Nodes[at].Attrs["style"]) {
			if isVariable(name) && isAmount(value) {
				return true
			}
		}
	}
	return false
}

// fillsWrapper reports whether an empty element takes all the length that an unpainted one around it is given.
func (p *page) fillsWrapper(i int, d direction) bool {
	parent := p.Nodes[i].Parent
	wrapper := &p.Nodes[parent]
	if wrapper.Style == nil || wrapper.Attrs["style"] == "" || p.size(i) > 1 || p.fillOf(parent).visible() {
		return false
	}
	return p.fillOf(i).visible() && p.meansLength(parent, d) && d.along(wrapper.Box).matches(d.along(p.Nodes[i].Box))
}

func styleStatesLength(style string, d direction) bool {
	names, sides := lengthNames[d], 0
	for name, value := range declarations(style) {
		switch name {
		case names.property, "flex", "flex-grow", "flex-basis":
			if isAmount(value) {
				return true
			}
		case "transform":
			if strings.Contains(value, names.scale) || strings.Contains(value, names.shift) {
				return true
			}
		case "left", "right":
			sides++
		default:
			if isVariable(name) && isAmount(value) {
				return true
			}
		}
	}
	return d == rightward && sides == 2
}

func classStatesLength(classes string, d direction) bool {
	names := lengthNames[d]
	for class := range strings.FieldsSeq(classes) {
		fraction := strings.HasPrefix(class, names.classes[0][:2]) && strings.Contains(class, "/") // as in "w-3/4"
		if fraction || hasAnyPrefix(class, names.classes) {
			return true
		}
	}
	return false
}

// meansLength reports whether an element's style asks for a length that is not zero, or failed to work one out.
func (p *page) meansLength(i int, d direction) bool {
	for name, value := range declarations(p.Nodes[i].Attrs["style"]) {
		if (name == lengthNames[d].property || isVariable(name)) && (leadingNumber(value) > 0 || isMiscalculated(value)) {
			return true
		}
	}
	return false
}
