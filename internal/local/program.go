package local

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// ErrNotInstalled is wrapped by the error for a program that cannot be found.
var ErrNotInstalled = errors.New("not installed")

// packagedDirs are the patterns of directories that packages install to and PATH may lack.
var packagedDirs = []string{
	"/usr/lib/postgresql/*/bin",         // Debian, Ubuntu
	"/usr/pgsql-*/bin",                  // PostgreSQL's own RPMs
	"/opt/homebrew/opt/postgresql*/bin", // Homebrew on Apple silicon
	"/usr/local/opt/postgresql*/bin",    // Homebrew on Intel
	"/home/linuxbrew/.linuxbrew/opt/postgresql*/bin",
	"/usr/bin", // Fedora; Redis on Debian
	"/opt/homebrew/bin",
	"/usr/local/bin",
	"/home/linuxbrew/.linuxbrew/bin",
}

// Program returns the path of a Postgres or Redis program such as initdb, psql or valkey-server, under any of the
// given names. PATH is searched first, so that the user can choose among several installations.
func Program(names ...string) (string, error) {
	for path := range installed(names...) {
		return path, nil
	}
	return "", fmt.Errorf("%s is %w; %s", names[0], ErrNotInstalled, installHint(names[0]))
}

// installed yields every program with one of the names, in order of preference.
func installed(names ...string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, dir := range searchDirs() {
			for _, name := range names {
				path, err := exec.LookPath(filepath.Join(dir, name))
				if err == nil && !yield(path) {
					return
				}
			}
		}
	}
}

func searchDirs() []string {
	dirs := slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), func(dir string) bool {
		return !filepath.IsAbs(dir)
	})
	for _, pattern := range packagedDirs {
		matches, _ := filepath.Glob(pattern) // Fails only on a malformed pattern.
		slices.SortStableFunc(matches, func(a, b string) int {
			return cmp.Compare(majorVersion(b), majorVersion(a))
		})
		dirs = append(dirs, matches...)
	}
	return dirs
}

// majorVersion returns the first number in s, or 0 if there is none.
func majorVersion(s string) int {
	major := 0
	for _, c := range s {
		if '0' <= c && c <= '9' {
			major = major*10 + int(c-'0')
		} else if major > 0 {
			break
		}
	}
	return major
}

func installHint(program string) string {
	apt, dnf, brew := "postgresql", "postgresql-server", "postgresql@17"
	if strings.HasPrefix(program, "redis") || strings.HasPrefix(program, "valkey") {
		apt, dnf, brew = "redis-server", "redis", "redis"
	}
	sudo := "sudo "
	if os.Geteuid() == 0 {
		sudo = ""
	}
	if runtime.GOOS == "darwin" {
		return "install it with: brew install " + brew
	}
	if _, err := os.Stat("/usr/bin/dnf"); err == nil {
		return "install it with: " + sudo + "dnf install " + dnf
	}
	return "install it with: " + sudo + "apt-get install " + apt
}
