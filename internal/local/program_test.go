package local

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"testing"
)

func TestMissingProgramNamesItsPackage(t *testing.T) {
	for program, want := range map[string]string{"pg_missing": "postgresql", "redis-missing": "redis"} {
		_, err := Program(program)
		if !errors.Is(err, ErrNotInstalled) || !regexp.MustCompile(`(apt-get|dnf|brew) install `+want).MatchString(err.Error()) {
			t.Errorf("Program(%q) = %v, want the command that installs %s", program, err, want)
		}
	}
}

func TestNewestPackagedVersionComesFirst(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, version := range []string{"9.6", "17", "15"} {
		if err := os.MkdirAll(filepath.Join(version, "bin"), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	defer func(dirs []string) { packagedDirs = dirs }(packagedDirs)
	packagedDirs = []string{"*/bin"}
	t.Setenv("PATH", "/first:relative")

	got := searchDirs()
	if len(got) != 4 || got[0] != "/first" || got[1] != "17/bin" || got[3] != "9.6/bin" {
		t.Errorf("got %q", got)
	}
}
