package compat_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestHistoryOfTheFirstReleaseIsDerivedAndNotInvented(t *testing.T) {
	t.Parallel()
	in := restored(t, "testdata/release-1.sql").withOwnRedis()
	expect := func(query, want string) {
		t.Helper()
		if diff := cmp.Diff("line\n"+want, in.puzzleq(nil, "sql", "--format", "csv", query)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", query, diff)
		}
	}
	expect(`select concat_ws(' ', path, version, reason, superseded_at = lead(enqueued_at) over (partition by path order by version)) line
		from history where batch = 'finished' and path in ('added.in', 'board.in', 'mismatch.in') order by 1`,
		"added.in 1 new\nboard.in 1 new t\nboard.in 2 retry\nmismatch.in 1 new t\nmismatch.in 2 input changed\n")
	expect(`select concat_ws(' ', count(run), count(removed_at), count(*) - count(reason), (select count(*) from runs)) line from history`, "0 0 0 0\n")
	expect(`select concat_ws(' ', batch, run, path) line from unreadable_history`, "finished broken.zip\n")
	expect(`select count(*) line from (table files except select * from files_as_of(now())) unlike`, "0\n")

	// Format 1 did not keep the state that b.in had between its failure and its retry.
	expect(`select concat_ws(' ', path, state) line from files_as_of((select finished_at from files where batch = 'failed' and path = 'a.in'))
		where batch = 'failed' order by 1`, "a.in failed\nb.in\n")

	// huge.in was not in the source of the second run, but format 1 did not record that. Only the files which that run
	// stored are known not to be missing.
	const marks = `select concat_ws(' ', path, missing) line from files where batch = 'finished' and path in ('added.in', 'huge.in', 'match.in') order by 1`
	expect(marks, "added.in f\nhuge.in\nmatch.in\n")
	if shown := in.puzzleq(nil, "show", "finished", "huge.in", "--format", "json"); !strings.Contains(shown, `"missing":null`) {
		t.Errorf("show gave %s", shown)
	}
	in.puzzleq(archive(t, map[string]string{"match.in": ring, "match.ans": ringAnswer}), "run", "-", "--name", "finished")
	expect(marks, "added.in t\nhuge.in t\nmatch.in f\n")
	expect(`select concat_ws(' ', path, missing) line from files_as_of((select started_at from runs)) where batch = 'finished' and path = 'match.in'`, "match.in\n")
}

func TestFilesOfTheFirstReleaseAreNotTakenForClean(t *testing.T) {
	t.Parallel()
	in := restored(t, "testdata/release-1.sql").withOwnRedis()
	const query = `select concat_ws(' ', count(deviations), (select concat_ws(' ', deviating, unexamined) from batches where name = 'finished')) line
		from files where batch = 'finished'`
	solved := strings.Count(in.puzzleq(nil, "results", "finished", "--state", "solved", "--format", "json"), `"deviations":null`)
	if got, want := in.puzzleq(nil, "sql", "--format", "csv", query), fmt.Sprintf("line\n0 0 %d\n", solved); got != want || solved == 0 {
		t.Errorf("got %q, want %q", got, want)
	}
	strict := []string{"results", "finished", "--problems", "--strict"}
	if listed := in.puzzleq(nil, strict...); strings.Count(listed, "solved before deviations were recorded") != solved {
		t.Errorf("--strict listed:\n%s", listed)
	}
	answered := in.puzzleq(nil, "sql", "--format", "json", `select count(*) retried from files where batch = 'finished' and state in ('solved', 'invalid')`)
	for _, want := range []string{strings.Trim(answered, "{}\n") + ",", `"retried":0,`} {
		if report := in.puzzleq(nil, "retry", "finished", "--stale", "--wait", "--format", "json"); !strings.Contains(report, want) {
			t.Errorf("retry --stale gave %s, want %s", report, want)
		}
	}
	if listed := in.puzzleq(nil, strict...); strings.Contains(listed, "solved before") || !strings.Contains(listed, "frame: ") {
		t.Errorf("after a retry, --strict listed:\n%s", listed)
	}
}
