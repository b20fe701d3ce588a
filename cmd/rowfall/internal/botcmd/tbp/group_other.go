//go:build !unix

package tbp

import (
	"os"
	"os/exec"
)

func isolate(*exec.Cmd) {}

func kill(p *os.Process) {
	_ = p.Kill() // it fails only when there is nothing left to kill
}
