package compat_test

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/migrations"
)

// A database that has had a migration never gets an edit to it, so it would differ from a new one.
// Format 1 recorded no sums: those of format 2 cover its migrations too.
func TestReleasedMigrationsAreNotEdited(t *testing.T) {
	now, released := sumMigrations(t), 0
	for _, release := range test.Must(filepath.Glob("testdata/release-*.txtar")) {
		for line := range strings.Lines(part(test.Must(txtar.ParseFile(release)), migrationSums)) {
			if released++; !strings.Contains(now, line) {
				t.Errorf("%s has changed since %s; restore it, and add a new migration", strings.Fields(line)[1], release)
			}
		}
	}
	if released == 0 {
		t.Error("no release has the sums of its migrations")
	}
}

// sumMigrations prints as sha256sum does.
func sumMigrations(t *testing.T) string {
	var sums strings.Builder
	for _, name := range test.Must(fs.Glob(migrations.FS, "*.sql")) {
		text, err := migrations.FS.ReadFile(name)
		test.Check(t, err)
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(text), name)
	}
	return sums.String()
}
