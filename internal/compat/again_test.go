package compat_test

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/puzzleq/puzzleq/internal/test"
)

// nightly-1.sql is what format 1 stored for the files in nightly-1.txtar. The comment of that archive has the rows that
// a run must give today. Format 1 did not read problem.yaml, so the package's expected answers are now compared differently.
func TestRunningAgainMakesVersionsOnlyOfWhatIsReadDifferently(t *testing.T) {
	t.Parallel()
	source := test.Must(txtar.ParseFile("testdata/nightly-1.txtar"))
	files := map[string]string{}
	for _, file := range source.Files {
		files[file.Name] = string(file.Data)
	}
	in := restored(t, "testdata/nightly-1.sql").withOwnRedis()
	for range 2 {
		in.puzzleq(archive(t, files), "run", "-", "--name", "nightly")
		got := in.query(`select path, version, coalesce(verdict, state) as result from files order by path`)
		if diff := cmp.Diff(string(source.Comment), got); diff != "" {
			t.Errorf("files (-want +got):\n%s", diff)
		}
	}
}

// These are the sources from which release-2.sql was made.
func TestRunningTheSameSourcesOnTheSecondReleaseChangesNothing(t *testing.T) {
	t.Parallel()
	in := restored(t, "testdata/release-2.sql").withOwnRedis()
	const versions = `select batch, path, version, is_current, state, verdict, expected_path, missing from history order by 1, 2, 3`
	in.puzzleq(nil, "worker", "--drain")
	want := in.query(versions)
	for batch, files := range map[string]map[string]string{
		"contest": contest,
		"folded":  foldedGrids(),
		"late":    {"a.in": ring, "a.ans": ringAnswer},
		"pruned":  {"edited.in": noRing, "kept.in": board},
		"watched": {"first.in": ring, "second.in": ring},
	} {
		in.puzzleq(archive(t, files), "run", "-", "--name", batch, "--sync")
	}
	if diff := cmp.Diff(want, in.query(versions)); diff != "" {
		t.Errorf("history (-before +after):\n%s", diff)
	}
}

// Formats 1 and 2 stored only the first difference, as text. The next run lists the rest from the stored bytes, even if
// the file is no longer in the source.
func TestEarlierMismatchesGetTheirRowsFromTheNextRun(t *testing.T) {
	t.Parallel()
	for _, dump := range []string{"testdata/release-1.sql", "testdata/release-2.sql"} {
		in := restored(t, dump).withOwnRedis()
		in.puzzleq(nil, "worker", "--drain")
		const mismatches = `select distinct batch, path from files where verdict = 'mismatch' and difference not like '%damaged%' order by 1, 2`
		want, then := in.query(mismatches), time.Now().Format(time.RFC3339Nano)
		past := `select batch, path, version, difference from files_as_of('` + then + `') order by 1, 2`
		before := in.query(past)
		if want == "" || in.query(`select distinct batch, path from differences order by 1, 2`) == want {
			t.Fatalf("%s has no mismatch without rows", dump)
		}
		for line := range strings.Lines(in.query(`select name from batches where mismatched > 0`)) {
			var batch struct{ Name string }
			test.Check(t, json.Unmarshal([]byte(line), &batch))
			in.puzzleq(archive(t, map[string]string{"added.in": ring}), "enqueue", "-", "--name", batch.Name)
		}
		if diff := cmp.Diff(want, in.query(`select distinct batch, path from differences order by 1, 2`)); diff != "" {
			t.Errorf("%s (-mismatches +rows):\n%s", dump, diff)
		}
		if diff := cmp.Diff(before, in.query(past)); diff != "" {
			t.Errorf("the past of %s (-before +after):\n%s", dump, diff)
		}
	}
}
