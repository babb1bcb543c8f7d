package store_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/internal/testenv"
	"github.com/puzzleq/puzzleq/store"
)

// With an Output comment, the example would fail where it should skip for want of Postgres.
func TestExampleRuns(t *testing.T) {
	url := testenv.DatabaseURL(t)
	t.Setenv("PUZZLEQ_DATABASE_URL", url)
	db, err := store.Open(t.Context(), url)
	test.Check(t, err)
	defer db.Close()
	f := &fixture{t, db, url}
	f.solve("course", tree{"1.in": oneCycle, "1.ans": noCycleAnswer, "2.in": noCycle})

	capture, err := os.Create(filepath.Join(t.TempDir(), "stdout"))
	test.Check(t, err)
	defer capture.Close()
	stdout := os.Stdout
	os.Stdout = capture
	Example()
	os.Stdout = stdout
	printed, err := os.ReadFile(capture.Name())
	test.Check(t, err)
	equal(t, "output", string(printed), "course 1.in solved maze 1: expected no cycles, got 1 cycle, longest 4\nlongest cycle: 4\n")
}
