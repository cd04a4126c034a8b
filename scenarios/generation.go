package scenarios

import (
	"cmp"
	"encoding/json"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/internal/base/placeholder"
	"github.com/uiproof/uiproof/internal/base/provider"
	"github.com/uiproof/uiproof/internal/base/setting"
	"github.com/uiproof/uiproof/internal/base/suggest"
	"github.com/uiproof/uiproof/internal/base/words"
)

// Generator is a source of pages.
type Generator struct {
	// Kind is "replay", "model", "command", "http" or "mcp".
	Kind string `json:"kind"`
	// Host turns its outputs into pages. The default is the config's, and "mcp-app" for kind "mcp".
	Host string `json:"host,omitempty"`
	// Repair is the most times that a failed output goes back to it with feedback. A replay follows the repairs that were recorded.
	Repair int `json:"repair,omitempty"`
	// Dir holds a folder of pages for each scenario, for kind "replay".
	Dir string `json:"dir,omitempty"`

	// Service is the model, for kind "model". Its [Calls] apply to kinds "command" and "http" too.
	Service
	// System is the system message. Without it none is sent.
	System string `json:"system,omitempty"`
	// Template is the user message, with {{prompt}}, {{data}}, {{id}}, {{run}} and the host's {{instructions}} filled in.
	Template string `json:"template,omitempty"`

	// Command is a program and its arguments, for kind "command". It runs in the config's folder.
	Command []string `json:"command,omitempty"`

	// URL is where requests are posted, for kind "http".
	URL string `json:"url,omitempty"`
	// Headers are sent with each request. ${NAME} in a value stands for that environment variable.
	Headers map[string]string `json:"headers,omitempty"`

	// Tool is the tool whose view is checked, for kind "mcp". The server is a Command or a URL.
	Tool string `json:"tool,omitempty"`
}

// Judge is a model that scores screenshots.
type Judge struct {
	Service
	// Rubric lists what to score, each as "name: what to look for" or as a plain question.
	Rubric Texts `json:"rubric,omitempty"`
}

// Budget caps what one run spends on models, generators and judge together. Zero means no cap.
type Budget struct {
	Tokens int     `json:"tokens,omitempty"`
	Cost   float64 `json:"cost,omitempty"`
}

// keysOfKind lists what each kind of generator reads, so that no other key is ignored in silence.
var keysOfKind = map[string][]string{
	"replay":  {"dir"},
	"model":   {"provider", "model", "base_url", "key_env", "temperature", "max_tokens", "extra", "stream", "price", "system", "template", "concurrency", "timeout", "retries", "repair"},
	"command": {"command", "concurrency", "timeout", "repair"},
	"http":    {"url", "headers", "concurrency", "timeout", "retries", "repair"},
	"mcp":     {"command", "url", "headers", "tool", "concurrency", "timeout"},
}

func (c *Config) validateGeneration(p *problems) {
	seen, services := map[string]bool{}, 0
	for _, name := range slices.Sorted(maps.Keys(c.Generators)) {
		key, generator := "generators."+name, c.Generators[name]
		p.id(key, name, seen)
		p.oneOf(key+".kind", generator.Kind, slices.Sorted(maps.Keys(keysOfKind)))
		if valid, known := keysOfKind[generator.Kind]; known {
			p.strayKeys(key, generator, generator.Kind, append(slices.Clip(valid), "host"))
		}
		c.validateHostName(p, key+".host", generator.Host)
		p.calls(key, generator.Calls)
		p.between(key+".repair", float64(generator.Repair), 0, setting.MostRepairs)
		switch generator.Kind {
		case "replay":
			c.validateReplay(p, key+".dir", generator.Dir)
		case "model":
			services++
			c.validateService(p, key, generator.Service)
			p.template(key, generator)
			c.validateSent(p, key, generator.Template)
		case "command":
			if len(generator.Command) == 0 || generator.Command[0] == "" {
				p.add(key+".command", `is required: the program and its arguments, such as ["node", "generate.js"]`)
			}
		case "http":
			p.endpoint(key, generator)
		case "mcp":
			c.validateServer(p, key, generator)
		}
	}
	if c.Judge != nil {
		services++
		c.validateService(p, "judge", c.Judge.Service)
		p.calls("judge", c.Judge.Calls)
		p.rubric("judge.rubric", c.Judge.Rubric)
	}
	if c.Budget.Tokens < 0 || c.Budget.Cost < 0 {
		p.add("budget", "cannot be negative")
	} else if c.Budget != (Budget{}) && services == 0 && c.Agent == nil {
		p.add("budget", `would cap nothing: only generators of kind "model", the judge and the agent count tokens`)
	}
}

// strayKeys reports the keys of a table that its kind does not read.
func (p *problems) strayKeys(key string, table any, kind string, valid []string) {
	var set map[string]json.RawMessage
	encoded, _ := json.Marshal(table) // plain values cannot fail
	_ = json.Unmarshal(encoded, &set)
	for _, name := range slices.Sorted(maps.Keys(set)) {
		if name != "kind" && !slices.Contains(valid, name) {
			p.add(key+"."+name, "means nothing for kind %q, which takes %s", kind, strings.Join(valid, ", "))
		}
	}
}

func (p *problems) endpoint(key string, generator Generator) {
	if err := provider.CheckURL(generator.URL); err != nil {
		p.add(key+".url", "%v", err)
	}
	p.headers(key+".headers", generator.Headers)
}

func (c *Config) validateServer(p *problems, key string, generator Generator) {
	switch hasCommand := len(generator.Command) > 0; {
	case hasCommand == (generator.URL != "") || hasCommand && generator.Command[0] == "":
		p.add(key, `needs either the server's command, such as ["node", "server.js"], or its url`)
	case !hasCommand:
		p.endpoint(key, generator)
	case generator.Headers != nil:
		p.add(key+".headers", "go only with url")
	}
	if host, err := c.HostNamed(cmp.Or(generator.Host, "mcp-app")); err == nil && host.Kind != "mcp-app" {
		p.add(key+".host", `must be of the kind "mcp-app"`)
	}
}

func (c *Config) validateReplay(p *problems, key, dir string) {
	// Beside a live generator, the folder may be one that --record has yet to make.
	recordable := slices.ContainsFunc(slices.Collect(maps.Values(c.Generators)), func(g Generator) bool { return g.Kind != "replay" })
	if info, err := os.Stat(c.Resolve(dir)); dir == "" {
		p.add(key, "is required")
	} else if (err != nil || !info.IsDir()) && !recordable {
		p.add(key, "there is no folder %s%s", c.Resolve(dir), nearestFile(c.Resolve(dir)))
	}
}

func (p *problems) template(key string, generator Generator) {
	valid, used := []string{"prompt", "data", "id", "run", "instructions"}, placeholder.Field.Names(generator.Template)
	for _, name := range used {
		// Other names in braces are the user's own text, such as an example in a template language.
		if meant := suggest.Nearest(name, valid); name != meant && strings.EqualFold(name, meant) {
			p.add(key+".template", "{{%s}} would be sent as it stands; did you mean {{%s}}?", name, meant)
		}
	}
	if generator.Template != "" && !slices.ContainsFunc(valid[:3], func(name string) bool { return slices.Contains(used, name) }) {
		p.add(key+".template", "holds neither {{prompt}} nor {{data}}, so every scenario would send the same text")
	}
}

// validateSent refuses to ask a model for nothing, or to check its page for data that it never saw.
func (c *Config) validateSent(p *problems, key, template string) {
	used := placeholder.Field.Names(cmp.Or(template, "{{prompt}}{{data}}"))
	var unsent, empty []string
	for _, scenario := range c.Scenarios {
		switch {
		case scenario.Route != "":
		case scenario.Data != nil && !slices.Contains(used, "data"):
			unsent = append(unsent, scenario.ID)
		case scenario.Data == nil && !slices.Contains(used, "id") && (strings.TrimSpace(scenario.Prompt) == "" || !slices.Contains(used, "prompt")):
			empty = append(empty, scenario.ID)
		}
	}
	if len(unsent) > 0 {
		p.add(key+".template", "has no {{data}}, so the model would never see the data that is looked for in %s", words.List(unsent))
	}
	if len(empty) > 0 {
		p.add(key, "would be sent neither a prompt nor data for %s; give each scenario one that the template sends", words.List(empty))
	}
}

func (p *problems) rubric(key string, rubric Texts) {
	const most = 20
	if len(rubric) > most {
		p.add(key, "has %d items, and the limit is %d", len(rubric), most)
	}
	for i, item := range rubric {
		if strings.TrimSpace(item) == "" {
			p.add(key, "has an empty item")
		} else if slices.Contains(rubric[:i], item) {
			p.add(key, "has %q twice", item)
		}
	}
}
