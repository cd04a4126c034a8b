package scenarios

import (
	_ "embed"
	"maps"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/internal/base/axerules"
	"github.com/uiproof/uiproof/internal/base/datafile"
	"github.com/uiproof/uiproof/internal/base/datatree"
	"github.com/uiproof/uiproof/internal/base/setting"
	"github.com/uiproof/uiproof/internal/base/suggest"
	"github.com/uiproof/uiproof/results"
)

// builtinList has the names of the built-in checks, rules and gates. Package checks needs this one, so
// "make generate" copies them here.
//
//go:embed builtin.txt
var builtinList string

func builtinNames() []string { return strings.Fields(builtinList) }

// Gate is one line of the policy. In the config, "warn" is short for { level = "warn" }, and 0.9
// for { min = 0.9 }.
type Gate struct {
	Level results.Level `json:"level,omitempty"`
	// Min is the limit of fidelity, score, pass_rate and rows (0 to 1) and of judge (1 to 10).
	Min *float64 `json:"min,omitempty"`
	// Max is the limit of consistency.
	Max *float64 `json:"max,omitempty"`
	// Weight is how much a finding of the check or rule lowers the score, from 0 to 100.
	Weight *float64 `json:"weight,omitempty"`
	// Impact is the lowest impact to which the level of axe applies.
	Impact string `json:"impact,omitempty"`
	// Policy says what regression counts: "any" or "significant". The default suits the generator.
	Policy results.RegressionPolicy `json:"policy,omitempty"`
}

// LoadGating reads only a config file's checks, gates, baseline and judge, for results that exist already.
// The file needs no generators and no scenarios, and any that it has are left out.
func LoadGating(path string) (*Config, error) {
	full, err := read(path, datafile.Read)
	if err != nil {
		return nil, err
	}
	config := &Config{Dir: full.Dir, Checks: full.Checks, Gates: full.Gates, Baseline: full.Baseline}
	if full.Judge != nil {
		config.Judge, config.Budget = full.Judge, full.Budget
	}
	var p problems
	config.validateGating(&p, nil)
	config.validateGeneration(&p)
	return config, inFile(path, p.err())
}

func gateShorthand(node *datatree.Node) (*datatree.Node, error) {
	key, short := map[datatree.Kind]string{datatree.String: "level", datatree.Number: "min"}[node.Kind]
	if !short {
		return node, nil
	}
	table := &datatree.Node{Kind: datatree.Object}
	table.Add(key, node)
	return table, nil
}

// validateGating lets a gate name what is built in, the config's own checks, and those added.
func (c *Config) validateGating(p *problems, added results.Catalogue) {
	names := slices.Concat(builtinNames(), c.validateCommandChecks(p).Names(), added.Names())
	for _, name := range slices.Sorted(maps.Keys(c.Gates)) {
		key, gate := "gates."+name, c.Gates[name]
		if _, onRows := setting.RowsGate(name); onRows {
			if gate.Min == nil || gate != (Gate{Min: gate.Min}) {
				p.add(key, "takes only the share of rows that must pass, from 0 to 1")
			} else {
				p.between(key, *gate.Min, 0, 1)
			}
			continue
		}
		if slices.Contains(topKeys, name) && !slices.Contains(names, name) {
			p.add(key, moveToTop)
			continue
		}
		if !slices.Contains(names, name) {
			p.add(key, "there is no check or rule %q%s", name, suggest.Hint(name, names))
			continue
		}
		if (name == "pass_rate" || name == "score") && gate.Level != "" {
			p.add(key, "takes a share from 0 to 1, not a level")
		} else if gate.Level != "" {
			p.oneOf(key, string(gate.Level), []string{"error", "warn", "off"})
		}
		switch {
		case gate.Min == nil:
		case name == "fidelity" || name == "pass_rate" || name == "score":
			p.between(key+".min", *gate.Min, 0, 1)
		case name == "judge":
			p.between(key+".min", *gate.Min, 1, 10)
		default:
			p.add(key+".min", "only fidelity, score, pass_rate, rows and judge have a min")
		}
		if gate.Weight != nil && slices.Contains([]string{"pass_rate", "score", "regression", "judge", "consistency"}, name) {
			p.add(key+".weight", "only a check or a rule has a weight")
		} else if gate.Weight != nil {
			p.between(key+".weight", *gate.Weight, 0, 100)
		}
		if gate.Max != nil && name == "consistency" {
			p.between(key+".max", *gate.Max, 0, 9)
		} else if gate.Max != nil {
			p.add(key+".max", "only consistency has a max")
		}
		if gate.Impact != "" && name == "axe" {
			p.oneOf(key+".impact", gate.Impact, axerules.Impacts)
		} else if gate.Impact != "" {
			p.add(key+".impact", "only axe has an impact")
		}
		if gate.Policy != "" && name == "regression" {
			p.oneOf(key+".policy", string(gate.Policy), []string{string(results.AnyChange), string(results.SignificantChange)})
		} else if gate.Policy != "" {
			p.add(key+".policy", "only regression has a policy")
		}
	}
}

// validateJudged refuses to enforce a gate on scores that nobody will give.
func (c *Config) validateJudged(p *problems) {
	for _, name := range []string{"judge", "consistency"} {
		if c.Judge == nil && c.Gates[name].Level == results.Error {
			p.add("gates."+name, `is enforced, but no judge scores the pages; it needs "uiproof run" and a [judge] table, or else the level "warn"`)
		}
	}
}
