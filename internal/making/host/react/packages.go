package react

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/uiproof/uiproof/internal/making/bundle"
	"github.com/uiproof/uiproof/internal/making/host"
	"github.com/uiproof/uiproof/internal/making/host/react/kit"
	"github.com/uiproof/uiproof/internal/making/host/tailwind"
	"github.com/uiproof/uiproof/internal/making/libraries"
	"github.com/uiproof/uiproof/internal/making/npm"
)

// defaults keep to one minor version, so that results do not drift.
var defaults = map[string]string{
	"react": "19.3", "recharts": "3.11", "framer-motion": "15.0", "motion": "15.0", "date-fns": "4.4",
	"react-router": "7.18", "react-router-dom": "7.18", "zod": "4.6", "@hookform/resolvers": "5.2",
	"radix-ui": "1.10", "next-themes": "0.4", "uuid": "11.1", "tailwindcss-animate": "1.0",
	lucide: lastWithBrands,
}

// followers must have the version of the package that they belong to.
var followers = map[string]string{"react-dom": "react", "react-is": "react", "react-router": "react-router-dom", "framer-motion": "motion"}

func versionsFor(settings map[string]string, project bundle.Project) map[string]string {
	versions := maps.Clone(defaults)
	for name, wanted := range kit.Packages() {
		versions[name] = strings.Replace(wanted, "^", "~", 1)
	}
	maps.Copy(versions, settings)
	for name, leader := range followers {
		if installed := project.Installed(leader); installed != nil {
			major, _, _ := strings.Cut(installed.Version, ".")
			versions[leader] = major
		}
		versions[name] = cmp.Or(settings[name], versions[leader])
	}
	return versions
}

// importFault says why there is nothing that an import could mean.
type importFault string

func (f importFault) Error() string { return string(f) }

// coldBuilds is how many packages are fetched and built at a time.
const coldBuilds = 4

// buildPackages builds the packages that the sources import, then those that these share, and so on. A
// page has one version of each: the one that is set, or else the first that is asked for.
func (p *program) buildPackages() {
	p.block(p.chooseIcons())
	first := map[string]*module{}
	for done := 0; done < len(p.modules); {
		round := slices.DeleteFunc(slices.Clone(p.modules[done:]), func(m *module) bool { return m.origin != fromPackage || m.exports != nil })
		done = len(p.modules)
		var group errgroup.Group
		group.SetLimit(coldBuilds)
		for _, m := range round {
			name := m.packageName()
			first[name] = cmp.Or(first[name], m)
			m.wanted, m.nodeModules = cmp.Or(p.versions[name], first[name].wanted), first[name].nodeModules
			if name == "tailwindcss" { // for its plugins
				m.wanted = tailwind.Range(p.setup, p.tailwindMajor())
			}
			group.Go(func() error {
				m.err = p.buildPackage(m)
				return nil
			})
		}
		_ = group.Wait() // each module has its own error
		for _, m := range round {
			p.follow(m)
		}
	}
}

// follow adds what a package requires, or takes in why it could not be built.
func (p *program) follow(m *module) {
	_, isFault := errors.AsType[importFault](m.err)
	if !isFault || !p.isImported(m) {
		p.block(m.err)
	}
	for _, link := range m.built.Links {
		if p.byID[link.Specifier] == nil {
			linked := p.add(place{fromPackage, link.Specifier})
			linked.wanted, linked.nodeModules = cmp.Or(link.Wanted, "*"), link.NodeModules
		}
	}
}

// isImported reports whether a source imports a module, and not only other packages.
func (p *program) isImported(m *module) bool {
	return slices.ContainsFunc(p.modules, func(importer *module) bool { return slices.Contains(slices.Collect(maps.Values(importer.links)), m) })
}

func (m *module) packageName() string {
	name, _, _ := npm.Split(m.name)
	return name
}

// version is that of a package which has been built, or "".
func (m *module) version() string {
	for _, used := range m.built.Uses {
		if used.Name == m.packageName() {
			return used.Version
		}
	}
	return ""
}

func (p *program) buildPackage(m *module) (err error) {
	name := m.packageName()
	project := bundle.Project{NodeModules: m.nodeModules}
	if p.project.Installed(name) != nil {
		project.NodeModules = p.project.NodeModules
	}
	if m.wanted == "" && project.NodeModules == "" {
		if err := p.admit(name); err != nil {
			return err
		}
	}
	m.built, err = p.input.Bundles.Build(p.ctx, bundle.Job{Entry: m.name, Packages: map[string]string{name: m.wanted}, Project: project,
		CommonJS: true, Name: "react 2", Link: func(used bundle.Import) string { return shared(m.name, used) }})
	if fault, ok := errors.AsType[*bundle.Error](err); ok && fault.File == "" {
		return importFault(fault.Text)
	}
	m.code = m.built.Code
	// React's own list of names can be read from its code, though it is CommonJS.
	if err == nil && path.Ext(m.name) != ".css" && (!m.built.Guessed || name == "react") {
		m.exports = append([]string{}, m.built.Exports...)
	}
	return err
}

// admit says why a package without a default or a setting cannot be imported, if it cannot.
func (p *program) admit(name string) error {
	known := libraries.Known(name, p.setup.Config.Network.Packages)
	if known && !strings.HasPrefix(name, "@") { // a whole scope is known, whatever is in it
		return nil
	}
	version, err := p.input.Bundles.Packages.Version(p.ctx, name, "")
	if errors.Is(err, npm.ErrNoPackage) {
		return importFault(fmt.Sprintf("there is no package %q%s", name, didYouMean(name, slices.Collect(maps.Keys(p.versions)))))
	}
	if known {
		return err
	}
	return host.Avoidable{Feedback: fmt.Sprintf("The package %s cannot be imported. Write the component without it.", name),
		Cause: fmt.Sprintf("%s is not among the packages that an output may import. To get it from npm, add to the config:\n  [hosts.%s]\n  packages = { %q = %q }",
			name, p.setup.Name, name, cmp.Or(version, "latest"))}
}

// stateful lists dependencies of which a page must have one copy, beside peers and those of one scope.
var stateful = []string{"react", "react-dom", "react-router", "framer-motion", "react-remove-scroll", "three", "zod"}

// shared returns the module that a package's import is left to, or "" if it belongs in the package's
// build. The answers are part of what is cached: change the job's name with them.
func shared(entry string, used bundle.Import) string {
	specifier := path.Join(used.Name, used.Path)
	entryName, _, _ := npm.Split(entry)
	if extension := path.Ext(used.Path); specifier == entry || extension == ".css" || extension == ".json" {
		return ""
	}
	if used.Name == entryName {
		if used.Path == "" {
			return specifier
		}
		return ""
	}
	scope, _, scoped := strings.Cut(used.Name, "/")
	ofOneScope := scoped && (scope == "@radix-ui" || strings.HasPrefix(entryName, scope+"/"))
	isPeer := used.From.Name == entryName && used.From.Manifest.PeerDependencies[used.Name] != ""
	if ofOneScope && used.Wanted != "" || isPeer || slices.Contains(stateful, used.Name) {
		return specifier
	}
	return ""
}
