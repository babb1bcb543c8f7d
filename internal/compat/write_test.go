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
	"slices"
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
	batchQuery = `batches: select name, created_at, state, files, queued, running, solved, invalid, failed, cancelled, mismatched, matched, warned, unreadable, other_problems, missing, pruned_before, deviating, unexamined, paused, priority, unpaired, answer_rules, forced_kind, root from batches order by 1
`
	differenceQuery = `differences: select batch, path, case_no, pair_no, expected, actual from differences order by 1, 2, 3, 4, 5, 6
`

	// No query's rows may depend on when it runs. None may read the schema _puzzleq, which later releases can change.
	storedQueries = answerQueries + batchQuery + differenceQuery + `history: select batch, path, version, is_current, kind, state, verdict, error, warnings, cases, sha256, size, attempts, solver_version, enqueued_at, finished_at, cause, difference, expected_path, solve_ms, worker, other_problem, run, reason, expected_sha256, missing, superseded_at, removed_at, deviations, moved_from from history order by 1, 2, 3
attempts: select batch, path, version, attempt, worker, started_at, finished_at, outcome, error, counted from attempts order by 1, 2, 3, 4
skipped: select batch, path, reason, unreadable, unpaired, advice from skipped order by 1, 2
activity: select name, active_at from batches order by 1
runs: select id, batch, command, started_by, sources, note, started_at, finished_at, added, changed, unchanged, missing, removed, pruned, matched, mismatched, unchecked, invalid, unsolved from runs order by 1
unreadable_history: select batch, run, path, reason from unreadable_history order by 1, 2, 3
files_as_of: select r.id, f.path, f.version, f.state, f.verdict, f.cause, f.attempts, f.expected_path, f.missing, cardinality(f.deviations) as deviations, f.moved_from from runs r, files_as_of(r.finished_at) f where f.batch = r.batch and not r.pruned order by 1, 2`
	finishedQueries = answerQueries + batchQuery + differenceQuery + `history: select batch, path, version, is_current, kind, state, verdict, cases, attempts, cause, other_problem, run, reason, missing, cardinality(deviations) as deviations, moved_from from history order by 1, 2, 3
runs: select id, batch, matched, mismatched, unchecked, invalid, unsolved from runs order by 1`
	resumedQueries = `files: select batch, path, state, verdict, attempts from files where batch = 'paused' order by 1, 2`
)

// TestWriteRelease stores every case, dumps the database, and checks that the dump can be restored and its work
// finished. It writes to testdata only with -release.
func TestWriteRelease(t *testing.T) {
	slow(t)
	in := newInstallation(t).withOwnRedis()
	drop := test.Must(filepath.EvalSymlinks(t.TempDir()))
	cookie := in.makeLasting(in.storeEveryCase(drop))
	tasks, err := json.MarshalIndent(in.unfinishedTasks(), "", "\t")
	test.Check(t, err)
	want := &txtar.Archive{Files: []txtar.File{
		{Name: migrationSums, Data: []byte(sumMigrations(t))},
		{Name: viewsSum, Data: []byte(sumViews(t))},
		{Name: queuedTasks, Data: append(tasks, '\n')},
		{Name: loginCookie, Data: []byte(cookie + "\n")},
	}}

	name := filepath.Join(t.TempDir(), "release")
	if *release != "" {
		name = "testdata/release-" + *release
	}
	in.dump(name+".sql", drop)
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
	writeAnonymous(t, name+".txtar", string(txtar.Format(want)))
}

// unfinishedTasks lists the tasks in Redis that are waiting, or that a dead worker had taken. In the name of a worker's
// own queue, it replaces the worker's name as dump does.
func (in installation) unfinishedTasks() (tasks []queuedTask) {
	var inOwnQueue bool
	inspector := asynq.NewInspectorFromRedisClient(in.redis())
	queues, err := inspector.Queues()
	test.Check(in.t, err)
	for _, queue := range queues {
		pending, err := inspector.ListPendingTasks(queue)
		test.Check(in.t, err)
		active, err := inspector.ListActiveTasks(queue)
		test.Check(in.t, err)
		for _, task := range slices.Concat(pending, active) {
			if prefix, _, isOwn := strings.Cut(queue, ":worker:"); isOwn {
				task.Queue, inOwnQueue = prefix+":worker:worker", true
			}
			tasks = append(tasks, queuedTask{task.Queue, task.ID, task.Type, string(task.Payload)})
		}
	}
	if !inOwnQueue {
		in.t.Error("the release has no task in a worker's own queue")
	}
	return tasks
}

// makeLasting keeps a login from expiring, and replaces its cookie by one that nobody will mistake for a secret.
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

// unportable matches a dump's comments and blank lines, and the lines that tie it to one version of psql or one connection.
var unportable = regexp.MustCompile(`(?m)^(--.*|\\(un)?restrict .*|SET transaction_timeout.*|SELECT pg_catalog.set_config.*|)\n`)

// dump writes the database to path. It first expires the claims and leases. It replaces the names of the workers, this
// host and its user, and writes the folder drop as dumpedFolder.
func (in installation) dump(path, drop string) {
	output(in.t, exec.Command(testenv.Program(in.t, "psql"), "-X", in.databaseURL, "-c", `
		UPDATE _puzzleq.claim SET deadline = now(), worker = 'worker';
		UPDATE _puzzleq.batch SET lease_until = now() WHERE lease_until > now();
		UPDATE _puzzleq.pack SET worker = 'worker' WHERE worker IS NOT NULL;
		UPDATE _puzzleq.failed_try SET worker = 'worker';
		UPDATE _puzzleq.run SET started_by = 'user@host' || coalesce(substring(started_by FROM ' \(page\)$'), '');
		WITH renamed AS (UPDATE _puzzleq.heartbeat SET worker = 'worker') UPDATE _puzzleq.worker SET deadline = now(), name = 'worker'`), 0)
	text := output(in.t, exec.Command(testenv.Program(in.t, "pg_dump"), "--no-owner", "--no-privileges", in.databaseURL), 0)
	writeAnonymous(in.t, path, strings.ReplaceAll(unportable.ReplaceAllString(text, ""), drop, dumpedFolder))
}

// writeAnonymous writes a file of a release, and fails the test instead if the text names this host or one of its folders.
func writeAnonymous(t *testing.T, path, text string) {
	host := regexp.QuoteMeta(test.Must(os.Hostname()))
	// A host's name can be an ordinary word, so look for it only as part of user@host or of a worker's name.
	local := regexp.MustCompile(`.*(@` + host + `\b|\b` + host + `:\d|` +
		regexp.QuoteMeta(filepath.Clean(os.TempDir())) + `/|` + regexp.QuoteMeta(test.Must(os.Getwd())) + `).*`)
	if line := local.FindString(text); line != "" {
		t.Fatalf("%s would name this host or one of its folders:\n%s", path, line)
	}
	test.Check(t, os.WriteFile(path, []byte(text), 0o644))
}

func (in installation) record(into *txtar.Archive, prefix, queries string) {
	for line := range strings.Lines(queries) {
		name, query, _ := strings.Cut(strings.TrimSpace(line), ": ")
		into.Files = append(into.Files, txtar.File{Name: prefix + name, Data: []byte(query + "\n\n" + in.query(query))})
	}
}
