package enqueue_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/enqueue"
	"github.com/puzzleq/puzzleq/internal/source"
	"github.com/puzzleq/puzzleq/internal/test"
)

// form is an upload. Seek starts it again, after a dry run.
type form struct {
	io.Reader
	several bool
	files   []file
	next    int
}

func (f *form) Describe() source.UploadInfo {
	return source.UploadInfo{First: f.files[0].name, Several: f.several}
}

func (f *form) Next() (string, error) {
	if f.next == len(f.files) {
		return "", io.EOF
	}
	current := f.files[f.next]
	f.next, f.Reader = f.next+1, strings.NewReader(current.body)
	return current.name, nil
}

func (f *form) Seek(int64, int) (int64, error) {
	f.next = 0
	return 0, nil
}

func (s *site) upload(several bool, files ...file) enqueue.Summary {
	s.Helper()
	options := s.options("-")
	options.Stdin, options.Sync = &form{several: several, files: files}, true
	return s.enqueue(options)
}

func TestUploadOfPlainFilesNeedsNoNotice(t *testing.T) {
	site := newSite(t)
	for _, several := range []bool{false, true} {
		s := site.forBatch(t, fmt.Sprint(several))
		s.same("answer first", "1 new, 1 answers", brief(s.upload(several, file{"1.ans", ringAnswer}, file{"1.in", ring})))
		s.settle()
		s.expectFiles("1.in v1 match 1.ans")
		// Alone, the first would be an input, and would keep Sync from removing anything.
		s.same("answer by content", "1 new, 1 answers, 1 removed", brief(s.upload(several, file{"2.txt", ringAnswer}, file{"2.in", ring})))
		s.same("garbage first", "2 new, 1 removed, 1 others", brief(s.upload(several, file{"3.in", garbage}, file{"4.in", ring})))
		s.same("garbage alone", "1 unchanged, 1 left, 1 others", brief(s.upload(false, file{"3.in", garbage})))
	}
}

func TestSyncSparesWhatAnUploadMayHold(t *testing.T) {
	s := newIdleSite(t)
	a, b := file{"a.zip", zipOf(file{"1.in", ring})}, file{"b.zip", zipOf(file{"2.in", open})}
	s.upload(true, a, b)
	s.same("an empty archive", "1 unchanged, 1 left", brief(s.upload(true, a, file{"b.zip", zipOf()})))
	s.same("an archive left out", "1 unchanged, 1 removed", brief(s.upload(true, a)))

	s.batch = "once alone"
	s.upload(false, a)
	s.same("a damaged archive", "1 new, 1 unreadable, 1 left", brief(s.upload(true, b, file{"a.zip", a.body[:60]})))
}

// add uploads without Sync, and waits.
func (s *site) add(files ...file) string {
	s.Helper()
	options := s.options("-")
	options.Stdin = &form{several: len(files) > 1, files: files}
	defer s.settle()
	return brief(s.enqueue(options))
}

func TestLooseFilesOnlyAdd(t *testing.T) {
	s := newSite(t)
	s.runTar(file{"maze/1.in", ring}, file{"maze/1.ans", openAnswer}, file{"maze/2.in", ring}, file{"game/2.in", board},
		file{"cms/input/input3.txt", ring}, file{"cms/output/output3.txt", openAnswer}, file{"4.dat", ring}, file{"4.res", openAnswer},
		file{"p/problem.yaml", "validator_flags: case_sensitive\n"}, file{"p/data/5.in", ring}, file{"p/data/5.ans", ringAnswer})
	s.same("a new input", "1 new, 6 left", s.add(file{"6.in", ring}))
	s.same("an edited input", "1 changed, 6 left", s.add(file{"4.dat", open}))
	s.same("answers for other folders", "2 changed, 2 answers, 5 left", s.add(file{"1.ans", ringAnswer}, file{"output3.txt", ringAnswer}))
	s.same("the same again", "1 unchanged, 1 answers, 6 left", s.add(file{"1.ans", ringAnswer}))
	s.same("a first answer", "1 changed, 1 answers, 6 left", s.add(file{"6.out", openAnswer}))
	s.same("an answer in a package", "1 changed, 1 answers, 6 left", s.add(file{"5.ans", strings.ToUpper(ringAnswer)}))
	s.same("a weaker name", "1 skipped, 7 left", s.add(file{"1.out", openAnswer}))
	s.same("no input", "1 skipped, 7 left, 1 unpaired", s.add(file{"7.ans", ringAnswer}))
	s.same("two inputs", "1 skipped, 7 left, 1 unpaired", s.add(file{"2.ans", ringAnswer}))
	s.expect(`SELECT advice FROM skipped WHERE batch = $1 AND path = '2.ans'`, "it fits both game/2.in and maze/2.in; upload it with its folders in its name, such as game/2.ans")
	s.same("its whole path", "1 changed, 1 answers, 6 left", s.add(file{"maze/2.ans", ringAnswer}))
	s.expectFiles("maze/1.in v2 match maze/1.ans", "maze/2.in v2 match maze/2.ans", "game/2.in v1 unchecked",
		"cms/input/input3.txt v2 match cms/output/output3.txt", "4.dat v2 match 4.res", "p/data/5.in v2 mismatch p/data/5.ans", "6.in v2 mismatch 6.out",
		"maze/1.out: its input has a better-named answer", "7.ans: answer without an input", "p/problem.yaml: document")
	s.expect(`SELECT path FROM files WHERE batch = $1 AND missing`)
}

func TestLooseAnswerFollowsTheRuleOfItsBatch(t *testing.T) {
	s := newSite(t)
	options := s.options(string(folderOf(t, file{"q/7.dat", ring}, file{"q/8.dat", ring}, file{"key/r8.txt", ringAnswer})))
	options.Answers = []string{"q/*.dat=key/r*.txt"}
	s.enqueue(options)
	s.add(file{"r7.txt", openAnswer})
	s.expectFiles("q/7.dat v2 mismatch key/r7.txt", "q/8.dat v1 match key/r8.txt")
}

func TestUploadedArchiveKeepsItsPaths(t *testing.T) {
	s := newSite(t)
	a, b := file{"a.zip", zipOf(file{"1.in", ring})}, file{"b.zip", zipOf(file{"2.in", open})}
	s.add(a)
	s.add(b, a)
	s.expectPaths("1.in b.zip/2.in")
	s.add(b)
	s.expectPaths("1.in b.zip/2.in")

	s.batch = "the reverse"
	s.add(a, b)
	s.add(file{"a.zip", zipOf(file{"3.in", ring})})
	s.expectPaths("a.zip/1.in? a.zip/3.in b.zip/2.in")
}

func TestUploadGetsABatchOfItsOwn(t *testing.T) {
	s := newIdleSite(t)
	s.batch = ""
	contest := file{"contest.zip", zipOf(file{"1.in", ring})}
	s.same("from disk", "contest.zip", s.enqueue(s.options(folderOf(t, contest).path(contest.name))).Batch)
	s.same("uploaded", "contest.zip-2", s.upload(false, contest).Batch)
	s.same("another of that name", "contest.zip-3", s.upload(false, contest).Batch)
}

func TestWorkersFindFilesWithoutRedisURL(t *testing.T) {
	s := newSite(t)
	s.enqueue(enqueue.Options{Paths: []string{string(folderOf(t, file{"1.in", ring}))}, Name: s.batch})
	s.settle()
	var again enqueue.RetryOptions
	again.All = true
	s.same("retried", int64(1), test.Must(enqueue.Retry(t.Context(), s.db, s.batch, again)))
	s.settle()
	s.expectFiles("1.in v2 unchecked")
}
