package scenarios

import "github.com/uiproof/uiproof/internal/base/datafile"

// LoadSettings reads only how a config file reaches, renders, checks and gates pages, for pages that come from
// elsewhere. The file needs no generators and no scenarios, and any that it has are left out. So is
// the judge, with its gates: these pages are not sent to a model that was chosen for others.
func LoadSettings(path string) (*Config, error) {
	full, _, err := decodeFile(path, datafile.Read)
	if err != nil {
		return nil, err
	}
	settings := &Config{Dir: full.Dir, Show: full.Show, AlwaysAdded: full.AlwaysAdded,
		Viewports: full.Viewports, Sweep: full.Sweep, Browser: full.Browser, Network: full.Network, Axe: full.Axe}
	settings.Checks, settings.Gates, settings.App, settings.Agent = full.Checks, full.Gates, full.App, full.Agent
	settings.Host, settings.Hosts, settings.Vary, settings.Explore = full.Host, full.Hosts, full.Vary, full.Explore
	delete(settings.Gates, "judge")
	delete(settings.Gates, "consistency")
	var p problems
	p.show("show", settings.Show)
	p.alwaysAdded("always_added", settings.AlwaysAdded)
	settings.validateRendering(&p)
	settings.validateGating(&p, nil)
	settings.validateApp(&p)
	settings.validateHosts(&p)
	return settings, inFile(path, p.err())
}
