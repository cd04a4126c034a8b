package scenarios

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/internal/base/axerules"
	"github.com/uiproof/uiproof/internal/base/datatree"
	"github.com/uiproof/uiproof/internal/base/keyboard"
	"github.com/uiproof/uiproof/internal/base/origin"
)

// maxSteps is the most steps that one scenario can have.
const maxSteps = 500

const nthFromOne = "counts from 1, so the first match is nth = 1"

// The keys that each kind of step reads, beside id and timeout. Of "a|b" it needs exactly one, and
// "a?" is optional.
var (
	keysOfAction = map[string]string{
		"navigate": "url", "reload": "", "back": "", "click": "target", "hover": "target", "fill": "target value|value_env",
		"select": "target value", "check": "target", "uncheck": "target", "press": "target? key",
		"scroll": "target? to?", "text-scale": "percent", "upload": "target value|files",
	}
	keysOfAssertion = map[string]string{
		"visible": "target", "hidden": "target", "checked": "target", "unchecked": "target",
		"enabled": "target", "disabled": "target", "focused": "target",
		"text": "target equals|contains", "value": "target equals|contains", "description": "target equals|contains",
		"attribute": "target attribute equals|contains|absent", "count": "target count", "order": "target texts",
		"list": "target fingerprint total?", "url": "equals|contains", "title": "equals|contains",
		"response": "url method? status", "sent": "name with?", "console": "", "overflow": "", "axe": "disable?", "screenshot": "",
		"fidelity": "data? fields? show? expect?", "popup": "equals|contains?", "download": "name? equals|contains?",
	}
	roleName = regexp.MustCompile(`^[a-z][a-z-]*$`)
)

// Validate reports every fault of a step that stands alone.
func (s Step) Validate() error {
	var p problems
	s.validate(&p, "step")
	return p.err()
}

func (s Scenario) validateFlow(p *problems, key string) {
	if err := origin.CheckRoute(s.Route); s.Route != "" && err != nil {
		p.add(key+".route", "%v; the origin comes from Options.App.URL", err)
	}
	validateSteps(p, key, s.Steps)
	for i, step := range s.Steps {
		if step.Assert == "fidelity" && step.Data == nil && s.Data == nil {
			p.add(fmt.Sprintf("%s.steps[%d].data", key, i), "is required, since the scenario has no data")
		}
	}
}

func validateSteps(p *problems, key string, steps []Step) {
	if len(steps) > maxSteps {
		p.add(key+".steps", "has %d steps, and the limit is %d", len(steps), maxSteps)
		return
	}
	seen := map[string]bool{}
	for i, step := range steps {
		key := fmt.Sprintf("%s.steps[%d]", key, i)
		step.validate(p, key)
		if step.ID != "" && seen[step.ID] {
			p.add(key+".id", "duplicate id %q", step.ID)
		}
		seen[step.ID] = true
	}
}

func (s Step) validate(p *problems, key string) {
	field, kind, table := "action", s.Action, keysOfAction
	if s.Assert != "" {
		field, kind, table = "assert", s.Assert, keysOfAssertion
	}
	takes, known := table[kind]
	switch {
	case (s.Action == "") == (s.Assert == ""):
		p.add(key, "needs either action or assert")
		return
	case !known:
		p.oneOf(key+"."+field, kind, slices.Sorted(maps.Keys(table)))
		return
	}
	s.validateKeys(p, key, kind, takes)
	s.Target.validate(p, key+".target")
	s.Fingerprint.validate(p, key+".fingerprint")
	s.Total.validate(p, key+".total")
	s.validateValues(p, key)
}

func (s Step) validateKeys(p *problems, key, kind, takes string) {
	var set map[string]json.RawMessage
	if s.Data != nil {
		s.Data = json.RawMessage("0") // its own faults are told apart
	}
	encoded, _ := json.Marshal(s) // plain values cannot fail
	_ = json.Unmarshal(encoded, &set)
	valid := []string{"id", "timeout"}
	for group := range strings.FieldsSeq(takes) {
		group, optional := strings.CutSuffix(group, "?")
		names := strings.Split(group, "|")
		valid = append(valid, names...)
		switch given := len(slices.DeleteFunc(slices.Clone(names), func(name string) bool { return set[name] == nil })); {
		case given == 0 && !optional:
			p.add(key, "%s needs %s", kind, strings.Join(names, " or "))
		case given > 1:
			p.add(key, "%s takes only one of %s", kind, strings.Join(names, ", "))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(set)) {
		if name != "action" && name != "assert" && !slices.Contains(valid, name) {
			p.add(key+"."+name, "means nothing for %s, which takes %s", kind, strings.Join(valid, ", "))
		}
	}
}

func (s Step) validateValues(p *problems, key string) {
	if s.Action == "scroll" && s.Target == nil && s.To == "" {
		p.add(key, `scroll needs a target, or to = "end"`)
	}
	if s.Action == "upload" && (s.Value != nil && *s.Value == "" || slices.Contains(s.Files, "")) {
		p.add(key, "upload needs the name of a file")
	}
	if s.To != "" {
		p.oneOf(key+".to", s.To, []string{"start", "end"})
	}
	if s.Percent != 0 {
		p.between(key+".percent", float64(s.Percent), 100, 300)
	}
	if s.Status != 0 {
		p.between(key+".status", float64(s.Status), 100, 599)
	}
	if s.Count != nil && *s.Count < 0 {
		p.add(key+".count", "cannot be negative")
	}
	if s.ValueEnv != "" && !variableName.MatchString(s.ValueEnv) {
		p.add(key+".value_env", "must be the name of an environment variable, in capitals, and never the secret itself")
	}
	if _, err := keyboard.Parse(s.Key); s.Key != "" && err != nil {
		p.add(key+".key", "%v", err)
	}
	for _, id := range s.Disable {
		p.oneOf(key+".disable", id, axerules.IDs)
	}
	p.object(key+".with", s.With)
	p.show(key+".show", s.Show)
	if s.Data == nil {
		if s.Fields != nil {
			p.add(key+".fields", "needs data in the same step")
		}
	} else if data, err := datatree.ParseJSON(s.Data); err != nil {
		p.add(key+".data", "%v", err)
	} else {
		validateFields(p, key+".fields", s.Fields, data)
		validateExpect(p, key+".expect", s.Expect, data)
	}
}

func (t *Target) validate(p *problems, key string) {
	if t == nil {
		return
	}
	ways := slices.DeleteFunc([]string{t.Role, t.Label, t.Text, t.TestID}, func(way string) bool { return strings.TrimSpace(way) == "" })
	switch {
	case len(ways) != 1:
		p.add(key, "needs exactly one of role, label, text and test_id")
	case t.Name != "" && t.Role == "":
		p.add(key+".name", "goes only with role")
	case t.Role != "" && !roleName.MatchString(t.Role):
		p.add(key+".role", `%q is not a role; write it in lower case, like "button"`, t.Role)
	}
	if t.Nth < 0 {
		p.add(key+".nth", nthFromOne)
	}
	t.Within.validate(p, key+".within")
}
