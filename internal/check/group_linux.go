package check

import "syscall"

// ownGroup starts a program in its own process group. On Linux the program is also killed if this process dies.
func ownGroup() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}
