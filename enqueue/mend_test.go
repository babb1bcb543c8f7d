package enqueue_test

import (
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/store"
)

// rottable has small files that share a blob, and one that has its own.
var rottable = []file{
	{"a.in", ring}, {"a.ans", ringAnswer}, {"b.in", open}, {"b.ans", openAnswer},
	{"large.in", strings.Repeat("1 1\n/\n", 5000) + "0 0\n"},
}

var mended = []string{"a.in v1 match a.ans", "b.in v1 match b.ans", "large.in v1 unchecked"}

// rot damages the blobs in a column of the files.
func (s *site) rot(column string) {
	test.Must(s.conn.Exec(s.Context(), `UPDATE _puzzleq.blob SET body = overlay(body PLACING 'rot' FROM length(body) - 2)
		WHERE id IN (SELECT `+column+` FROM _puzzleq.file)`))
}

func (s *site) enqueueOnce(dir folder) {
	options := s.options(string(dir))
	options.Policy = store.Policy{MaxAttempts: 1}
	s.enqueue(options)
}

func (s *site) expectWholeBytes() {
	s.Helper()
	s.expect(`SELECT f.path FROM _puzzleq.file f JOIN _puzzleq.blob b ON b.id IN (f.blob_id, f.expected_blob)
		WHERE f.is_current AND position('rot' IN b.body) > 0 AND $1 <> ''`)
}

func TestRunningAgainMendsWhatDamageHasCost(t *testing.T) {
	for column, harmed := range map[string][]string{
		"blob_id":       {"a.in v1 failed a.ans", "b.in v1 failed b.ans", "large.in v1 failed"},
		"expected_blob": {"a.in v1 failed a.ans", "b.in v1 failed b.ans", "large.in v1 unchecked"},
	} {
		t.Run(column, func(t *testing.T) {
			s := newIdleSite(t)
			dir := folderOf(t, rottable...)
			s.enqueueOnce(dir)
			s.rot(column)
			s.work()
			s.settle()
			s.expectFiles(harmed...)
			then := s.query(`SELECT now()::text WHERE $1 <> ''`)[0]

			// With this file, the small ones no longer make the same blob.
			dir.write(file{"0.in", board})
			s.enqueueOnce(dir)
			s.settle()
			s.expectFiles(append(mended, "0.in v1 unchecked")...)
			s.expectWholeBytes()
			s.expect(`SELECT concat_ws(' ', path, 'v' || version, coalesce(verdict, state), expected_path) FROM files_as_of('`+then+`') WHERE batch = $1`, harmed...)
		})
	}
}

func TestAnotherBatchDoesNotInheritDamage(t *testing.T) {
	s := newIdleSite(t)
	dir := folderOf(t, rottable...)
	s.enqueueOnce(dir)
	s.rot("blob_id")
	s.work()
	s.settle()
	other := s.forBatch(t, "other")
	for _, s := range []*site{other, s} {
		s.enqueueOnce(dir)
		s.settle()
		s.expectFiles(mended...)
	}
	s.expectWholeBytes()
}

// A release before the sums of bodies has stored the blobs.
func TestBytesOfSolvedFilesAreMendedToo(t *testing.T) {
	s := newSite(t)
	dir := folderOf(t, rottable...)
	s.enqueueOnce(dir)
	s.settle()
	test.Must(s.conn.Exec(t.Context(), `UPDATE _puzzleq.blob SET body_sha256 = NULL`))
	s.rot("blob_id")
	dir.write(file{"b.in", open + "\n"})
	s.enqueueOnce(dir)
	s.settle()
	s.expectFiles("a.in v1 match a.ans", "b.in v2 match b.ans", "large.in v1 unchecked")
	s.expectWholeBytes()
	s.expect(`SELECT count(*)::text FROM attempts WHERE batch = $1`, "4")
}

// Earlier releases gave such a file the verdict mismatch.
func TestMismatchWithADamagedAnswerIsSolvedAgain(t *testing.T) {
	s := newSite(t)
	dir := folderOf(t, file{"a.in", ring}, file{"a.ans", openAnswer})
	s.run(dir, "1 new, 1 answers")
	test.Must(s.conn.Exec(t.Context(), `UPDATE _puzzleq.outcome SET difference = 'expected answer: the stored bytes are damaged'`))
	s.run(dir, "1 changed, 1 answers")
	s.run(dir, "1 unchanged, 1 answers")
	s.expect(`SELECT reason FROM files WHERE batch = $1 AND difference NOT LIKE '%damaged%'`, "retry")
}

func TestRunningAgainRefusesWhatAnOlderSolverPassed(t *testing.T) {
	s := newSite(t)
	dir := folderOf(t, file{"joined.in", ring + open}, file{"joined.ans", ringAnswer}, file{"signed.in", ring + "by Ann\n"},
		file{"problem.yaml", "validator_flags: case_sensitive\n"}, file{"data/marked.in", ring}, file{"data/marked.ans", "\uFEFF" + ringAnswer})
	s.run(dir, "3 new, 2 answers, 1 skipped")
	test.Must(s.conn.Exec(t.Context(), `
		WITH passed AS (
		    UPDATE _puzzleq.outcome SET warnings = CASE WHEN state = 'invalid' THEN '{ignored}'::text[] END, state = 'solved', verdict = 'match', problem_path = NULL
		    WHERE problem_path IS NOT NULL)
		UPDATE _puzzleq.pack SET solver_version = '2', solved = 3, invalid = 0, matched = 2, mismatched = 0, warned = 2`))
	s.run(dir, "2 changed, 1 unchanged, 2 answers, 1 skipped")
	s.expectFiles("joined.in v2 invalid joined.ans", "signed.in v1 unchecked", "data/marked.in v2 mismatch data/marked.ans", "problem.yaml: document")
}
