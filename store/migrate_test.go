package store_test

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/internal/testenv"
	"github.com/puzzleq/puzzleq/migrations"
	"github.com/puzzleq/puzzleq/store"
)

func TestFirstOpensAtOnceMigrateOnce(t *testing.T) {
	t.Parallel()
	url := testenv.DatabaseURL(t)
	stores := make([]*store.Store, 6)
	var opens errgroup.Group
	for i := range stores {
		opens.Go(func() (err error) {
			// The smallest pool must be enough for whichever one wins.
			if stores[i], err = store.Open(t.Context(), url+"&pool_max_conns=1"); err == nil {
				t.Cleanup(stores[i].Close)
			}
			return err
		})
	}
	test.Check(t, opens.Wait())
	for _, db := range stores {
		equal(t, "installation", db.Installation(), stores[0].Installation())
	}
	names, err := fs.Glob(migrations.FS, "0*.sql")
	test.Check(t, err)
	f := &fixture{t, stores[0], url}
	f.expect(`select count(*), max(version_id) from _puzzleq.migration where version_id > 0`, fmt.Sprint(len(names), len(names)))
}

func TestNewerSchemaIsRefused(t *testing.T) {
	f := newFixture(t)
	connect(t, f.url, `insert into _puzzleq.migration (version_id, is_applied) values (9000, true)`)
	if _, err := store.Open(t.Context(), f.url); err == nil || !strings.Contains(err.Error(), "upgrade puzzleq") {
		t.Errorf("Open: %v", err)
	}
}

func TestMigrationSparesATableInItsWay(t *testing.T) {
	t.Parallel()
	url := testenv.DatabaseURL(t)
	conn := connect(t, url, `create table files as select 7 as mine`)
	_, err := store.Open(t.Context(), url)
	if err == nil || !strings.Contains(err.Error(), `"files" already exists`) || !strings.Contains(err.Error(), "database of its own") {
		t.Fatalf("Open: %v", err)
	}
	_, err = conn.Exec(t.Context(), `alter table files rename to mine`)
	test.Check(t, err)
	db, err := store.Open(t.Context(), url)
	test.Check(t, err)
	defer db.Close()
	f := &fixture{t, db, url}
	f.expect(`select mine, (select count(*) from files) from mine`, "7 0")
}

func TestViewsKeepTheirColumnsAndComments(t *testing.T) {
	f := newFixture(t)
	const (
		files = "batch path kind state verdict error warnings cases sha256 size attempts solver_version enqueued_at finished_at " +
			"cause difference expected_path solve_ms worker version"
		mazes = "batch path case_no width height cycles longest"
		pairs = "batch path case_no pair_no width height x1 y1 x2 y2 segments"
	)
	promised := map[string]string{
		"batches": "name created_at files queued running solved invalid failed cancelled mismatched matched warned unreadable state active_at",
		"files":   files, "history": files + " is_current",
		"mazes": mazes, "maze_history": mazes + " version is_current",
		"pairs": pairs, "pair_history": pairs + " version is_current",
		"attempts": "batch path attempt worker started_at finished_at outcome error counted version",
		"skipped":  "batch path reason unreadable",
	}
	columns, err := f.db.Views(t.Context())
	test.Check(t, err)
	found := map[string][]string{}
	for _, c := range columns {
		found[c.View] = append(found[c.View], c.Name)
		if c.ViewComment == "" || c.Comment == "" {
			t.Errorf("%s or its column %s has no comment", c.View, c.Name)
		}
	}
	for view, names := range promised {
		for name := range strings.FieldsSeq(names) {
			if !slices.Contains(found[view], name) {
				t.Errorf("%s has no column %s", view, name)
			}
		}
	}
	f.expect(`select tablename from pg_tables where schemaname = 'public'`)
}
