//go:build linux

package main

import (
	"context"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"

	"github.com/rowfall/rowfall/cmd/rowfall/internal/loadtest"
)

const (
	// Every server gets this core. Whatever else is started stays on the bench's own.
	serverCore = "0"

	patience = time.Minute
)

// A rig is the processes and files of one run.
type rig struct {
	binary    string
	dir       string
	cores     string // of the next node
	processes []*exec.Cmd
}

// A node is a running server.
type node struct {
	addr, debugAddr string
	process         *os.Process
}

func (n *node) url() string { return "http://" + n.addr }

func (n *node) metric(ctx context.Context, name string) float64 {
	return loadtest.Scrape(ctx, n.url())[name]
}

func newRig(binary string) (*rig, error) {
	dir, err := os.MkdirTemp("", "rowfall-bench-")
	return &rig{binary: binary, dir: dir, cores: serverCore}, err
}

func (r *rig) close() {
	// All are killed before any is waited for, so that none has time to mourn another.
	for _, cmd := range r.processes {
		_ = cmd.Process.Kill() // it may have ended already
	}
	for _, cmd := range r.processes {
		_ = cmd.Wait()
	}
	_ = os.RemoveAll(r.dir)
}

// start returns once the program answers at addr.
func (r *rig) start(ctx context.Context, addr, program string, args ...string) (*node, error) {
	cmd := exec.Command(program, args...)
	cmd.Stderr = os.Stderr
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	r.processes = append(r.processes, cmd)
	n := &node{addr: addr, process: cmd.Process}
	return n, await(ctx, fmt.Sprint(cmd, " answers"), 50*time.Millisecond, func() bool {
		_, err := fetch(ctx, http.MethodGet, n.url()+"/healthz", "")
		return err == nil
	})
}

func (r *rig) startRelay(ctx context.Context) (*node, error) {
	addr := freeAddr()
	return r.start(ctx, addr, "taskset", "-c", serverCore, os.Args[0], "-relay", addr)
}

func (r *rig) startNode(ctx context.Context, flags ...string) (*node, error) {
	addr, debugAddr := freeAddr(), freeAddr()
	args := []string{
		"-c", r.cores, r.binary, "--addr", addr, "--debug-addr", debugAddr, "--data-dir", filepath.Join(r.dir, fmt.Sprint(len(r.processes))),
		"--exempt-networks", "127.0.0.0/8", "--log-level", "error",
	}
	n, err := r.start(ctx, addr, "taskset", append(args, flags...)...)
	if err != nil {
		return nil, err
	}
	// A profile is of the binary that is being worked on.
	if r.binary == *binary {
		n.debugAddr = debugAddr
	}
	return n, nil
}

func freeAddr() string {
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}
	defer l.Close()
	return l.Addr().String()
}

func await(ctx context.Context, what string, every time.Duration, holds func() bool) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	for !holds() {
		if !sleep(ctx, every) {
			return fmt.Errorf("wait until %s: %w", what, ctx.Err())
		}
	}
	return nil
}

// sleep reports false if ctx ended first.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return ctx.Err() == nil
	case <-ctx.Done():
		return false
	}
}
