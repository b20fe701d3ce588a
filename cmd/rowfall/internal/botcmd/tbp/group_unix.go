//go:build unix

package tbp

import (
	"os"
	"os/exec"
	"syscall"
)

// isolate gives the child a process group of its own. Ctrl-C then reaches only
// us, and kill reaches a program that a wrapper script started.
func isolate(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

func kill(p *os.Process) {
	// Either fails only when there is nothing left to kill.
	_ = syscall.Kill(-p.Pid, syscall.SIGKILL)
	_ = p.Kill()
}
