package store_test

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/enqueue"
	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/internal/workload"
	"github.com/puzzleq/puzzleq/solver"
	"github.com/puzzleq/puzzleq/store"
)

func TestEachKindHasItsTableAndViews(t *testing.T) {
	f := newFixture(t)
	const relations = `
		select table_name, string_agg(column_name, ' ' order by ordinal_position) as names
		from information_schema.columns where table_schema in ('public', '_puzzleq') group by 1`
	for _, kind := range solver.Kinds() {
		var names []string
		for _, column := range kind.Columns() {
			names = append(names, column.Name)
		}
		columns := strings.Join(names, " ")
		f.expect(fmt.Sprintf(`select names from (%s) r where table_name = '%s_answer'`, relations, kind), "file_id "+columns)
		for _, view := range []string{"batch path " + columns, "batch path " + columns + " version is_current"} {
			f.expect(fmt.Sprintf(`select count(*) from (%s) r where names = '%s'`, relations, view), "1")
		}
	}
}

func TestOldVersionsStayInTheHistory(t *testing.T) {
	f := newFixture(t)
	f.solve("b", tree{"m.in": oneCycle, "g.in": openBoard})
	f.solve("b", tree{"m.in": noCycle, "g.in": openBoard})
	f.retry("b", enqueue.RetryOptions{All: true})
	f.expect(`select path, version, state, solver_version from files order by 1`, "g.in 2 queued -", "m.in 3 queued -")
	f.expect(`select path from mazes union all select path from pairs`)
	f.drain()

	f.expect(`select path, version, is_current, state, attempts from history order by 1, 2`,
		"g.in 1 false solved 1", "g.in 2 true solved 1", "m.in 1 false solved 1", "m.in 2 false solved 1", "m.in 3 true solved 1")
	f.expect(`select distinct solver_version from history`, solver.Version)
	f.expect(`select version, is_current, longest from maze_history order by 1`, "1 false 4", "2 false 0", "3 true 0")
	f.expect(`select version, pair_no, segments from pair_history order by 1, 2`, "1 1 1", "1 2 1", "2 1 1", "2 2 1")
	f.expect(`select (select count(*) from mazes), (select count(*) from pairs), files, solved from batches`, "1 2 2 2")
	f.expect(`select version, attempt, outcome from attempts where path = 'm.in' order by 1`, "1 1 solved", "2 1 solved", "3 1 solved")

	for version, want := range map[int]struct{ input, answer string }{1: {oneCycle, oneCycleAnswer}, 0: {noCycle, noCycleAnswer}} {
		file, err := f.db.File(t.Context(), "b", "m.in", version)
		test.Check(t, err)
		input, err := f.db.Input(t.Context(), file)
		test.Check(t, err)
		var answer strings.Builder
		test.Check(t, file.Result.WriteJudge(&answer))
		equal(t, "input and answer", []string{string(input), answer.String()}, []string{want.input, want.answer})
	}
	for _, absent := range []store.File{
		{Batch: "b", Path: "m.in", Version: 4}, {Batch: "b", Path: "m.in", Version: -1},
		{Batch: "b", Path: "M.in"}, {Batch: "b", Path: "\xff\x00"}, {Batch: "c", Path: "m.in"}, {Batch: "\x00", Path: "m.in"},
	} {
		if _, err := f.db.File(t.Context(), absent.Batch, absent.Path, absent.Version); !errors.Is(err, store.ErrNotFound) {
			t.Errorf("%q %q version %d: %v", absent.Batch, absent.Path, absent.Version, err)
		}
	}
}

func TestLookUpByBatchAndPathUsesIndexes(t *testing.T) {
	slow(t)
	f := newFixture(t)
	files := tree{}
	for path, data := range workload.Files(1500, 1) {
		files[path], files[path+".pdf"], files[path+".zip"] = string(data), "", "no archive"
	}
	for i := range 400 {
		files[fmt.Sprint(i, "-mazes.ans")] = noCycleAnswer
		// These have their answers in the tables of their kinds.
		files[fmt.Sprint(i, "-mazes.in")] = strings.Repeat("1 1\n/\n", 3) + "0 0\n"
		files[fmt.Sprint(i, "-pairs.in")] = "200 1\nXX\n" + strings.Repeat("1 1 2 1\n", 3) + "0 0 0 0\n0 0\n"
	}
	f.solve("b", files)
	// The tables with a row per pack or batch are too small to be worth an index.
	wholeTable := regexp.MustCompile(`Seq Scan on (file|outcome|skip|unreadable|\w+_answer) `)
	byBoth := regexp.MustCompile(`Index Cond: \(\(batch_id = \w+\.id\) AND \((problem_)?path = `)
	for _, statistics := range []string{"select", "analyze"} {
		connect(t, f.url, statistics)
		views := f.rows(`select table_name from information_schema.columns where table_schema = 'public' and column_name = 'path'`)
		for _, view := range append(views, `files_as_of(now())`) {
			plan := strings.Join(f.rows(`explain select * from `+view+` where batch = 'b' and path = '0001/0001003.in'`), "\n")
			if wholeTable.MatchString(plan) || !byBoth.MatchString(plan) {
				t.Errorf("%s after %s:\n%s", view, statistics, plan)
			}
		}
	}
}
