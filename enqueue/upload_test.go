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
