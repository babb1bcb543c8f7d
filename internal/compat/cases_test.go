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
	// wrongBoardAnswer has a wrong line for the first pair of board, and none for the second.
	wrongBoardAnswer = "Board #1:\nPair 1: 9 segments.\n\nBoard #2:\n\n"
)

// storeEveryCase stores an example of everything that a release can store. It puts the sources that must be on disk
// in the folder drop, and returns the cookie of the login that it has stored.
func (in installation) storeEveryCase(drop string) *http.Cookie {
	// Prune first, because files_as_of refuses the times whose history a batch has lost.
	in.storePrunedWork()
	in.storeFinishedWork()
	in.puzzleq(archive(in.t, contest), "run", "-", "--name", "contest")
	in.puzzleq(archive(in.t, foldedGrids()), "run", "-", "--name", "folded")
	in.storeWatchedFolder(filepath.Join(drop, "watched"))
	in.storeHistory()
	in.storeSettings(drop)
	in.storeUnusedAnswers(drop)
	in.storeDifferences()
	in.storeMoves()
	in.puzzleq(archive(in.t, misleadingFiles), "run", "-", "--name", "misleading")
	in.storeSteeredWork()
	cookie := in.storeVisit()
	in.storeUnfinishedWork()
	in.requireEveryForm()
	return cookie
}

// requireEveryForm fails the test if a case no longer stores the rows that it is meant to.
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

		// Since format 3.
		`batch WHERE cardinality(answers) = 2`, `batch WHERE kind IS NOT NULL`, `batch WHERE root IS NOT NULL`,
		`batch WHERE cardinality(bases) = 2`, `batch WHERE bases = '{upload/contest.tar}'`,
		`skip WHERE advice IS NOT NULL AND reason = 'answer without an input'`,
		`skip WHERE advice IS NOT NULL AND reason = 'one of several answers that fit its input'`,
		`skip WHERE advice IS NOT NULL AND reason = 'changed input whose expected answer was not read'`,
		`skip WHERE reason = 'in a system folder'`, `skip WHERE path = 'pointer.in' AND unreadable`,
		`outcome WHERE differences @? '$[*] ? (exists(@.pair_no) && exists(@.expected) && exists(@.actual))'`,
		`outcome WHERE differences @? '$[*] ? (!exists(@.expected))'`, `outcome WHERE differences @? '$[*] ? (!exists(@.actual))'`,
		`outcome WHERE differences @? '$[*] ? (!exists(@.case_no))'`, `outcome WHERE differences IS NOT NULL AND problem_path IS NULL`,
		`file WHERE moved_from IS NOT NULL AND version = 1`, `file WHERE moved_from IS NOT NULL AND reason = 'input changed'`,
		`pack WHERE run_id IS NULL`, `run WHERE applied_at IS NOT NULL`,
		`run WHERE matched > 0 AND mismatched > 0 AND unchecked > 0 AND invalid > 0`, `run WHERE unsolved > 0`,
		`worker WHERE batch <> ''`, `pack WHERE solver_version = '` + solver.Version + `'`,
		`file_state WHERE path IN ('collapsed.in', 'cut-number.in', 'joined.in') AND state = 'invalid' HAVING count(*) = 3`,
		`file_state WHERE path = 'marked/data/secret/1.in' AND verdict = 'mismatch'`,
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
		// The results of these two are stored as rows, since they cannot be packed into words.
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

// storePrunedWork leaves a blob of small files from which prune has taken one file's bytes.
func (in installation) storePrunedWork() {
	for _, edited := range []string{ring, noRing} {
		in.puzzleq(archive(in.t, map[string]string{"edited.in": edited, "kept.in": board}), "run", "-", "--name", "pruned")
	}
	in.puzzleq(nil, "prune", "--batch", "pruned", "--versions-older-than", "1ms", "--yes")
}

// storeHistory stores a version for each reason, and each kind of change that makes no new version.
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

// filesOnDisk are the sources of storeSettings.
var filesOnDisk = map[string]string{
	"ruled/q/1.dat": ring, "ruled/key/r1.txt": ringAnswer, "ruled/q/2.txt": ring, "ruled/key/s2.txt": ringAnswer,
	"forced/board.in":  board,
	"rooted/week/1.in": ring,
	"based/maze/1.in":  ring, "based/game/1.in": board, "beside/2.in": noRing,
}

// storeSettings leaves one batch each that remembers --answers, --kind, --root, and the folders that it was read from.
func (in installation) storeSettings(drop string) {
	writeFiles(in.t, drop, filesOnDisk)
	run := func(batch, source string, flags ...string) {
		in.puzzleq(nil, append([]string{"run", filepath.Join(drop, source), "--name", batch}, flags...)...)
	}
	run("ruled", "ruled", "--answers", "q/*.dat=key/r*.txt", "--answers", "q/*.txt=key/s*.txt")
	run("forced", "forced", "--kind", "maze")
	run("rooted", "rooted/week", "--root", filepath.Join(drop, "rooted"))
	run("based", "beside")
	run("based", "based")
}

// storeUnusedAnswers leaves skipped files with advice: an expected answer without an input, two answers for one input,
// and a changed input whose expected answer was not among the sources.
func (in installation) storeUnusedAnswers(drop string) {
	in.puzzleq(archive(in.t, map[string]string{
		"alone.ans": ringAnswer, "1.in": ring, "1.ans": ringAnswer, "1.expected": "Maze #1:\nThere are no cycles.\n\n",
	}), "run", "-", "--name", "unused")

	folder := filepath.Join(drop, "apart")
	writeFiles(in.t, folder, map[string]string{"in/1.txt": ring, "out/1.txt": ringAnswer})
	in.puzzleq(nil, "run", folder, "--name", "apart")
	writeFiles(in.t, folder, map[string]string{"in/1.txt": noRing})
	in.puzzleq(nil, "run", filepath.Join(folder, "in"), "--name", "apart")
}

// storeDifferences stores wrong, missing and extra lines, and then corrects one expected answer.
func (in installation) storeDifferences() {
	files := map[string]string{
		"board.in": board, "board.ans": wrongBoardAnswer,
		"after.in": ring, "after.ans": ringAnswer + "caf\u00e9\tdone\n",
		"before.in": ring, "before.ans": "Results\n" + ringAnswer,
		"corrected.in": noRing, "corrected.ans": ringAnswer,
	}
	in.puzzleq(archive(in.t, files), "run", "-", "--name", "different")
	files["corrected.ans"] = "Maze #1:\nThere are no cycles.\n\n"
	in.puzzleq(archive(in.t, files), "run", "-", "--name", "different")
}

// storeMoves renumbers two tests, so that one moves to a new path and the other to a path that was in use.
func (in installation) storeMoves() {
	for _, files := range []map[string]string{{"1.in": ring, "2.in": board}, {"2.in": ring, "3.in": board}} {
		in.puzzleq(archive(in.t, files), "run", "-", "--name", "moved")
	}
}

// misleadingFiles are files that format 2 took at face value. Solver version 3 refuses the first three, and counts the
// byte order mark as a mismatch. The last two are no longer taken for inputs.
var misleadingFiles = map[string]string{
	"collapsed.in":  "5 2\nX X \nXXXXX\n5 1 1 1\n0 0 0 0\n0 0\n",
	"cut-number.in": "1 10\n" + strings.Repeat("X\n", 10) + "1 5 1 1",
	"joined.in":     ring + noRing,

	"marked/problem.yaml": "validator_flags: case_sensitive\n", "marked/data/secret/1.in": ring, "marked/data/secret/1.ans": "\uFEFF" + ringAnswer,

	"pointer.in":  "version https://git-lfs.github.com/spec/v1\noid sha256:" + strings.Repeat("0", 64) + "\nsize 14\n",
	"@eaDir/1.in": ring,
}

// contest has a test of another puzzle, and expected answers that are mismatches only under a stricter comparison.
var contest = map[string]string{
	"sum/1.in": "1 2\n", "sum/1.ans": "3\n",
	"case/problem.yaml": "validator_flags: case_sensitive\n", "case/data/secret/1.in": ring, "case/data/secret/1.ans": strings.ToUpper(ringAnswer),
	"space/problem.yaml": "validator_flags: space_change_sensitive\n", "space/data/secret/1.in": ring, "space/data/secret/1.ans": " " + ringAnswer,
}

// foldedGrids returns files that share one blob, with a grid in each style that package blob can fold.
func foldedGrids() map[string]string {
	maze := string(workload.Maze(rand.New(rand.NewPCG(2, 2)), 19, 8)) + "0 0\n"
	game := "19 8\n" + strings.Repeat("XX X  XXX X XX   XX\n X XX X  XXXX X X X\n", 4) + "1 1 19 8\n0 0 0 0\n0 0\n"
	return map[string]string{
		"maze.in": maze, "maze-crlf.in": strings.ReplaceAll(maze, "\n", "\r\n"),
		"game.in": game, "game-crlf.in": strings.ReplaceAll(game, "\n", "\r\n"),
	}
}

// storeWatchedFolder stores two runs of a watch: the first reads the whole folder, and the second only a new file.
func (in installation) storeWatchedFolder(folder string) {
	test.Check(in.t, os.Mkdir(folder, 0o755))
	aside := in.t.TempDir()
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

// storeSteeredWork leaves one batch paused, and another whose task was replaced when its priority changed.
func (in installation) storeSteeredWork() {
	for _, batch := range []string{"paused", "hurried"} {
		in.puzzleq(archive(in.t, map[string]string{"a.in": ring, "a.ans": ringAnswer}), "enqueue", "-", "--name", batch)
		in.puzzleq(nil, "pause", batch, "--note", "not now")
	}
	in.puzzleq(nil, "resume", "hurried", "--priority", "high")
}

func (in installation) storeUnfinishedWork() {
	t, ctx := in.t, in.t.Context()
	in.puzzleq(archive(t, map[string]string{"match.in": ring, "match.ans": ringAnswer, "mismatch.in": noRing, "mismatch.ans": ringAnswer, "board.in": board}),
		"enqueue", "-", "--name", "waiting", "--priority", "low", "--kind", "maze")

	// A producer that dies while it reads.
	in.puzzleq(archive(t, map[string]string{"a.in": board}), "enqueue", "-", "--name", "interrupted")
	producer := in.command("enqueue", "-", "--name", "interrupted")
	test.Must(producer.StdinPipe())
	in.killAt(producer, `batch WHERE name = 'interrupted' AND lease_until > now()`)

	// The worker inside run dies while it holds a claim, and leaves the task in its own queue. The lock keeps it from
	// recording the results first.
	obstacle := test.Must(in.connect().Begin(ctx))
	test.Must(obstacle.Exec(ctx, `LOCK _puzzleq.outcome IN SHARE MODE`))
	worker := in.command("run", "-", "--name", "claimed")
	worker.Stdin = archive(t, map[string]string{"a.in": board})
	in.killAt(worker, `claim, _puzzleq.heartbeat`)
	test.Check(t, obstacle.Rollback(ctx))
}

// killAt starts a command, and kills it once the private tables have the given rows.
func (in installation) killAt(cmd *exec.Cmd, rows string) {
	conn := in.connect()
	test.Check(in.t, cmd.Start())
	test.Await(in.t, rows, func() bool { return in.has(conn, rows) })
	test.Check(in.t, cmd.Process.Kill())
	_ = cmd.Wait() // reports the kill
}

// has reports whether a query finds a row. The argument rows is the text that follows "FROM _puzzleq.".
func (in installation) has(conn *pgx.Conn, rows string) (found bool) {
	test.Check(in.t, conn.QueryRow(in.t.Context(), `SELECT EXISTS (SELECT FROM _puzzleq.`+rows+`)`).Scan(&found))
	return found
}

func writeFiles(t *testing.T, folder string, files map[string]string) {
	for name, text := range files {
		path := filepath.Join(folder, name)
		test.Check(t, os.MkdirAll(filepath.Dir(path), 0o755))
		test.Check(t, os.WriteFile(path, []byte(text), 0o644))
	}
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
