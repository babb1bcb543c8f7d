package compat_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/puzzleq/puzzleq/internal/test"
)

// nightly-1.sql is what the first release stored of the files in nightly-1.txtar, which opens with the rows that are right.
func TestRunningAgainMakesVersionsOnlyOfWrongResults(t *testing.T) {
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
