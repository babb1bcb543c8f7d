package compat_test

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/json"
	"flag"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/hibiken/asynq"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/internal/testenv"
)

var release = flag.String("release", "", "write testdata/release-NAME.sql and .txtar")

const (
	answerQueries = `maze_history: select batch, path, version, case_no, width, height, cycles, longest from maze_history order by 1, 2, 3, 4
pair_history: select batch, path, version, case_no, pair_no, width, height, x1, y1, x2, y2, segments from pair_history order by 1, 2, 3, 4, 5
`
	batchQuery = `batches: select name, created_at, state, files, queued, running, solved, invalid, failed, cancelled, mismatched, matched, warned, unreadable, other_problems, missing, pruned_before, deviating, unexamined, paused, priority from batches order by 1
`

	// No query may depend on the time at which it is asked.
	storedQueries = answerQueries + batchQuery + `history: select batch, path, version, is_current, kind, state, verdict, error, warnings, cases, sha256, size, attempts, solver_version, enqueued_at, finished_at, cause, difference, expected_path, solve_ms, worker, other_problem, run, reason, expected_sha256, missing, superseded_at, removed_at, deviations from history order by 1, 2, 3
attempts: select batch, path, version, attempt, worker, started_at, finished_at, outcome, error, counted from attempts order by 1, 2, 3, 4
skipped: select batch, path, reason, unreadable from skipped order by 1, 2
activity: select name, active_at from batches order by 1
runs: select id, batch, command, started_by, sources, note, started_at, finished_at, added, changed, unchanged, missing, removed, pruned from runs order by 1
unreadable_history: select batch, run, path, reason from unreadable_history order by 1, 2, 3
files_as_of: select r.id, f.path, f.version, f.state, f.verdict, f.cause, f.attempts, f.expected_path, f.missing, cardinality(f.deviations) as deviations from runs r, files_as_of(r.finished_at) f where f.batch = r.batch and not r.pruned order by 1, 2`
	finishedQueries = answerQueries + batchQuery + `history: select batch, path, version, is_current, kind, state, verdict, cases, attempts, cause, other_problem, run, reason, missing, cardinality(deviations) as deviations from history order by 1, 2, 3`
	resumedQueries  = `files: select batch, path, state, verdict, attempts from files where batch = 'paused' order by 1, 2`
)

// TestWriteRelease stores a case of every state, and sees that it can be
// restored and finished. Only with -release does it keep the result.
func TestWriteRelease(t *testing.T) {
	slow(t)
	in := newInstallation(t).withOwnRedis()
	cookie := in.makeLasting(in.storeEveryCase())
	tasks, err := json.MarshalIndent(in.pendingTasks(), "", "\t")
	test.Check(t, err)
	want := &txtar.Archive{Files: []txtar.File{
		{Name: migrationSums, Data: []byte(sumMigrations(t))},
		{Name: queuedTasks, Data: append(tasks, '\n')},
		{Name: loginCookie, Data: []byte(cookie + "\n")},
	}}

	name := filepath.Join(t.TempDir(), "release")
	if *release != "" {
		name = "testdata/release-" + *release
	}
	in.dump(name + ".sql")
	copied := restored(t, name+".sql").withOwnRedis()
	copied.record(want, storedRows, storedQueries)
	copied.presentLogin(want)
	copied.enqueueAgain(want)
	copied.puzzleq(nil, "worker", "--drain")
	copied.record(want, finishedRows, finishedQueries)
	copied.finishPaused()
	copied.record(want, resumedRows, resumedQueries)
	if left := copied.query(`select * from history where state in ('queued', 'running')`); left != "" {
		t.Fatalf("unfinished after the restore:\n%s", left)
	}
	test.Check(t, os.WriteFile(name+".txtar", txtar.Format(want), 0o644))
}

func (in installation) pendingTasks() (tasks []queuedTask) {
	inspector := asynq.NewInspectorFromRedisClient(in.redis())
	queues, err := inspector.Queues()
	test.Check(in.t, err)
	for _, queue := range queues {
		pending, err := inspector.ListPendingTasks(queue)
		test.Check(in.t, err)
		for _, task := range pending {
			tasks = append(tasks, queuedTask{queue, task.ID, task.Type, string(task.Payload)})
		}
	}
	return tasks
}

// makeLasting keeps a login from expiring, and gives it a cookie that nobody takes for a secret.
func (in installation) makeLasting(issued *http.Cookie) (cookie string) {
	const value = "cookie-of-the-tests"
	key := func(cookie string) []byte {
		mac := hmac.New(sha256.New, []byte(pageToken))
		mac.Write([]byte(cookie))
		return mac.Sum(nil)
	}
	tag, err := in.connect().Exec(in.t.Context(),
		`UPDATE _puzzleq.login SET key = $1, expires_at = '9999-01-01Z' WHERE key = $2`, key(value), key(issued.Value))
	if test.Check(in.t, err); tag.RowsAffected() != 1 {
		in.t.Fatal("the login is stored under another key")
	}
	return issued.Name + "=" + value
}

// unportable matches what ties a dump to one version of psql or one session, and its comments.
var unportable = regexp.MustCompile(`(?m)^(--.*|\\(un)?restrict .*|SET transaction_timeout.*|SELECT pg_catalog.set_config.*|)\n`)

// dump first lets the claims and leases lapse, and takes out the names of this host, its user and its folders.
func (in installation) dump(path string) {
	output(in.t, exec.Command(testenv.Program(in.t, "psql"), "-X", in.databaseURL, "-c", `
		UPDATE _puzzleq.claim SET deadline = now(), worker = 'worker';
		UPDATE _puzzleq.batch SET lease_until = now() WHERE lease_until > now();
		UPDATE _puzzleq.pack SET worker = 'worker' WHERE worker IS NOT NULL;
		UPDATE _puzzleq.failed_try SET worker = 'worker';
		UPDATE _puzzleq.run SET started_by = 'user@host' || coalesce(substring(started_by FROM ' \(page\)$'), '');
		UPDATE _puzzleq.run SET sources = '{/drop}' WHERE sources[1] LIKE '/%';
		UPDATE _puzzleq.batch SET origin = '/drop' WHERE origin LIKE '/%';
		WITH renamed AS (UPDATE _puzzleq.heartbeat SET worker = 'worker') UPDATE _puzzleq.worker SET deadline = now(), name = 'worker'`), 0)
	text := output(in.t, exec.Command(testenv.Program(in.t, "pg_dump"), "--no-owner", "--no-privileges", in.databaseURL), 0)
	test.Check(in.t, os.WriteFile(path, []byte(unportable.ReplaceAllString(text, "")), 0o644))
}

func (in installation) record(into *txtar.Archive, prefix, queries string) {
	for line := range strings.Lines(queries) {
		name, query, _ := strings.Cut(strings.TrimSpace(line), ": ")
		into.Files = append(into.Files, txtar.File{Name: prefix + name, Data: []byte(query + "\n\n" + in.query(query))})
	}
}
