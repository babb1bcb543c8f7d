package browser

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// maxStubSize is how much of a program is read to recognise a snap's stub. A real browser can be 200 MB.
const maxStubSize = 16 << 10

// findProgram returns the first of the programs, given by name or absolute path, that is installed and is not a snap.
// It returns "" if there is none. A snap has a /tmp of its own, and so cannot see the tests' profiles and files.
//
// scripts/install-missing.sh applies the same rules.
func findProgram(names ...string) string {
	for _, name := range names {
		for _, candidate := range candidates(name) {
			if path, err := exec.LookPath(candidate); err == nil && !isSnap(path) {
				return path
			}
		}
	}
	return ""
}

// candidates lists the name in every folder of PATH, since a snap in one folder can hide a real browser in a later one.
func candidates(name string) (paths []string) {
	if filepath.IsAbs(name) {
		return []string{name}
	}
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		paths = append(paths, filepath.Join(dir, name))
	}
	return paths
}

// isSnap reports whether a program is a snap, or Ubuntu's stub: a script that starts the snap or says to install it.
func isSnap(path string) bool {
	// The programs in /snap/bin are links to /usr/bin/snap.
	if target, err := filepath.EvalSymlinks(path); err == nil {
		if filepath.Base(target) == "snap" || strings.HasPrefix(target, "/snap/") {
			return true
		}
	}
	file, err := os.Open(path)
	if err != nil {
		return false // A script that can be run can be read.
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, maxStubSize))
	return bytes.HasPrefix(head, []byte("#!")) &&
		(bytes.Contains(head, []byte("/snap/")) || bytes.Contains(head, []byte("snap install")))
}
