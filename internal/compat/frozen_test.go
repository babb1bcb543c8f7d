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

// A migration is applied only once, so after an edit an upgraded database would differ from a new one.
// Format 1 recorded no sums, but those of format 2 cover its migrations too.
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

// views.sql is applied only to a database that lacks a migration. If it were edited with no new migration, the
// databases of the newest release would keep their old views.
func TestEditedViewsComeWithANewMigration(t *testing.T) {
	var recorded bool
	for _, name := range test.Must(filepath.Glob("testdata/release-*.txtar")) {
		release := test.Must(txtar.ParseFile(name))
		sum := part(release, viewsSum)
		if sum == "" {
			continue
		}
		recorded = true
		hasNewMigration := strings.Count(sumMigrations(t), "\n") > strings.Count(part(release, migrationSums), "\n")
		if sum != sumViews(t) && !hasNewMigration {
			t.Errorf("views.sql has changed since %s; add a new migration, even an empty one, so that existing databases get the change", name)
		}
	}
	if !recorded {
		t.Error("no release has the sum of views.sql")
	}
}

func sumMigrations(t *testing.T) string { return sumFiles(t, "[0-9]*.sql") }
func sumViews(t *testing.T) string      { return sumFiles(t, "views.sql") }

// sumFiles returns what sha256sum prints for the files of package migrations that match pattern.
func sumFiles(t *testing.T, pattern string) string {
	var sums strings.Builder
	for _, name := range test.Must(fs.Glob(migrations.FS, pattern)) {
		text, err := migrations.FS.ReadFile(name)
		test.Check(t, err)
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(text), name)
	}
	return sums.String()
}
