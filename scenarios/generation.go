package scenarios

import (
	"maps"
	"os"
	"slices"
)

// Generation is the part of a [Config] that says where pages come from.
type Generation struct {
	Generators map[string]Generator `json:"generators,omitempty"`
}

// Generator is a source of pages.
type Generator struct {
	// Kind is "replay".
	Kind string `json:"kind"`
	// Dir holds a folder of pages for each scenario, for kind "replay".
	Dir string `json:"dir,omitempty"`
}

func (c *Config) validateGeneration(p *problems) {
	seen := map[string]bool{}
	for _, name := range slices.Sorted(maps.Keys(c.Generators)) {
		key, generator := "generators."+name, c.Generators[name]
		p.id(key, name, seen)
		p.oneOf(key+".kind", generator.Kind, []string{"replay"})
		dir := c.Resolve(generator.Dir)
		if info, err := os.Stat(dir); generator.Dir == "" {
			p.add(key+".dir", "is required")
		} else if err != nil || !info.IsDir() {
			p.add(key+".dir", "there is no folder %s%s", dir, nearestFile(dir))
		}
	}
}
