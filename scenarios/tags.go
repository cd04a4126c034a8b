package scenarios

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/internal/base/datatree"
	"github.com/uiproof/uiproof/internal/base/setting"
	"github.com/uiproof/uiproof/internal/base/suggest"
)

// Tag holds settings for each scenario with that tag. A scenario's own outrank them, and they outrank its dataset's.
type Tag struct {
	// Fields hold where they match a scenario's data.
	Fields  map[string]Field `json:"fields,omitempty"`
	Show    Show             `json:"show,omitempty"`
	Explore *bool            `json:"explore,omitempty"`
	// Expect holds for each scenario that has the list.
	Expect []Expectation `json:"expect,omitempty"`
	// AlwaysAdded holds for each scenario that has data, beside its own.
	AlwaysAdded Texts  `json:"always_added,omitempty"`
	Steps       []Step `json:"steps,omitempty"`
}

const maxTagLength = 200

func (p *problems) tags(key string, tags Texts) {
	for i, tag := range tags {
		switch {
		case strings.TrimSpace(tag) == "":
			p.add(key, "has an empty tag")
		case len(tag) > maxTagLength:
			p.add(key, "has a tag of more than %d bytes", maxTagLength)
		case slices.Contains(tags[:i], tag):
			p.add(key, "has %q twice", tag)
		}
	}
}

// group is some of the config's scenarios, by their indexes, with the settings that they share.
type group struct {
	Tag
	key     string
	members []int
}

// tagGroups returns a group for each of the config's tags, in the order in which they are written.
func (l *loader) tagGroups(written *datatree.Node) (groups []group) {
	settings, members := l.config.Tags, map[string][]int{}
	l.config.Tags = nil
	for i, scenario := range l.config.Scenarios {
		for _, tag := range scenario.Tags {
			members[tag], l.knownTags[tag] = append(members[tag], i), true
		}
	}
	if written == nil || len(l.problems) > 0 {
		return nil
	}
	for i, name := range written.Keys {
		g := group{settings[name], l.path + ": tags." + name, members[name]}
		l.checkShared(g, written.Items[i])
		l.checkKnown(g.key, name)
		groups = append(groups, g)
	}
	return groups
}

func (l *loader) checkKnown(key, tag string) {
	if !l.knownTags[tag] {
		l.add(key, "no scenario has the tag %q%s", tag, suggest.Hint(tag, slices.Sorted(maps.Keys(l.knownTags))))
	}
}

// checkGatedTags refuses a gate on a tag that nothing has, unless the file holds only gates.
func (l *loader) checkGatedTags() {
	for _, name := range slices.Sorted(maps.Keys(l.config.Gates)) {
		if tag, onRows := setting.RowsGate(name); onRows && tag != "" && len(l.config.Scenarios) > 0 {
			l.checkKnown(l.path+": gates."+name, tag)
		}
	}
}

func (l *loader) checkShared(g group, written *datatree.Node) {
	l.show(g.key+".show", g.Show)
	l.alwaysAdded(g.key+".always_added", g.AlwaysAdded)
	validateSteps(&l.problems, g.key, g.Steps)
	l.checkSteps(g.key+".", g.Steps, written)
}

// share gives a group's settings to those of its members that have none of their own.
func (l *loader) share(g group) {
	for _, at := range g.members {
		scenario := &l.config.Scenarios[at]
		scenario.Show, scenario.Explore = cmp.Or(scenario.Show, g.Show), cmp.Or(scenario.Explore, g.Explore)
		if scenario.Steps == nil {
			scenario.Steps = slices.Clone(g.Steps)
		}
		if scenario.Data != nil {
			scenario.AlwaysAdded = slices.Concat(scenario.AlwaysAdded, g.AlwaysAdded)
		}
	}
	l.shareFields(g)
	l.shareExpect(g)
}

// unused tells of a shared setting that fits no scenario. In a sample that may be chance, so it is only noted there.
func (l *loader) unused(key, format string, args ...any) {
	if l.sampled {
		l.config.Notes = append(l.config.Notes, key+": "+fmt.Sprintf(format, args...)+" of the sample")
	} else {
		l.add(key, format, args...)
	}
}

// shareFields gives each scenario the patterns that match its data. One that matches none is a fault.
func (l *loader) shareFields(g group) {
	if len(g.Fields) == 0 {
		return
	}
	rules, used := newSharedFields(g.Fields), map[string]bool{}
	for _, at := range g.members {
		scenario := &l.config.Scenarios[at]
		fitting := rules.fitting(scenario.Data)
		for text := range fitting {
			used[text] = true
		}
		if len(fitting) > 0 {
			maps.Copy(fitting, scenario.Fields)
			scenario.Fields = fitting
		}
	}
	for _, text := range slices.Sorted(maps.Keys(g.Fields)) {
		if !used[text] {
			l.unused(fmt.Sprintf("%s.fields.%q", g.key, text), "the pattern matches nothing in any item")
		}
	}
}
