package react_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/uiproof/uiproof/results"
	"github.com/uiproof/uiproof/scenarios"
)

const teas = `{"teas": [{"name": "Smoked Birch", "sold": 140}, {"name": "River Mint", "sold": 92}, {"name": "Amber Oolong", "sold": 217}]}`

// styled shows its children only if its element has a computed style, so that fidelity tests the CSS.
const styled = `
function Styled({ has: [name, value], className, children }) {
  const [right, setRight] = React.useState(false);
  const measure = (element) => void setTimeout(() => element && setRight(getComputedStyle(element)[name] === value), 50);
  return <p ref={measure} className={className}>{right ? children : "unstyled"}</p>;
}
`

func TestTheWaysToWriteAComponent(t *testing.T) {
	engine := start(t, scenarios.Host{})
	for name, c := range map[string]struct{ reply, data string }{
		"a named export, with fields as props": {`const Cell = ({ text }) => <b>{text}</b>;
export const Tea = ({ name, children, data }) => <p>{children ? "taken" : <Cell text={name} />} {data.key} {data.ref} {data.children}</p>;`,
			`{"name": "Smoked Birch", "key": "Leaf", "ref": "Tin", "children": "Cups"}`},
		"no export, and a list": {`function Teas({ data }) { return <React.Fragment>{data.map((tea) => <p key={tea}>{tea}</p>)}</React.Fragment> }`, `["Birch", "Mint"]`},
		"files, and an entry that mounts": {`src/main.tsx
´´´tsx
import { createRoot } from "react-dom/client";
import App from "./App.jsx";
import "./index.css";
createRoot(document.getElementById("root")!).render(<React.StrictMode><App /></React.StrictMode>);
´´´
´´´tsx title="src/App.tsx"
import { Link } from "react-router-dom";
import words from "@/words.json";
import classes from "./app.module.css";
export default ({ name }) => <><Link to="/">{words.home}</Link><Styled className={classes["wide-box"] + " brewed"} has={["padding", "8px 3px"]}>{name}</Styled></>;` + styled + `´´´
´´´json src/words.json
{"home": "Home"}
´´´
´´´css src/app.module.css
.wide-box { padding-inline: 3px }
´´´
´´´css
/* src/index.css */
@import "tailwindcss";
.brewed { @apply py-2; }
´´´`, `{"name": "Smoked Birch"}`},
		"the usual packages": {`"use client";
import { format } from "date-fns";
import { motion } from "framer-motion";
import { AnimatePresence } from "motion/react";
import { Github } from "lucide-react";
import { Toaster } from "sonner";
import Link from "next/link";
import { Inter } from "next/font/google";
import { Tabs, TabsList, TabsTrigger } from "@/components/ui/tabs";
export default ({ data }) => <AnimatePresence><motion.div initial={{ opacity: 0 }} animate={{ opacity: 1 }} className={Inter().className}>
  <Link href="/"><Github /> {data.name}</Link> {format(new Date(2026, 0, 5), "MMMM")}<Toaster />
  <Tabs defaultValue="a"><TabsList><TabsTrigger value="a">All</TabsTrigger></TabsList></Tabs>
</motion.div></AnimatePresence>;`, `{"name": "Smoked Birch", "month": "January"}`},
		"written for Tailwind 3": {`export default ({ name }) => <Styled className="bg-[hsl(var(--background))]" has={["backgroundColor", "rgb(255, 255, 255)"]}>{name}</Styled>` + styled, `{"name": "Mint"}`},
	} {
		t.Run(name, func(t *testing.T) { expectClean(t, check(t, engine, c.reply, c.data)) })
	}
}

func TestACrashIsReportedOnceInWordsWithItsLine(t *testing.T) {
	for version, crashes := range map[string]int{"19.3": 5, "18.3": 2} {
		engine := start(t, scenarios.Host{Packages: map[string]string{"react": version}})
		for _, c := range []struct{ source, want string }{
			{"const Row = ({ tea }) =>\n  <p>{tea.price.toFixed(2)}</p>;\nexport default ({ teas }) => teas.map((tea) => <Row tea={tea} />);", "console/exception@2: Uncaught TypeError: Cannot read properties of undefined"},
			{"export default ({ teas }) => <div>\n\n  <p>{teas[0]}</p>\n</div>;", "console/exception@3: Uncaught Error: An object cannot be a child of an element (found: object with keys {name, sold})"},
			{"const icons = {};\nexport default () => <p>\n  <icons.Tea />\n</p>;", "console/exception@3: Uncaught TypeError: This element's type is undefined"},
			{"export default function Teas() {\n  const [n, set] = React.useState(0);\n  set(n + 1);\n  return <p />;\n}", "console/exception@2: Uncaught Error: The component renders without end"},
			{"// file: App.tsx\nimport { a } from './a';\nexport default () => <p>{a}</p>;\n// file: a.ts\nexport const a = b;", "console/exception@5: Uncaught ReferenceError: b is not defined"},
		}[:crashes] {
			got := told(check(t, engine, c.source, teas))
			expectSays(t, got, c.want, "react@"+version)
			if strings.Count(got, "console/") != 1 {
				t.Errorf("want one report:\n%s", got)
			}
		}
	}
}

func TestFindingsNameTheLineOfTheirElement(t *testing.T) {
	run := check(t, start(t, scenarios.Host{}), `import { Button } from "@/components/ui/button";
export default () => <div>
  <p className="text-gray-200">Faint words</p>
  <Button size="icon" />
</div>;`, "")
	expectSays(t, told(run), "axe/color-contrast@3", "axe/button-name@4")
	if len(run.Findings) != 2 {
		t.Error(told(run))
	}
}

func TestClaimsReadsRechartsCharts(t *testing.T) {
	engine := start(t, scenarios.Host{})
	chart := func(rows string) string {
		return `import { Bar, BarChart, ResponsiveContainer, XAxis, YAxis } from "recharts";
export default ({ teas }) => <div className="h-80 p-4"><h2>Sold</h2><ResponsiveContainer>
  <BarChart data={` + rows + `}><XAxis dataKey="name" /><YAxis /><Bar dataKey="sold" fill="var(--chart-1)" /></BarChart>
</ResponsiveContainer></div>;`
	}
	expectClean(t, check(t, engine, chart("teas"), teas), "recharts@3.11")
	wrong := check(t, engine, chart("teas.map((tea, i) => i === 1 ? { ...tea, sold: 180 } : tea)"), teas)
	if !slices.ContainsFunc(wrong.Findings, func(f results.Finding) bool { return strings.HasPrefix(f.Rule, "claims/") }) {
		t.Error(told(wrong))
	}
}

func TestAProjectBringsItsComponentsCSSAndPackages(t *testing.T) {
	for major, files := range map[int]map[string]string{
		4: {"src/app.css": `@import "tailwindcss"; @import "./theme.css"; @plugin "@tailwindcss/typography"; @utility tin { @apply px-0.5 hover:w-1/2 md:py-brew; }`,
			"src/theme.css": `@theme { --spacing-brew: 7px; }`},
		3: {"src/app.css": `@config "../tailwind.config.js"; @tailwind base; @tailwind utilities; @layer components { .tin { @apply px-0.5 hover:w-1/2 md:py-brew; } }`,
			"tailwind.config.js": `module.exports = { content: ["src"], theme: { extend: { spacing: { brew: "7px" } } }, plugins: [require("@tailwindcss/typography")] };`},
	} {
		dir := t.TempDir()
		write(t, dir, files)
		write(t, dir, map[string]string{
			"src/parts/Label.tsx":                   `import { shout } from "@acme/words"; import classes from "./label.module.css"; export const Label = ({ text }) => <b className={classes.label}>{shout(text)}</b>;`,
			"src/parts/label.module.css":            `.label::after { content: "!" }`,
			"node_modules/@acme/words/package.json": `{"version": "2.0.0", "peerDependencies": {"react": "*"}}`,
			"node_modules/@acme/words/index.js":     `import { useMemo } from "react"; export const shout = (text) => useMemo(() => text + " Birch", [text]);`,
		})
		config := configWith(dir, scenarios.Host{Imports: map[string]string{"@/parts": "src/parts"}, CSS: []string{"src/app.css"}, NodeModules: "node_modules"})
		config.Network.Libraries = new(false)
		run := check(t, startWith(t, config), `import { Label } from "@/parts/Label";
import { Card } from "@/components/ui/card";
export default () => <Card>
  <Styled className="tin" has={["padding", "7px 2px"]}><Label text="Smoked" /></Styled>
  <Styled className="prose" has={["lineHeight", "28px"]}>River Mint</Styled>
</Card>;`+styled, `["Smoked Birch", "River Mint"]`)
		expectClean(t, run, "@acme/words@2.0.0", map[int]string{3: "tailwindcss@3.4", 4: "tailwindcss@4.3"}[major])
	}
}

func TestCSSThatDoesNotCompileIsItsWritersFault(t *testing.T) {
	const broken, app = "p { @apply no-such-class; }", "export default () => <p className='p-2'>Mint</p>;"
	dir := t.TempDir()
	write(t, dir, map[string]string{"app.css": broken})
	expectSays(t, told(check(t, start(t, scenarios.Host{Tailwind: 3}), "// file: App.tsx\n"+app+"\n// file: app.css\n"+broken, "")), "page/invalid@0: Tailwind cannot compile the output's CSS", "no-such-class")
	expectSays(t, told(check(t, startWith(t, configWith(dir, scenarios.Host{CSS: []string{"app.css"}})), app, "")), "blocker: Tailwind cannot compile the project's CSS")
}
