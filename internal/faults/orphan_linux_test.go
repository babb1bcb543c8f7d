package faults

import "syscall"

// noOrphan ends a process with the tests, even if they panic or time out.
func noOrphan() *syscall.SysProcAttr { return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} }
