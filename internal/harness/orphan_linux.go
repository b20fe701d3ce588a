package harness

import "syscall"

// diesWithParent ends a child also when its test times out, which runs no cleanup.
func diesWithParent() *syscall.SysProcAttr { return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} }
