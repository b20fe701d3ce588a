package harness

import (
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

// A Launch says how to run the rowfall command.
type Launch struct {
	Binary string // [Binary] if empty
	Args   []string
	Env    []string
	Dir    string // a new folder if empty
}

// A Process is a running rowfall command. It is killed when its test ends, and
// fails the test if it has reported a data race.
type Process struct {
	Site // of a server, once it is ready
	Launch
	Stdout, Stderr Transcript

	cmd    *exec.Cmd
	exited chan struct{}
}

// Command starts a subcommand.
func Command(t *testing.T, args ...string) *Process {
	t.Helper()
	return Launch{Args: args}.Start(t)
}

// StartProcess starts a server on loopback, in a folder of its own.
func StartProcess(t *testing.T, flags ...string) *Process {
	t.Helper()
	return Launch{Args: flags}.ServeLoopback(t)
}

// Start starts the command.
func (l Launch) Start(t *testing.T) *Process {
	t.Helper()
	if l.Binary == "" {
		l.Binary = Binary(t)
	}
	if l.Dir == "" {
		l.Dir = t.TempDir()
	}
	p := &Process{Site: Site{T: t}, Launch: l, cmd: exec.Command(l.Binary, l.Args...), exited: make(chan struct{})}
	inherited := slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "ROWFALL_") })
	p.cmd.Env = slices.Concat(inherited, []string{"GORACE=atexit_sleep_ms=0"}, l.Env)
	p.cmd.Dir = l.Dir
	p.cmd.SysProcAttr = diesWithParent()
	p.cmd.Stdout, p.cmd.Stderr = &p.Stdout, &p.Stderr
	Check(t, p.cmd.Start())
	go func() {
		_ = p.cmd.Wait() // Wait reads the status
		close(p.exited)
	}()
	t.Cleanup(func() {
		_ = p.cmd.Process.Kill()
		<-p.exited
		if p.Stderr.Contains("WARNING: DATA RACE") {
			t.Error("the command reported a data race")
		}
		if t.Failed() {
			t.Logf("rowfall %q wrote:\n%s%s", l.Args, &p.Stdout, &p.Stderr)
		}
	})
	return p
}

var localLine = regexp.MustCompile(`Local: (\S+)\n`)

// Serve starts a server, and waits until it takes requests.
func (l Launch) Serve(t *testing.T) *Process {
	t.Helper()
	p := l.Start(t)
	Eventually(t, "the server prints its address", func() bool {
		select {
		case <-p.exited:
			t.Fatal("the server exited")
		default:
		}
		return localLine.MatchString(p.Stdout.String())
	})
	p.Site = At(t, localLine.FindStringSubmatch(p.Stdout.String())[1])
	return p
}

// ServeLoopback is Serve on an address that is reserved for the test.
func (l Launch) ServeLoopback(t *testing.T) *Process {
	t.Helper()
	l.Args = append([]string{"--addr=" + ReserveAddr(t)}, l.Args...)
	return l.Serve(t)
}

// Restart serves again with the folder and flags of a server that has exited.
func (p *Process) Restart() *Process {
	p.T.Helper()
	return p.Serve(p.T)
}

// PID returns the process's id.
func (p *Process) PID() int { return p.cmd.Process.Pid }

// Signal sends a signal.
func (p *Process) Signal(s syscall.Signal) {
	p.T.Helper()
	Check(p.T, p.cmd.Process.Signal(s))
}

// Wait returns the exit status, which is -1 after a fatal signal.
func (p *Process) Wait() int {
	p.T.Helper()
	select {
	case <-p.exited:
	case <-time.After(Patience):
		p.T.Fatal("the process did not exit")
	}
	return p.cmd.ProcessState.ExitCode()
}

// Stop sends a signal, and returns the exit status.
func (p *Process) Stop(s syscall.Signal) int {
	p.T.Helper()
	p.Signal(s)
	return p.Wait()
}

// Output returns what a command printed, once it has succeeded.
func (p *Process) Output() string {
	p.T.Helper()
	if status := p.Wait(); status != 0 {
		p.T.Fatalf("rowfall %q exited with %d", p.Args, status)
	}
	return p.Stdout.String()
}

// WantFailure checks that a command fails, says why, and claims nothing.
func (p *Process) WantFailure(why string) {
	p.T.Helper()
	if status := p.Wait(); status <= 0 || !p.Stderr.Contains(why) || p.Stdout.String() != "" {
		p.T.Errorf("%q: exit status %d, %q and %q; want a failure with %q", p.Args, status, &p.Stdout, &p.Stderr, why)
	}
}
