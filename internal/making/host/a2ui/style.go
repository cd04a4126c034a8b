package a2ui

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/uiproof/uiproof/internal/making/bundle"
	"github.com/uiproof/uiproof/internal/making/host"
	"github.com/uiproof/uiproof/internal/making/host/tailwind"
)

const (
	iconPackage, iconVersion = "@material-symbols/font-400", "0.47.5"
	iconFile                 = "material-symbols-outlined.woff2"
)

// frame is what an app gives the renderer: the icons, a font and a margin. It takes the icons' address.
const frame = `@font-face { font-family: "Material Symbols Outlined"; font-display: block; src: url("%s"); }
body { margin: 0; font-family: system-ui, sans-serif; }
#root { display: grid; grid-template-columns: minmax(0, 1fr); gap: 16px; padding: 16px; }
`

// addStyles gives a page the frame and the project's stylesheets, and returns the element that loads them.
func addStyles(ctx context.Context, setup host.Setup, bundles *bundle.Cache, page *host.Page) (string, error) {
	icons, err := bundles.Packages.Get(ctx, iconPackage, cmp.Or(setup.Packages[iconPackage], iconVersion))
	if err != nil {
		return "", err
	}
	font, err := os.ReadFile(filepath.Join(icons.Dir, iconFile))
	if err != nil {
		return "", fmt.Errorf("the icon font of %s: %w", icons, err)
	}
	page.Libraries = append(page.Libraries, icons.String())
	css := fmt.Sprintf(frame, page.Add(iconFile, string(font)))
	for _, path := range setup.CSS {
		own, err := tailwind.Stylesheet(ctx, setup, bundles, setup.Path(path))
		if err != nil {
			return "", err
		}
		css += own
	}
	return `<link rel="stylesheet" href="` + page.Add("a2ui.css", css) + `">`, nil
}
