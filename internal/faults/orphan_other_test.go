//go:build !linux

package faults

import "syscall"

func noOrphan() *syscall.SysProcAttr { return nil }
