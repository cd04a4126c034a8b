package browser

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"

	"github.com/uiproof/uiproof/internal/base/subprocess"
)

// process is a running browser and the pipe to it. The browser ends when the pipe closes, so it
// cannot outlive us even after SIGKILL.
type process struct {
	command *exec.Cmd
	profile profile
	output  subprocess.Log
	group   *subprocess.Group

	sending sync.Mutex
	out, in *os.File
	reader  *bufio.Reader
}

func startProcess(path string, flags []string) (*process, error) {
	profile, err := newProfile()
	if err != nil {
		return nil, err
	}
	p := &process{profile: profile, output: subprocess.Log{Limit: 1500}}
	if err := p.start(path, flags); err != nil {
		profile.remove()
		return nil, fmt.Errorf("starting %s: %w", path, err)
	}
	return p, nil
}

func (p *process) start(path string, flags []string) error {
	theirIn, out, err := os.Pipe()
	if err != nil {
		return err
	}
	defer theirIn.Close()
	in, theirOut, err := os.Pipe()
	if err != nil {
		return errors.Join(err, out.Close())
	}
	defer theirOut.Close()
	p.out, p.in, p.reader = out, in, bufio.NewReaderSize(in, 1<<18)

	p.command = exec.Command(path, append(flags, "--user-data-dir="+p.profile.dir)...)
	if os.Geteuid() == 0 || os.Getenv("UIPROOF_NO_SANDBOX") != "" {
		p.command.Args = append(p.command.Args, "--no-sandbox")
	}
	p.command.Env = append(os.Environ(), "TMPDIR="+cmp.Or(p.profile.link, p.profile.dir))
	if err = inheritPipe(p.command, theirIn, theirOut); err == nil {
		p.group, err = subprocess.Start(p.command, &p.output, &p.output)
	}
	if err != nil {
		return errors.Join(err, out.Close(), in.Close())
	}
	return nil
}

// Send writes one protocol message.
func (p *process) Send(message []byte) error {
	p.sending.Lock()
	defer p.sending.Unlock()
	_, err := p.out.Write(append(message, 0))
	return err
}

// Read waits for one protocol message.
func (p *process) Read() ([]byte, error) {
	message, err := p.reader.ReadBytes(0)
	if err != nil {
		return nil, err
	}
	return message[:len(message)-1], nil
}

// stop ends the browser with all its children, and removes its folder.
func (p *process) stop() {
	p.group.End(0)
	_, _ = p.out.Close(), p.in.Close()
	p.profile.remove()
}

// explain turns the failure of a stopped browser to answer into advice.
func (p *process) explain(err error) error {
	said := strings.TrimSpace(p.output.String())
	switch {
	case isSnap(p.command.Path):
		err = fmt.Errorf(`%s did not start. It stands for a snap, which is kept from our pipe and temp folder: `+
			`run "uiproof doctor --download-browser", or install Google Chrome's own package`, p.command.Path)
	case strings.Contains(said, "error while loading shared libraries"):
		err = fmt.Errorf("%s lacks a library of the system; ldd lists all that are missing", p.command.Path)
	case strings.Contains(said, "Socket path too long"):
		err = fmt.Errorf("the temp folder's path is too long for the browser, and no link to it could be made in %s; set TMPDIR to a shorter one", shortTemp)
	case strings.Contains(said, "sandbox") || strings.Contains(said, "namespace"):
		err = errors.New("the browser could not start its sandbox. Ubuntu 24.04 and some containers forbid the user namespaces " +
			"that it needs: allow them (sysctl kernel.apparmor_restrict_unprivileged_userns=0), use Google Chrome's own package, " +
			"or set UIPROOF_NO_SANDBOX=1 on a machine that you can throw away")
	default:
		err = fmt.Errorf("%s did not start as a browser: %w", p.command.Path, err)
	}
	if said == "" {
		return err
	}
	return fmt.Errorf("%w. It said: %s", err, said)
}
