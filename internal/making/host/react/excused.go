package react

import (
	"regexp"

	"github.com/uiproof/uiproof/capture"
	"github.com/uiproof/uiproof/internal/making/host"
)

// ofLibraries has, for rules of axe, the opening tags that Recharts and Radix write so that no prop could fix them.
var ofLibraries = map[string]*regexp.Regexp{
	"svg-img-alt":                 regexp.MustCompile(`^<[^>]*class="recharts-`),
	"nested-interactive":          regexp.MustCompile(`^<[^>]*class="recharts-`),
	"aria-hidden-focus":           regexp.MustCompile(`^<[^>]*(?:data-aria-hidden|data-radix-focus-guard|class="recharts-)`),
	"aria-valid-attr-value":       regexp.MustCompile(`^<[^>]*aria-controls="radix-`),
	"scrollable-region-focusable": regexp.MustCompile(`^<[^>]*data-radix-(?:scroll-area|select)-viewport`),
}

// excused is [host.Page.Excused].
func excused(rule string, element capture.AxeElement) bool {
	return host.OfWholePage(rule, element) || ofLibraries[rule] != nil && ofLibraries[rule].MatchString(element.HTML)
}
