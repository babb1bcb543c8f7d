package enqueue_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/puzzleq/puzzleq/enqueue"
	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/solver"
	"github.com/puzzleq/puzzleq/store"
	"github.com/puzzleq/puzzleq/worker"
)

// hopeless makes every file fail, after a second attempt in a pack of its own.
var hopeless = store.Policy{Timeout: time.Nanosecond, MaxAttempts: 2}

// A sight is all that could be seen of a batch at one time.
type sight struct {
	after  string
	at     time.Time
	rows   []string
	listed []store.File
}

const (
	rowsNow = `
		SELECT f::text FROM files f WHERE batch = $1
		UNION ALL SELECT (path, case_no, cycles, longest)::text FROM mazes WHERE batch = $1
		UNION ALL SELECT (path, case_no, pair_no, segments)::text FROM pairs WHERE batch = $1`
	rowsThen = `
		WITH f AS (SELECT * FROM files_as_of('%s') WHERE batch = $1)
		SELECT f::text FROM f
		UNION ALL SELECT (path, case_no, cycles, longest)::text FROM f JOIN maze_history USING (batch, path, version) WHERE state = 'solved'
		UNION ALL SELECT (path, case_no, pair_no, segments)::text FROM f JOIN pair_history USING (batch, path, version) WHERE state = 'solved'`
)

func (s *site) now() (at time.Time) {
	test.Check(s, s.conn.QueryRow(s.Context(), `SELECT now()`).Scan(&at))
	return at
}

func (s *site) list(filter store.Filter) (files []store.File, err error) {
	filter.Batch, filter.Results = s.batch, true
	for f, err := range s.db.Files(s.Context(), filter) {
		if err != nil {
			return nil, err
		}
		// These say what has become of a version, and not what it was.
		f.Current, f.SupersededAt, f.RemovedAt = false, time.Time{}, time.Time{}
		files = append(files, f)
	}
	return files, nil
}

// workUntil has a worker run only until the batch has come so far.
func (s *site) workUntil(done func(store.Batch) bool) {
	ctx, stop := context.WithCancel(s.Context())
	var working sync.WaitGroup
	defer working.Wait()
	defer stop()
	working.Go(func() { _ = worker.Run(ctx, s.db, worker.Options{RedisURL: s.redis, Poll: 5 * time.Millisecond}) })
	s.await(done)
}

func (s *site) drain() { s.workUntil(func(b store.Batch) bool { return !b.Busy() }) }

// An archivist edits a source at random, and applies commands to its batch.
type archivist struct {
	*site
	rng    *rand.Rand
	source map[string]string
}

func (a *archivist) pick(words ...string) string { return words[a.rng.IntN(len(words))] }

func (a *archivist) edit() {
	stem, other := a.pick("a", "b", "c", "d", "e"), a.pick("a", "f", "g/a")
	switch a.pick("add", "add", "write", "write", "answer", "answer", "delete", "delete answer", "rename", "rename answer") {
	case "add":
		stem = fmt.Sprint("n", a.rng.IntN(1000))
		a.source[stem+".in"], a.source[stem+".ans"] = ring, a.pick(ringAnswer, openAnswer, strings.ToLower(ringAnswer))
	case "write":
		a.source[stem+".in"] = a.pick(ring, " "+ring, open, board, garbage, "2 2\n/\\\n")
	case "answer":
		a.source[stem+a.pick(".ans", ".out")] = a.pick(ringAnswer, openAnswer, boardAnswer, ringAnswer+"\n", " "+openAnswer)
	case "delete":
		delete(a.source, stem+".in")
	case "delete answer":
		delete(a.source, stem+".ans")
	case "rename":
		a.move(stem+".in", other+".in")
		a.move(stem+".ans", other+".ans")
	case "rename answer":
		a.move(stem+".ans", stem+".out")
	}
}

func (a *archivist) move(from, to string) {
	if body, found := a.source[from]; found {
		delete(a.source, from)
		a.source[to] = body
	}
}

func (a *archivist) files() (files []file) {
	for _, path := range slices.Sorted(maps.Keys(a.source)) {
		files = append(files, file{path, a.source[path]})
	}
	return files
}

func (a *archivist) do(command string) {
	options := a.options("-")
	options.Stdin = strings.NewReader(tarOf(a.files()...))
	switch command {
	case "fail":
		options.Policy = hopeless
		options.Policy.MaxAttempts = 1 + a.rng.IntN(8)/7 // the pause before a second attempt is long
	case "sync":
		options.Sync = true
	case "force kind":
		options.Kind = solver.Kinds()[0]
	case "killed":
		a.runKilled(a.rng, a.files())
		return
	case "broken":
		a.runBroken(a.rng, a.files())
		return
	case "retry", "retry all":
		test.Must(enqueue.Retry(a.Context(), a.db, a.batch, enqueue.RetryOptions{All: command != "retry", RedisURL: a.redis}))
		return
	case "cancel":
		a.cancel()
		return
	}
	a.enqueue(options)
	var inputs []string
	for path := range a.source {
		if strings.HasSuffix(path, ".in") {
			inputs = append(inputs, path)
		}
	}
	a.expect(fmt.Sprintf(`SELECT path FROM files WHERE batch = $1 AND (NOT missing OR %t)`, options.Sync), inputs...)
}

func TestEveryNightCanBeSeenAgain(t *testing.T) {
	for seed := range uint64(4) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			s := newIdleSite(t)
			s.layTraps()
			a := archivist{s, rand.New(rand.NewPCG(seed, 1)), map[string]string{"z.in": ring}}
			var sights []sight
			look := func(after string) {
				sights = append(sights, sight{after, s.now(), s.query(rowsNow), test.Must(s.list(store.Filter{}))})
			}
			a.do("run")
			for night := range 40 {
				for range a.rng.IntN(5) {
					a.edit()
				}
				command := a.pick("run", "run", "sync", "sync", "fail", "fail", "force kind", "killed", "killed", "broken",
					"killed", "retry", "retry", "retry all", "cancel", "cancel")
				a.do(command)
				look(fmt.Sprint("night ", night, ", ", command))
				if a.rng.IntN(3) > 0 {
					s.drain()
					look(fmt.Sprint("night ", night, ", solved"))
				}
			}
			s.drain()
			s.settle()
			for _, seen := range sights {
				s.expectSight(seen)
			}
			s.expectReasonsAndRuns()

			cut := sights[len(sights)/2].at
			if test.Must(s.db.PruneVersions(t.Context(), test.Must(s.db.Batch(t.Context(), s.batch)), s.now().Sub(cut))) == 0 {
				t.Fatal("nothing was pruned")
			}
			horizon := test.Must(s.db.Batch(t.Context(), s.batch)).PrunedBefore
			for _, seen := range sights {
				if seen.at.Before(horizon) {
					s.expectPruned(seen)
				} else {
					s.expectSight(seen)
				}
			}
			s.settle()
		})
	}
}

func (s *site) expectSight(seen sight) {
	s.Helper()
	s.same("rows after "+seen.after, seen.rows, s.query(fmt.Sprintf(rowsThen, seen.at.Format(time.RFC3339Nano))))
	describe := func(files []store.File) (lines []string) {
		for _, f := range files {
			result := f.Result
			f.Result = nil
			lines = append(lines, fmt.Sprintf("%+v %v", f, result))
		}
		return lines
	}
	s.same("listing after "+seen.after, describe(seen.listed), describe(test.Must(s.list(store.Filter{AsOf: seen.at}))))
}

func (s *site) expectPruned(seen sight) {
	s.Helper()
	if _, err := s.list(store.Filter{AsOf: seen.at}); !errors.Is(err, store.ErrPruned) {
		s.Errorf("listing after %s: %v", seen.after, err)
	}
	for _, narrowing := range []string{``, `AND path = 'none'`, `AND state = 'failed'`, `LIMIT 1`} {
		_, err := s.conn.Exec(s.Context(), `SELECT path FROM files_as_of($2) WHERE batch = $1 `+narrowing, s.batch, seen.at)
		if refusal, ok := errors.AsType[*pgconn.PgError](err); !ok || !strings.Contains(refusal.Message, "pruned") {
			s.Errorf("rows %s after %s: %v", narrowing, seen.after, err)
		}
	}
}

// expectReasonsAndRuns holds each version against the one before it, and each run's counts against its versions.
func (s *site) expectReasonsAndRuns() {
	s.Helper()
	s.expect(`
		SELECT new::text FROM history new
		LEFT JOIN history old ON (old.batch, old.path, old.version) = (new.batch, new.path, new.version - 1)
		LEFT JOIN runs r ON r.id = new.run
		WHERE new.batch = $1 AND (
		    new.reason IS DISTINCT FROM CASE
		        WHEN old.path IS NULL THEN 'new' WHEN old.removed_at IS NOT NULL THEN 'restored' WHEN r.command = 'retry' THEN 'retry'
		        WHEN old.sha256 <> new.sha256 THEN 'input changed' WHEN new.reason = 'kind changed' THEN new.reason ELSE 'answer changed' END
		    OR old.superseded_at <> new.enqueued_at OR old.removed_at > new.enqueued_at
		    OR num_nonnulls(new.superseded_at, new.removed_at) <> (NOT new.is_current)::integer
		    OR (new.enqueued_at BETWEEN r.started_at AND coalesce(r.finished_at, 'infinity')) IS NOT TRUE)`)
	s.expect(`
		SELECT r::text FROM runs r WHERE batch = $1
		AND added <> (SELECT count(*) FROM history WHERE run = r.id AND reason IN ('new', 'restored'))`)
	s.expect(`SELECT sum(removed)::text FROM runs WHERE batch = $1`, s.query(`SELECT count(removed_at)::text FROM history WHERE batch = $1`)...)
}

func TestUnchangedNightsWriteNothingForAFile(t *testing.T) {
	s := newIdleSite(t)
	files := []file{{"notes.pdf", "x"}, {"lost.ans", ringAnswer}}
	for i := range 300 {
		files = append(files, file{fmt.Sprint(i, ".in"), ring}, file{fmt.Sprint(i, ".ans"), ringAnswer}, file{fmt.Sprint(i, ".cpp"), "x"})
	}
	night := func(sync bool, files ...file) {
		options := s.options("-")
		options.Stdin, options.Sync = strings.NewReader(tarOf(files...)), sync
		s.enqueue(options)
		s.drain()
	}
	night(false, append(files, file{"missing.in", ring})...)
	night(false, files...)
	for _, sync := range []bool{false, true} {
		night(sync, files...)
		// A row that is written, or only locked, gets another xmin or xmax.
		const touches = `
			SELECT tablename || ' ' || query_to_xml(format('SELECT count(*), md5(string_agg(concat(ctid, xmin, xmax), '''' ORDER BY ctid)) FROM _puzzleq.%I',
			       tablename), false, false, '')
			FROM pg_tables WHERE schemaname = '_puzzleq' AND tablename NOT IN ('batch', 'run', 'worker') AND $1 <> ''`
		before, runs := s.query(touches), len(test.Must(s.db.Runs(t.Context(), s.batch, 100)))
		night(sync, files...)
		s.same("rows", before, s.query(touches))
		s.same("runs", runs+1, len(test.Must(s.db.Runs(t.Context(), s.batch, 100))))
	}
}
