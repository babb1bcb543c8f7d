package compat_test

import (
	"archive/tar"
	"io"
	"maps"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/internal/workload"
	"github.com/puzzleq/puzzleq/solver"
)

const (
	ring       = "2 2\n/\\\n\\/\n0 0\n"
	noRing     = "2 2\n//\n//\n0 0\n"
	ringAnswer = "Maze #1:\n1 Cycles; the longest has length 4.\n\n"
	board      = "3 3\nXXX\nXXX\nXXX\n1 1 3 3\n2 2 1 1\n0 0 0 0\n1 1\nX\n0 0 0 0\n0 0\n"
)

// storeEveryCase returns the cookie of the login that it stores.
func (in installation) storeEveryCase() *http.Cookie {
	// First, since files_as_of refuses the times that a pruned batch has lost.
	in.storePrunedWork()
	in.storeFinishedWork()
	in.puzzleq(archive(in.t, contest), "run", "-", "--name", "contest")
	in.puzzleq(archive(in.t, foldedGrids()), "run", "-", "--name", "folded")
	in.storeWatchedFolder()
	in.storeHistory()
	in.storeSteeredWork()
	cookie := in.storeVisit()
	in.storeUnfinishedWork()
	in.requireEveryForm()
	return cookie
}

// requireEveryForm notices when a case no longer gives the rows that it is there for.
func (in installation) requireEveryForm() {
	conn := in.connect()
	for _, rows := range []string{
		`file WHERE case_sensitive`, `file WHERE space_sensitive`, `file WHERE other_problem`, `file WHERE missing`,
		`file WHERE removed_at IS NOT NULL`, `file WHERE memory IS NULL`, `file WHERE memory > 0`,
		`file HAVING count(DISTINCT reason) = cardinality(enum_range(NULL::_puzzleq.reason))`,
		`phase WHERE state = 'failed'`, `phase WHERE expected_path = 'a.out'`,
		`outcome WHERE word IS NOT NULL`, `outcome WHERE words IS NOT NULL`, `maze_answer`, `game_answer`,
		`outcome WHERE deviations IS NOT NULL`, `outcome WHERE answer_format IS NOT NULL`,
		`blob WHERE sha256 IS NULL`, `blob WHERE body_sha256 IS NOT NULL`,
		`blob b JOIN _puzzleq.file f ON f.blob_id = b.id WHERE path = 'game-crlf.in' AND position('\x502a4d18' IN body) = 1`,
		`run HAVING count(DISTINCT command) = 6`, `run WHERE narrow`, `run WHERE pruned`, `run WHERE finished_at IS NULL`,
		`run WHERE started_by LIKE '% (page)' AND note IS NOT NULL`, `unreadable`,
		`batch WHERE paused`, `batch HAVING count(DISTINCT priority) = 3`, `pack WHERE dispatch > 1`,
		`claim`, `heartbeat`, `login`,
	} {
		if !in.has(conn, rows) {
			in.t.Errorf("the release has no %s", rows)
		}
	}
}

func (in installation) storeFinishedWork() {
	files := map[string]string{
		"match.in": ring, "match.ans": ringAnswer, "mismatch.in": ring, "mismatch.out": ringAnswer, "board.in": board,
		"cut.in": "2 2\n/\\\n", "unclosed.in": strings.TrimSuffix(ring, "0 0\n"), "nothing.in": "0 0\n", "caf\xe9\n.in": ring,
		"large.in": string(workload.Maze(rand.New(rand.NewPCG(1, 1)), 100, 90)) + "0 0\n",
		"huge.in":  strings.Repeat(" ", solver.MaxFileSize+1),
		"crlf.in":  strings.ReplaceAll(ring, "\n", "\r\n"), "crlf.ans": strings.ToUpper(ringAnswer),
		// The answers of these two do not fit in words.
		"two.in":     strings.TrimSuffix(ring, "0 0\n") + noRing,
		"wide.in":    "130 1\n" + strings.Repeat("X", 130) + "\n1 1 130 1\n0 0 0 0\n0 0\n",
		"orphan.ans": ringAnswer, "solution.cpp": "int main() {}\n", "broken.zip": "PK\x03\x04",
	}
	in.puzzleq(archive(in.t, files), "run", "-", "--name", "finished")
	delete(files, "huge.in")
	files["mismatch.in"], files["added.in"] = noRing, ring
	in.puzzleq(archive(in.t, files), "run", "-", "--name", "finished")
	in.puzzleq(nil, "retry", "finished", "board.in", "--all", "--wait", "--note", "once more")

	two := map[string]string{"a.in": ring, "b.in": board}
	in.puzzleq(archive(in.t, two), "run", "-", "--name", "failed", "--timeout", "1ns", "--max-attempts", "2")
	in.puzzleq(nil, "retry", "failed", "b.in", "--wait")
	in.puzzleq(archive(in.t, two), "enqueue", "-", "--name", "cancelled")
	in.puzzleq(nil, "cancel", "cancelled")
}

// storePrunedWork leaves a bundle from which the bytes of one file were taken.
func (in installation) storePrunedWork() {
	for _, edited := range []string{ring, noRing} {
		in.puzzleq(archive(in.t, map[string]string{"edited.in": edited, "kept.in": board}), "run", "-", "--name", "pruned")
	}
	in.puzzleq(nil, "prune", "--batch", "pruned", "--versions-older-than", "1ms", "--yes")
}

// storeHistory gives each reason for a version, and each change in place.
func (in installation) storeHistory() {
	run := func(files map[string]string, flags ...string) {
		in.puzzleq(archive(in.t, files), append([]string{"run", "-", "--name", "synced"}, flags...)...)
	}
	run(map[string]string{"a.in": ring, "a.out": ringAnswer, "b.in": ring, "back.in": ring, "gone.in": ring}, "--note", "first\ncaf\u00e9")
	files := map[string]string{"a.in": ring, "a.ans": ringAnswer, "b.in": ring, "b.ans": ringAnswer}
	run(files, "--sync")
	files["back.in"] = ring
	run(files)
	run(map[string]string{"back.in": ring}, "--kind", "game")
}

// contest has another problem's test, and answers that only a stricter comparison refuses.
var contest = map[string]string{
	"sum/1.in": "1 2\n", "sum/1.ans": "3\n",
	"case/problem.yaml": "validator_flags: case_sensitive\n", "case/data/secret/1.in": ring, "case/data/secret/1.ans": strings.ToUpper(ringAnswer),
	"space/problem.yaml": "validator_flags: space_change_sensitive\n", "space/data/secret/1.in": ring, "space/data/secret/1.ans": " " + ringAnswer,
}

// foldedGrids make one bundle with a grid of every style.
func foldedGrids() map[string]string {
	maze := string(workload.Maze(rand.New(rand.NewPCG(2, 2)), 19, 8)) + "0 0\n"
	game := "19 8\n" + strings.Repeat("XX X  XXX X XX   XX\n X XX X  XXXX X X X\n", 4) + "1 1 19 8\n0 0 0 0\n0 0\n"
	return map[string]string{
		"maze.in": maze, "maze-crlf.in": strings.ReplaceAll(maze, "\n", "\r\n"),
		"game.in": game, "game-crlf.in": strings.ReplaceAll(game, "\n", "\r\n"),
	}
}

// storeWatchedFolder makes a whole pass and a narrow one.
func (in installation) storeWatchedFolder() {
	folder, aside := in.t.TempDir(), in.t.TempDir()
	drop := func(name string) {
		test.Check(in.t, os.WriteFile(filepath.Join(aside, name), []byte(ring), 0o644))
		test.Check(in.t, os.Rename(filepath.Join(aside, name), filepath.Join(folder, name)))
	}
	drop("first.in")
	watch := in.start("run", "--watch", folder, "--name", "watched", "--settle", "10ms")
	watch.await("the batch has 1 file")
	drop("second.in")
	watch.await("the batch has 2 files")
	watch.stop()
}

// storeVisit logs in to the page and leaves an upload queued. It returns the login's cookie.
func (in installation) storeVisit() *http.Cookie {
	site := in.serve()
	defer site.stop()
	site.expect(http.StatusSeeOther, call{
		route: "POST /enqueue", query: "batch=uploaded&filename=contest.tar&skip-others&note=by+the+page", body: tarOf(in.t, contest),
	})
	return site.logIn()
}

// storeSteeredWork leaves a batch paused, and one whose task a new priority has replaced.
func (in installation) storeSteeredWork() {
	for _, batch := range []string{"paused", "hurried"} {
		in.puzzleq(archive(in.t, map[string]string{"a.in": ring, "a.ans": ringAnswer}), "enqueue", "-", "--name", batch)
		in.puzzleq(nil, "pause", batch, "--note", "not now")
	}
	in.puzzleq(nil, "resume", "hurried", "--priority", "high")
}

func (in installation) storeUnfinishedWork() {
	t, ctx := in.t, in.t.Context()
	in.puzzleq(archive(t, map[string]string{"match.in": ring, "match.ans": ringAnswer, "board.in": board}),
		"enqueue", "-", "--name", "waiting", "--priority", "low", "--kind", "maze")

	// A producer that dies while it reads.
	in.puzzleq(archive(t, map[string]string{"a.in": board}), "enqueue", "-", "--name", "interrupted")
	producer := in.command("enqueue", "-", "--name", "interrupted")
	test.Must(producer.StdinPipe())
	in.killAt(producer, `batch WHERE name = 'interrupted' AND lease_until > now()`)

	// A worker that dies with a pack, whose results it cannot record.
	obstacle := test.Must(in.connect().Begin(ctx))
	test.Must(obstacle.Exec(ctx, `LOCK _puzzleq.outcome IN SHARE MODE`))
	worker := in.command("run", "-", "--name", "claimed")
	worker.Stdin = archive(t, map[string]string{"a.in": board})
	in.killAt(worker, `claim, _puzzleq.heartbeat`)
	test.Check(t, obstacle.Rollback(ctx))
}

// killAt runs a command until the private tables have such rows.
func (in installation) killAt(cmd *exec.Cmd, rows string) {
	conn := in.connect()
	test.Check(in.t, cmd.Start())
	test.Await(in.t, rows, func() bool { return in.has(conn, rows) })
	test.Check(in.t, cmd.Process.Kill())
	_ = cmd.Wait() // reports the kill
}

func (in installation) has(conn *pgx.Conn, rows string) (found bool) {
	test.Check(in.t, conn.QueryRow(in.t.Context(), `SELECT EXISTS (SELECT FROM _puzzleq.`+rows+`)`).Scan(&found))
	return found
}

func archive(t *testing.T, files map[string]string) io.Reader {
	return strings.NewReader(tarOf(t, files))
}

func tarOf(t *testing.T, files map[string]string) string {
	var buffer strings.Builder
	out := tar.NewWriter(&buffer)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		test.Check(t, out.WriteHeader(&tar.Header{Name: name, Size: int64(len(files[name])), Format: tar.FormatGNU}))
		_, err := io.WriteString(out, files[name])
		test.Check(t, err)
	}
	test.Check(t, out.Close())
	return buffer.String()
}
