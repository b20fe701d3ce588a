package tbp

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"

	"github.com/rowfall/rowfall/proto"
)

const (
	maxLine = 1 << 20 // bytes
	// grace is how long a program that should be exiting has to do so.
	grace = 500 * time.Millisecond
)

// A process is a child that speaks JSON lines. Nothing that it writes is
// queued: while no answer is awaited, its own pipe holds it back.
type process struct {
	cmd     *exec.Cmd
	stdin   io.WriteCloser
	stdout  *os.File
	timeout time.Duration

	lines   chan []byte // closed once readErr is set
	readErr error
	exited  chan struct{} // closed once the child is reaped
}

func spawn(command []string, stderr io.Writer, timeout time.Duration) (*process, error) {
	// Not StdoutPipe, which would lose a last line when the child is reaped.
	stdout, childEnd, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer func() { _ = childEnd.Close() }()
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = childEnd, stderr, grace
	isolate(cmd)
	stdin, err := cmd.StdinPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return nil, errors.Join(err, stdout.Close())
	}
	p := &process{
		cmd: cmd, stdin: stdin, stdout: stdout, timeout: timeout,
		lines: make(chan []byte), exited: make(chan struct{}),
	}
	go p.read()
	go func() {
		_ = cmd.Wait() // ProcessState tells how it went
		close(p.exited)
	}()
	return p, nil
}

func (p *process) read() {
	defer close(p.lines)
	scanner := bufio.NewScanner(p.stdout)
	scanner.Buffer(nil, maxLine)
	for scanner.Scan() {
		if line := bytes.TrimSpace(scanner.Bytes()); len(line) > 0 {
			p.lines <- bytes.Clone(line)
		}
	}
	p.readErr = scanner.Err()
}

func (p *process) send(messages ...any) error {
	watchdog := time.AfterFunc(p.timeout, func() { p.stdin.Close() })
	defer watchdog.Stop()
	for _, m := range messages {
		if json.NewEncoder(p.stdin).Encode(m) != nil {
			return p.gone("stopped reading its input")
		}
	}
	return nil
}

// await returns the next message of the given type, and skips any others.
func (p *process) await(ctx context.Context, want string) (*reply, error) {
	deadline := time.After(p.timeout)
	for {
		select {
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		case <-deadline:
			return nil, fmt.Errorf("the program sent no %q within %v", want, p.timeout)
		case line, ok := <-p.lines:
			if !ok && errors.Is(p.readErr, bufio.ErrTooLong) {
				return nil, fmt.Errorf("the program wrote a line of over %d bytes", maxLine)
			} else if !ok {
				return nil, fmt.Errorf("%w before it sent %q", p.gone("closed its output"), want)
			}
			if r, err := decode(line, want); r != nil || err != nil {
				return r, err
			}
		}
	}
}

// decode returns nil for a message that is neither wanted nor an error. Such a
// message may give the fields of a reply other meanings.
func decode(line []byte, want string) (r *reply, err error) {
	var head bare
	if err = proto.Unmarshal(line, &head); err == nil && (head.Type == want || head.Type == "error") {
		err = proto.Unmarshal(line, &r)
	}
	switch {
	case err != nil:
		return nil, fmt.Errorf("the program wrote %.80q: %w", line, err)
	case head.Type == "error":
		return nil, fmt.Errorf("the program refused to play: %.80q", r.Reason)
	}
	return r, nil
}

// gone explains a broken pipe: by the child's exit, or else by the symptom.
func (p *process) gone(symptom string) error {
	select {
	case <-p.exited:
		return p.ended()
	case <-time.After(grace):
		return errors.New("the program " + symptom)
	}
}

// ended returns an error that says how the child ended, or nil if it has not.
func (p *process) ended() error {
	select {
	case <-p.exited:
		return fmt.Errorf("the program ended (%v)", p.cmd.ProcessState)
	default:
		return nil
	}
}

// close says a last word, and returns once the child is reaped.
func (p *process) close(last any) {
	force := time.AfterFunc(grace, func() { kill(p.cmd.Process) })
	defer force.Stop()
	go func() {
		_ = json.NewEncoder(p.stdin).Encode(last) // it may be past listening
		p.stdin.Close()
	}()
	<-p.exited
	kill(p.cmd.Process) // whatever it left running
	_ = p.stdout.Close()
	for range p.lines { // draining lets the reader finish
	}
}
