package compat_test

import (
	"archive/tar"
	"bytes"
	"encoding/json"
	"flag"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hibiken/asynq"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/internal/testenv"
	"github.com/puzzleq/puzzleq/internal/workload"
	"github.com/puzzleq/puzzleq/solver"
	"github.com/puzzleq/puzzleq/store"
)

var release = flag.String("release", "", "write testdata/release-NAME.sql and .txtar")

const (
	ring       = "2 2\n/\\\n\\/\n0 0\n"
	noRing     = "2 2\n//\n//\n0 0\n"
	ringAnswer = "Maze #1:\n1 Cycles; the longest has length 4.\n\n"
	board      = "3 3\nXXX\nXXX\nXXX\n1 1 3 3\n2 2 1 1\n0 0 0 0\n1 1\nX\n0 0 0 0\n0 0\n"

	answerQueries = `maze_history: select batch, path, version, case_no, width, height, cycles, longest from maze_history order by 1, 2, 3, 4
pair_history: select batch, path, version, case_no, pair_no, width, height, x1, y1, x2, y2, segments from pair_history order by 1, 2, 3, 4, 5
batches: select name, created_at, state, files, queued, running, solved, invalid, failed, cancelled, mismatched, matched, warned, unreadable from batches order by 1
`
	storedQueries = answerQueries + `history: select batch, path, version, is_current, kind, state, verdict, error, warnings, cases, sha256, size, attempts, solver_version, enqueued_at, finished_at, cause, difference, expected_path, solve_ms, worker from history order by 1, 2, 3
attempts: select batch, path, version, attempt, worker, started_at, finished_at, outcome, error, counted from attempts order by 1, 2, 3, 4
skipped: select batch, path, reason, unreadable from skipped order by 1, 2`
	finishedQueries = answerQueries + `history: select batch, path, version, is_current, kind, state, verdict, cases, attempts, cause from history order by 1, 2, 3`
)

// TestWriteRelease stores a case of every state, and sees that it can be
// restored and finished. Only with -release does it keep the result.
func TestWriteRelease(t *testing.T) {
	t.Parallel()
	in := newInstallation(t).withOwnRedis()
	in.storeFinishedWork()
	in.storeUnfinishedWork()
	tasks, err := json.MarshalIndent(in.pendingTasks(), "", "\t")
	test.Check(t, err)
	want := &txtar.Archive{Files: []txtar.File{{Name: queuedTasks, Data: append(tasks, '\n')}}}

	name := filepath.Join(t.TempDir(), "release")
	if *release != "" {
		name = "testdata/release-" + *release
	}
	in.dump(name + ".sql")
	copied := restored(t, name+".sql").withOwnRedis()
	copied.record(want, storedRows, storedQueries)
	copied.puzzleq(nil, "worker", "--drain")
	copied.record(want, finishedRows, finishedQueries)
	if left := copied.query(`select * from history where state in ('queued', 'running')`); left != "" {
		t.Fatalf("unfinished after the restore:\n%s", left)
	}
	test.Check(t, os.WriteFile(name+".txtar", txtar.Format(want), 0o644))
}

func (in installation) storeFinishedWork() {
	files := map[string]string{
		"match.in": ring, "match.ans": ringAnswer, "mismatch.in": ring, "mismatch.out": ringAnswer, "board.in": board,
		"cut.in": "2 2\n/\\\n", "unclosed.in": strings.TrimSuffix(ring, "0 0\n"), "nothing.in": "0 0\n", "caf\xe9\n.in": ring,
		"large.in":   string(workload.Maze(rand.New(rand.NewPCG(1, 1)), 100, 90)) + "0 0\n",
		"huge.in":    strings.Repeat(" ", solver.MaxFileSize+1),
		"orphan.ans": ringAnswer, "solution.cpp": "int main() {}\n", "broken.zip": "PK\x03\x04",
	}
	in.puzzleq(archive(in.t, files), "run", "-", "--name", "finished")
	delete(files, "huge.in")
	files["mismatch.in"], files["added.in"] = noRing, ring
	in.puzzleq(archive(in.t, files), "run", "-", "--name", "finished")
	in.puzzleq(nil, "retry", "finished", "board.in", "--all", "--wait")

	two := map[string]string{"a.in": ring, "b.in": board}
	in.puzzleq(archive(in.t, two), "run", "-", "--name", "failed", "--timeout", "1ns", "--max-attempts", "2")
	in.puzzleq(nil, "retry", "failed", "b.in", "--wait")
	in.puzzleq(archive(in.t, two), "enqueue", "-", "--name", "cancelled")
	in.puzzleq(nil, "cancel", "cancelled")
}

func (in installation) storeUnfinishedWork() {
	t, ctx, db := in.t, in.t.Context(), in.store()
	in.puzzleq(archive(t, map[string]string{"match.in": ring, "match.ans": ringAnswer, "board.in": board}),
		"enqueue", "-", "--name", "waiting", "--priority", "low", "--kind", "maze")

	// A producer that never reaches its seal, and a worker that dies with one pack and after a timeout in another.
	scan, err := db.BeginScan(ctx, store.ScanOptions{Name: "interrupted", Exact: true})
	test.Check(t, err)
	defer scan.Close()
	shift, err := db.BeginShift(ctx, "worker", 1)
	test.Check(t, err)
	input := func(path, text string) []store.Input {
		return []store.Input{{Path: path, Key: path, Data: []byte(text), Size: int64(len(text)), Profile: solver.Inspect([]byte(text), "")}}
	}
	for _, path := range []string{"claimed.in", "slow.in"} {
		tickets, err := scan.Add(ctx, store.Chunk{Inputs: input(path, board), Undecided: input(path+".notes", "text\n")})
		test.Check(t, err)
		claim, err := shift.Claim(ctx, tickets[0].Pack, tickets[0].Dispatch, func() {})
		test.Check(t, err)
		if _, err = claim.Jobs(ctx); err == nil && path == "slow.in" {
			_, _, err = claim.Record(ctx, []store.Try{{Cause: store.Timeout, Message: "not solved within 10m0s", Elapsed: time.Minute}})
		}
		test.Check(t, err)
	}
}

func archive(t *testing.T, files map[string]string) io.Reader {
	var buffer bytes.Buffer
	out := tar.NewWriter(&buffer)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		test.Check(t, out.WriteHeader(&tar.Header{Name: name, Size: int64(len(files[name])), Format: tar.FormatGNU}))
		_, err := io.WriteString(out, files[name])
		test.Check(t, err)
	}
	test.Check(t, out.Close())
	return &buffer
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

// unportable matches what ties a dump to one version of psql or one session, and its comments.
var unportable = regexp.MustCompile(`(?m)^(--.*|\\(un)?restrict .*|SET transaction_timeout.*|SELECT pg_catalog.set_config.*|)\n`)

// dump first lets the claims lapse, and takes this host's name out.
func (in installation) dump(path string) {
	output(in.t, exec.Command(testenv.Program(in.t, "psql"), "-X", in.databaseURL, "-c", `
		UPDATE _puzzleq.claim SET deadline = now();
		UPDATE _puzzleq.pack SET worker = 'worker' WHERE worker IS NOT NULL;
		UPDATE _puzzleq.failed_try SET worker = 'worker';
		UPDATE _puzzleq.worker SET deadline = now()`), 0)
	text := output(in.t, exec.Command(testenv.Program(in.t, "pg_dump"), "--no-owner", "--no-privileges", in.databaseURL), 0)
	test.Check(in.t, os.WriteFile(path, []byte(unportable.ReplaceAllString(text, "")), 0o644))
}

func (in installation) record(into *txtar.Archive, prefix, queries string) {
	for line := range strings.Lines(queries) {
		name, query, _ := strings.Cut(strings.TrimSpace(line), ": ")
		into.Files = append(into.Files, txtar.File{Name: prefix + name, Data: []byte(query + "\n\n" + in.query(query))})
	}
}
