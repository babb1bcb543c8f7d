package compat_test

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/store"
)

// The recorded rows cannot show that a batch still obeys what it remembers, and no view has its bases. So this test
// runs the sources of format 3 again with no flags, or only a part of them. A lost setting would change a path or a version.
func TestBatchesOfFormat3ReadTheirSourcesAsBefore(t *testing.T) {
	t.Parallel()
	drop := test.Must(filepath.EvalSymlinks(t.TempDir()))
	writeFiles(t, drop, filesOnDisk)
	dump := filepath.Join(t.TempDir(), "release-3.sql")
	text := strings.ReplaceAll(string(test.Must(os.ReadFile("testdata/release-3.sql"))), dumpedFolder+"/", drop+"/")
	test.Check(t, os.WriteFile(dump, []byte(text), 0o644))
	in := restored(t, dump).withOwnRedis()

	const versions = `select batch, path, version, is_current, kind, state, verdict, expected_path, missing from history
		where batch in ('ruled', 'forced', 'rooted', 'based', 'misleading', 'uploaded') order by 1, 2, 3`
	want := in.query(versions)
	for _, run := range []struct{ batch, source string }{
		{"ruled", "ruled"}, {"forced", "forced"}, {"rooted", "rooted/week"}, {"based", "based/maze"},
	} {
		in.puzzleq(nil, "run", filepath.Join(drop, run.source), "--name", run.batch)
	}
	in.puzzleq(archive(t, misleadingFiles), "run", "-", "--name", "misleading")

	// In the field "files", an archive would become a folder if the batch did not remember it as its base.
	site := in.serve()
	site.expect(http.StatusSeeOther, formWithArchive(t, "uploaded", "files", "contest.tar", contest).with("skip-others", "true"))
	site.stop()

	if diff := cmp.Diff(want, in.query(versions)); diff != "" {
		t.Errorf("history (-before +after):\n%s", diff)
	}
}

// No view shows when a run had made its changes. Store.Count needs that time once a later run has changed the batch.
func TestRunsOfFormat3KnowWhatTheyLeft(t *testing.T) {
	t.Parallel()
	in := restored(t, "testdata/release-3.sql")
	db := test.Must(store.Open(t.Context(), in.databaseURL))
	defer db.Close()
	var first int
	test.Check(t, in.connect().QueryRow(t.Context(), `SELECT min(id) FROM runs WHERE batch = 'different'`).Scan(&first))

	// The second run corrected one of the four expected answers.
	left := test.Must(db.Count(t.Context(), "different", store.Extent{LeftBy: first}))
	if left.Mismatched != 4 || left.Matched != 0 {
		t.Errorf("the first run left %d mismatches and %d matches, want 4 and 0", left.Mismatched, left.Matched)
	}
}
