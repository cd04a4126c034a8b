package kit

import (
	"encoding/json"
	"fmt"
	"strings"
)

// A token is a theme colour, as HSL triples.
type token struct{ name, light, dark string }

const (
	white = "0 0% 100%"
	snow  = "0 0% 98%"
	mist  = "0 0% 96%"
	line  = "0 0% 89%"
	grey  = "0 0% 40%"
	ash   = "0 0% 66%"
	slate = "0 0% 21%"
	coal  = "0 0% 15%"
	ink   = "0 0% 9%"
	black = "0 0% 4%"
)

var tokens = []token{
	{"background", white, black},
	{"foreground", black, snow},
	{"card", white, ink},
	{"card-foreground", black, snow},
	{"popover", white, ink},
	{"popover-foreground", black, snow},
	{"primary", ink, line},
	{"primary-foreground", snow, ink},
	{"secondary", mist, coal},
	{"secondary-foreground", ink, snow},
	{"muted", mist, coal},
	{"muted-foreground", grey, ash},
	{"accent", mist, coal},
	{"accent-foreground", ink, snow},
	{"destructive", "0 74% 42%", "0 90% 72%"},
	{"destructive-foreground", white, black},
	{"border", line, slate},
	{"input", line, slate},
	{"ring", grey, ash},
	{"chart-1", "18 85% 41%", "220 85% 68%"},
	{"chart-2", "174 80% 27%", "160 60% 48%"},
	{"chart-3", "198 50% 26%", "34 88% 58%"},
	{"chart-4", "40 95% 30%", "278 75% 72%"},
	{"chart-5", "335 65% 46%", "342 82% 68%"},
	{"sidebar", snow, ink},
	{"sidebar-background", snow, ink},
	{"sidebar-foreground", black, snow},
	{"sidebar-primary", ink, line},
	{"sidebar-primary-foreground", snow, ink},
	{"sidebar-accent", "0 0% 94%", coal},
	{"sidebar-accent-foreground", ink, snow},
	{"sidebar-border", line, slate},
	{"sidebar-ring", grey, ash},
}

const page = ":where(body) { background-color: %s; color: %s; }\n"

// A few parts are laid out differently in shadcn/ui's editions for the two Tailwinds, and callers' classes
// count on it: under 3 a card's sections pad themselves, and under 4 the card spaces them. Any utility
// overrides these rules.
const (
	layout3 = `:where(.kit-card-header) { display: flex; flex-direction: column; padding-block: 1.5rem; }
:where(.kit-card-header:not([class*="space-y-"])) { row-gap: 0.375rem; }
:where(.kit-card-title) { font-size: 1.5rem; letter-spacing: -0.025em; }
:where(.kit-card-section) { padding-bottom: 1.5rem; }
:where(.kit-select) { width: 100%; }
:where(.kit-sheet) { padding: 1.5rem; }
`
	layout4 = `:where(.kit-card) { display: flex; flex-direction: column; gap: 1.5rem; padding-block: 1.5rem; }
:where(.kit-card-header) { display: grid; align-content: start; gap: 0.375rem; }
:where(.kit-select) { width: fit-content; }
:where(.kit-sheet) { display: flex; flex-direction: column; gap: 1rem; }
:where(.kit-sheet-section) { padding: 1rem; }
:where(.kit-label) { display: flex; align-items: center; gap: 0.5rem; }
`
)

// variables declares the tokens for both schemes, each triple written by format.
func variables(format, radius string) string {
	var light, dark strings.Builder
	for _, t := range tokens {
		fmt.Fprintf(&light, "  --%s: "+format+";\n", t.name, t.light)
		fmt.Fprintf(&dark, "  --%s: "+format+";\n", t.name, t.dark)
	}
	return fmt.Sprintf(":root {\n  --radius: %s;\n%s}\n.dark {\n%s}\n", radius, &light, &dark)
}

// Theme4 returns the theme for Tailwind 4, to go in a <style type="text/tailwindcss">. It imports nothing.
// Its variables are whole colours, used as var(--primary).
func Theme4() string {
	var css strings.Builder
	css.WriteString("@custom-variant dark (&:where(.dark, .dark *));\n@theme inline {\n")
	for _, t := range tokens {
		fmt.Fprintf(&css, "  --color-%[1]s: var(--%[1]s);\n", t.name)
	}
	for i, size := range []string{"sm", "md", "lg", "xl"} {
		fmt.Fprintf(&css, "  --radius-%s: calc(var(--radius) + %dpx);\n", size, []int{-4, -2, 0, 4}[i])
	}
	css.WriteString("}\n@layer base {\n" + variables("hsl(%s)", "0.625rem"))
	css.WriteString("*, ::before, ::after { border-color: var(--border); }\n")
	fmt.Fprintf(&css, page, "var(--background)", "var(--foreground)")
	return css.String() + layout4 + "}\n"
}

// Theme3 returns the theme for Tailwind 3: plain CSS without directives, which may come before or after
// Tailwind's own, and the JSON for tailwind.config. Its variables are triples, used as hsl(var(--primary)).
func Theme3() (css, config string) {
	type object = map[string]any
	colors := map[string]string{}
	for _, t := range tokens {
		colors[t.name] = "hsl(var(--" + t.name + "))"
	}
	colors["sidebar"] = colors["sidebar-background"]
	text, err := json.Marshal(object{"darkMode": "class", "theme": object{"extend": object{
		"colors":       colors,
		"borderColor":  object{"DEFAULT": colors["border"]},
		"borderRadius": object{"sm": "calc(var(--radius) - 4px)", "md": "calc(var(--radius) - 2px)", "lg": "var(--radius)"},
	}}})
	must(err)
	return variables("%s", "0.5rem") + fmt.Sprintf(page, colors["background"], colors["foreground"]) + layout3, string(text)
}
