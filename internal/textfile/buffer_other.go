//go:build !linux

package textfile

func preferHugePages([]byte) {}
