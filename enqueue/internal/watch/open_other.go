//go:build !linux

package watch

// isOpenForWriting cannot tell on this system.
func isOpenForWriting(string) bool { return false }
