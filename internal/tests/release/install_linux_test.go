//go:build dist

package release

import (
	"archive/zip"
	"crypto/sha256"
	"debug/buildinfo"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/uiproof/uiproof/internal/seeing/axe"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var root = must(filepath.Abs("../../.."))

func read(path ...string) string { return string(must(os.ReadFile(filepath.Join(path...)))) }

// dist returns the version that was built, and the start of the name of each of its files.
func dist(t *testing.T) (version, prefix string) {
	var metadata struct{ Version string }
	if err := json.Unmarshal([]byte(read(root, "dist/metadata.json")), &metadata); err != nil {
		t.Fatal(err)
	}
	if !regexp.MustCompile(`^\d+\.\d+\.\d+`).MatchString(metadata.Version) {
		t.Fatalf("the version is %q", metadata.Version)
	}
	return metadata.Version, filepath.Join(root, "dist", "uiproof_"+metadata.Version+"_")
}

func expect(t *testing.T, command *exec.Cmd, code int, parts ...string) {
	t.Helper()
	output, err := command.CombinedOutput()
	if command.ProcessState.ExitCode() != code {
		t.Fatalf("%s: %v, want exit code %d:\n%s", command, err, code, output)
	}
	for _, part := range parts {
		if !strings.Contains(string(output), part) {
			t.Errorf("%s: want %q in:\n%s", command, part, output)
		}
	}
}

// machine is a user's, with an empty folder to work in and an empty cache.
type machine struct{ home, toolless string }

func newMachine(t *testing.T) machine {
	m := machine{t.TempDir(), t.TempDir()}
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		programs, _ := os.ReadDir(dir)
		for _, program := range programs {
			if name := program.Name(); !slices.Contains([]string{"node", "nodejs", "npm", "npx", "go"}, name) {
				_ = os.Symlink(filepath.Join(dir, name), filepath.Join(m.toolless, name)) // the first of a name stands
			}
		}
	}
	return m
}

func (m machine) online(program string, args ...string) *exec.Cmd {
	command := exec.Command(program, args...)
	command.Dir = m.home
	command.Env = append(os.Environ(), "XDG_CACHE_HOME="+filepath.Join(m.home, "cache"), "UIPROOF_AXE=", "GITHUB_ACTIONS=")
	return command
}

// toolFree runs a program without Node or Go. It can still reach the npm registry.
func (m machine) toolFree(program string, args ...string) *exec.Cmd {
	command := m.online(program, args...)
	command.Env = append(command.Env, "PATH="+m.toolless)
	return command
}

// checksReact has a program fetch React, Tailwind and an icon set, and catch a component's wrong total.
func (m machine) checksReact(t *testing.T, program string) {
	t.Helper()
	const component = `import { Coffee } from "lucide-react";
export default function Teas({ teas }) {
  return <main className="p-4"><h1><Coffee /> Teas</h1><table><tbody>
    {teas.map((tea) => <tr key={tea.name}><td>{tea.name}</td><td>${tea.price.toFixed(2)}</td></tr>)}
    <tr><th>Total</th><td>$%s</td></tr></tbody></table></main>;
}`
	for name, content := range map[string]string{
		"teas.json": `{"teas": [{"name": "Assam", "price": 12.5}, {"name": "Sencha", "price": 18.25}, {"name": "Rooibos", "price": 9.4}]}`,
		"right.tsx": fmt.Sprintf(component, "40.15"), "wrong.tsx": fmt.Sprintf(component, "44.15"),
	} {
		if err := os.WriteFile(filepath.Join(m.home, name), []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	expect(t, m.toolFree(program, "check", "right.tsx", "--data", "teas.json"), 0, "PASSED")
	expect(t, m.offline(program, "check", "wrong.tsx", "--data", "teas.json"), 1, "claims/wrong", "40.15")
}

// offline runs a program without Node or Go, in a network namespace that has no way out.
func (m machine) offline(program string, args ...string) *exec.Cmd {
	command := m.toolFree(program, args...)
	command.Env = append(command.Env, "HOME="+m.home)
	command.SysProcAttr = &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWNET}
	if os.Geteuid() != 0 {
		command.SysProcAttr.Cloneflags |= syscall.CLONE_NEWUSER
		command.SysProcAttr.UidMappings = []syscall.SysProcIDMap{{HostID: os.Geteuid(), Size: 1}}
		command.SysProcAttr.GidMappings = []syscall.SysProcIDMap{{HostID: os.Getegid(), Size: 1}}
	}
	return command
}

func TestTheArchiveRunsTheDemoWithNoNetworkAndNoNode(t *testing.T) {
	version, prefix := dist(t)
	m, archive := newMachine(t), prefix+"linux_"+runtime.GOARCH+".tar.gz"
	expect(t, m.offline("tar", "xzf", archive, "--strip-components=1"), 0)
	program := filepath.Join(m.home, "uiproof")
	expect(t, m.offline("sh", "-c", "command -v node npm"), 127)
	expect(t, m.offline(program, "--version"), 0, "uiproof "+version+"\n")
	expect(t, m.offline(program, "doctor"), 0, axe.Version+" (built in)")
	expect(t, m.offline(program, "demo", "--out", "sound"), 0, "PASSED")
	expect(t, m.offline(program, "demo", "--faulty"), 1, "fidelity/misplaced")
	expect(t, m.offline(program, "report", "--verify", "sound"), 0)
	m.checksReact(t, program)
	if !strings.Contains(read(m.home, "sound/results.json"), `"uiproof": "`+version+`"`) {
		t.Error("the result does not name the version")
	}

	licences, parts := read(m.home, "THIRD-PARTY-LICENSES.txt"), []string{"axe-core " + axe.Version, "Mozilla Public License", "The Go Authors"}
	for _, module := range must(buildinfo.ReadFile(program)).Deps {
		parts = append(parts, module.Path+" "+module.Version)
	}
	for _, part := range parts {
		if !strings.Contains(licences, part) {
			t.Errorf("the licences lack %s", part)
		}
	}
	if read(m.home, "LICENSE") != read(root, "LICENSE") || read(m.home, "docs/config.md") != read(root, "docs/config.md") {
		t.Error("the archive lacks our licence or the manual")
	}
}

func TestTheDebianPackageRunsTheDemo(t *testing.T) {
	version, prefix := dist(t)
	m, deb := newMachine(t), prefix+"linux_"+runtime.GOARCH+".deb"
	expect(t, m.offline("dpkg-deb", "--info", deb), 0, "Package: uiproof", "Recommends: chromium-headless-shell |")
	expect(t, m.offline("dpkg-deb", "--extract", deb, "."), 0)
	expect(t, m.offline("usr/bin/uiproof", "--version"), 0, version)
	expect(t, m.offline("usr/bin/uiproof", "demo"), 0, "PASSED")
	m.checksReact(t, "usr/bin/uiproof")
	expect(t, m.offline("ls", "usr/share/doc/uiproof"), 0, "copyright", "THIRD-PARTY-LICENSES.txt")
}

func TestEveryPlatformIsBuiltAndSummed(t *testing.T) {
	_, prefix := dist(t)
	sums, axeSource := read(root, "dist/checksums.txt"), read(root, "node_modules/axe-core/axe.min.js")
	for _, arch := range []string{"amd64", "arm64"} {
		for _, name := range []string{"linux_%s.tar.gz", "linux_%s.deb", "darwin_%s.tar.gz", "windows_%s.zip"} {
			file := prefix + fmt.Sprintf(name, arch)
			if line := fmt.Sprintf("%x  %s\n", sha256.Sum256([]byte(read(file))), filepath.Base(file)); !strings.Contains(sums, line) {
				t.Errorf("checksums.txt lacks %q", line)
			}
		}
		for _, system := range []string{"linux", "darwin", "windows"} {
			dir, stem := t.TempDir(), prefix+system+"_"+arch
			program := filepath.Join(dir, filepath.Base(stem), "uiproof")
			if system == "windows" {
				archive := must(zip.OpenReader(stem + ".zip"))
				program += must(".exe", os.CopyFS(dir, archive))
				_ = archive.Close()
			} else {
				expect(t, exec.Command("tar", "xzf", stem+".tar.gz", "-C", dir), 0)
			}
			built := must(buildinfo.ReadFile(program)).String()
			for _, setting := range []string{"GOOS=" + system, "GOARCH=" + arch, "CGO_ENABLED=0"} {
				if !strings.Contains(built, setting) {
					t.Errorf("%s was not built with %s", program, setting)
				}
			}
			if !strings.Contains(read(program), axeSource) {
				t.Errorf("%s lacks axe-core", program)
			}
		}
	}
}

// A clone has only what is committed, so this binary lacks axe-core and must find it by itself.
func TestGoInstallFromAClone(t *testing.T) {
	m, clone, bin := newMachine(t), t.TempDir(), t.TempDir()
	expect(t, exec.Command("git", "clone", "--quiet", "file://"+root, clone), 0)
	install := exec.Command("go", "install", "./cmd/uiproof")
	install.Dir, install.Env = clone, append(os.Environ(), "GOBIN="+bin)
	expect(t, install, 0)
	program := filepath.Join(bin, "uiproof")
	expect(t, m.offline(program, "demo"), 2, "npm install axe-core@"+axe.Version)
	expect(t, m.online(program, "demo"), 0, "PASSED")
	expect(t, m.offline(program, "demo", "--faulty"), 1, "fidelity/misplaced")
	m.checksReact(t, program)
}
