// Package react shows a React component that a model wrote as TSX or JSX, in one file or several.
//
// Nothing is bundled for an output. Its files, the kit's and the project's are each compiled alone to a
// CommonJS module, packages are built once and cached, and a script in the page links them. So the
// compiler never sees the disk, and an import means only what resolve.go says that it means.
package react

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/uiproof/uiproof/internal/making/bundle"
	"github.com/uiproof/uiproof/internal/making/host"
	"github.com/uiproof/uiproof/internal/making/reply"
)

type reactHost struct {
	setup   host.Setup
	project bundle.Project
	// versions has the range of each package that has a default or a setting.
	versions map[string]string

	compiled sync.Map // module's ID → *script, of the kit and the project
	icons    sync.Map // lucide-react's folder → iconFiles
}

// New makes the host.
func New(setup host.Setup) (host.Host, error) {
	project := setup.Project()
	if project.NodeModules != "" && filepath.Base(project.NodeModules) != "node_modules" {
		return nil, errors.New(`node_modules must be a folder of that name`)
	}
	return &reactHost{setup: setup, project: project, versions: versionsFor(setup.Packages, project)}, nil
}

func (*reactHost) Find(text string) reply.Output { return reply.Find(text, choose) }

func (*reactHost) Extension(string) string { return ".tsx" }

func (h *reactHost) Instructions(hasData bool) string {
	lines := []string{"Write one React component in TSX, as the default export of a single file, and style it with Tailwind CSS."}
	if hasData {
		lines = append(lines, "It is given the data as its `data` prop. Read every value from that prop, and copy none into the code.")
	}
	packages := append([]string{"react", "lucide-react", "recharts", "framer-motion", "date-fns"}, slices.Sorted(maps.Keys(h.setup.Packages))...)
	slices.Sort(packages)
	lines = append(lines, fmt.Sprintf("You may import %s, and shadcn/ui components such as \"@/components/ui/card\".", strings.Join(slices.Compact(packages), ", ")),
		"Reply with the code only.")
	return strings.Join(lines, "\n")
}

func (h *reactHost) Build(ctx context.Context, input host.Input) (*host.Page, error) {
	p := &program{reactHost: h, ctx: ctx, input: input, files: splitFiles(input.Output), byID: map[string]*module{}}
	err := p.link()
	if len(p.faults) > 0 { // a fault of the output holds whatever else went wrong
		return host.Invalid(p.faults...), nil
	}
	if err != nil {
		return nil, err
	}
	return p.page()
}
