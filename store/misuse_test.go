package store_test

import (
	"context"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/solver"
	"github.com/puzzleq/puzzleq/store"
	"github.com/puzzleq/puzzleq/worker"
)

func TestMisuseIsAnError(t *testing.T) {
	f := newFixture(t)
	ctx := t.Context()
	refused := func(want string, err error) {
		t.Helper()
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
	scan := test.Must(f.db.BeginScan(ctx, store.ScanOptions{Name: "b", Exact: true}))
	defer scan.Close()
	_, err := scan.Add(ctx, store.Chunk{Inputs: []store.Input{{Path: "a.in", Data: []byte(oneCycle), Size: 1}}})
	refused("its Size is 1", err)
	test.Must(scan.Add(ctx, store.Chunk{Inputs: []store.Input{input("a.in")}, Answers: []store.Answer{
		{Path: "a.ans", Data: []byte(oneCycleAnswer), Targets: []store.Target{{Key: "a.in", Path: "a.in"}}},
	}}))
	_, err = scan.Seal(ctx, nil)
	refused("dispatch must not be nil", err)
	test.Must(scan.Seal(ctx, func([]store.Ticket) {}))
	_, err = scan.Add(ctx, store.Chunk{})
	refused("has ended", err)
	scan.Close()

	claim := f.claimOldest()
	try := store.Try{Result: test.Must(solver.Solve(ctx, []byte(oneCycle), solver.Options{}))}
	record := func(tries ...store.Try) error {
		_, _, err := claim.Record(ctx, tries)
		return err
	}
	refused("call Jobs first", record(try))
	test.Must(claim.Jobs(ctx))
	refused("2 tries for 1 jobs", record(try, try))
	refused("has no Result", record(store.Try{}))
	refused("unknown kind", record(store.Try{Result: &solver.Result{Kind: "sudoku", Cases: 1}}))
	test.Check(t, record(try))
	f.expect(`select path, verdict, attempts from files`, "a.in match 1")

	refused("both callbacks", f.db.Query(ctx, `select 1`, nil, nil))
	refused("open store", worker.Run(ctx, nil, worker.Options{}))
}

func TestAddAndSealCanBeRepeatedAfterAFailure(t *testing.T) {
	f := newFixture(t)
	ctx := t.Context()
	scan := test.Must(f.db.BeginScan(ctx, store.ScanOptions{Name: "b", Exact: true}))
	defer scan.Close()
	chunk := store.Chunk{Undecided: []store.Input{input("01"), input("02")}, Answers: []store.Answer{
		{Path: "01.a", Data: []byte(oneCycleAnswer), Targets: []store.Target{{Key: "01", Path: "01"}}},
	}}
	ended, end := context.WithCancel(ctx)
	defer end()
	if _, err := scan.Add(endedContext(), chunk); err == nil {
		t.Fatal("Add ignored its context")
	}
	test.Must(scan.Add(ctx, chunk))
	if _, err := scan.Seal(ended, func([]store.Ticket) { end() }); err == nil {
		t.Fatal("Seal ignored its context")
	}
	equal(t, "tally", test.Must(scan.Seal(ctx, func([]store.Ticket) {})),
		store.Tally{New: 1, Answers: 1, Skipped: []store.SkipCount{{Reason: store.NotAPuzzle, Files: 1, FirstPath: "02"}}})
	f.expect(`select path, expected_path from history`, "01 01.a")
}

func endedContext() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	return ctx
}
