package react

import (
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/uiproof/uiproof/internal/making/bundle"
	"github.com/uiproof/uiproof/internal/making/npm"
)

const (
	lucide = "lucide-react"
	// lastWithBrands has both the names that models learnt and most of those of 1.x.
	lastWithBrands = "0.577"
	// usedIcons is the module of scripts/runtime.js that stands for lucide-react.
	usedIcons = "uiproof/icons"
)

// iconFiles has the module of each export of lucide-react, or "" for one that needs the whole package.
type iconFiles map[string]string

// chooseIcons has the page load only the icons that it imports by name, and not all 1,700.
func (p *program) chooseIcons() error {
	whole := p.byID[lucide]
	if whole == nil {
		return nil
	}
	found := p.project.Installed(lucide)
	if found == nil {
		var err error
		if found, err = p.input.Bundles.Packages.Get(p.ctx, lucide, p.versions[lucide]); err != nil {
			return err
		}
	}
	files := p.iconsOf(found)
	icons := map[string]string{}
	for _, importer := range p.modules {
		for _, taken := range importer.imports {
			if importer.links[taken.specifier] != whole {
				continue
			}
			for _, name := range taken.names {
				if file, exported := files[name]; exported {
					icons[name] = file
				}
			}
			if taken.whole || len(files) == 0 || slices.Contains(slices.Collect(maps.Values(icons)), "") {
				return nil
			}
		}
	}
	delete(p.byID, lucide)
	whole.id, whole.exports = usedIcons, slices.Collect(maps.Keys(files))
	whole.built.Uses = []bundle.Use{{Name: lucide, Version: found.Version}}
	for _, name := range slices.Sorted(maps.Keys(icons)) {
		p.add(place{fromPackage, icons[name]})
	}
	p.icons = icons
	return nil
}

var reexport = regexp.MustCompile(`(?m)^export \{([^}]+)\}(?: from '([^']+)')?`)

// iconsOf reads the package's index. It returns nothing for a version that is laid out in another way.
func (h *reactHost) iconsOf(found *npm.Package) iconFiles {
	key := found.Dir + "@" + found.Version
	if known, ok := h.icons.Load(key); ok {
		return known.(iconFiles)
	}
	files := iconFiles{}
	index, _ := os.ReadFile(bundle.OnDisk(filepath.Join(found.Dir, "dist", "esm", lucide)))
	for _, match := range reexport.FindAllStringSubmatch(string(index), -1) {
		for item := range strings.SplitSeq(match[1], ",") {
			words := strings.Fields(item)
			if len(words) == 3 && words[0] == "default" {
				files[words[2]] = path.Join(lucide, "dist/esm", match[2])
			} else if len(words) > 0 {
				files[words[len(words)-1]] = ""
			}
		}
	}
	h.icons.Store(key, files)
	return files
}

var brand = regexp.MustCompile(`^(?:Lucide)?(?:Chrom(?:e|ium)|Codepen|Codesandbox|Dribbble|Facebook|Figma|Framer|Git(?:hub|lab)|Instagram|Linkedin|Pocket|Slack|Trello|Twitch|Twitter|Youtube)(?:Icon)?$`)

// droppedIcon returns the end of a message for a brand's icon, which lucide-react 1 no longer has.
func droppedIcon(from *module, name string) string {
	if from.name == lucide && brand.MatchString(name) && !strings.HasPrefix(from.version(), "0.") {
		return "; the last version with icons of brands is " + lastWithBrands
	}
	return ""
}
