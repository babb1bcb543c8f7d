package enqueue_test

import (
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/puzzleq/puzzleq/internal/source/cache"
	"github.com/puzzleq/puzzleq/internal/test"
)

// Files come from the cache only once they are some seconds old, so all the cases share one wait.
func TestRunFromTheCacheStoresWhatAFreshOneDoes(t *testing.T) {
	s := newIdleSite(t)
	dir := folderOf(t, append(slices.Clone(rottable), file{"z.zip", zipOf(file{"c.in", ring}, file{"c.ans", ringAnswer})})...)
	// Only the first write through a mapping is sure to change the file's times.
	answer := test.Must(os.OpenFile(dir.path("b.ans"), os.O_RDWR, 0))
	defer answer.Close()
	mapped := test.Must(unix.Mmap(int(answer.Fd()), 0, len(openAnswer), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED))
	defer func() { test.Check(t, unix.Munmap(mapped)) }()
	copy(mapped, openAnswer)
	time.Sleep(cache.MinAge)
	zipped := "z.zip/c.in v1 match z.zip/c.ans"

	s.enqueueOnce(dir)
	s.rot("blob_id")
	s.rot("expected_blob")
	s.work()
	s.settle()
	s.enqueueOnce(dir)
	s.settle()
	s.expectFiles(append(mended, zipped)...)
	s.expectWholeBytes()

	// The new version needs the bytes of an input that is not read.
	was := test.Must(os.Stat(dir.path("a.ans"))).ModTime()
	dir.write(file{"a.ans", strings.Replace(ringAnswer, "4", "8", 1)})
	test.Check(t, os.Chtimes(dir.path("a.ans"), was, was))
	s.enqueueOnce(dir)
	s.settle()
	s.expectFiles("a.in v2 mismatch a.ans", mended[1], mended[2], zipped)

	copy(mapped, "Wrong")
	options := s.options(string(dir))
	options.Reread = true
	s.enqueue(options)
	s.settle()
	s.expectFiles("a.in v2 mismatch a.ans", "b.in v2 mismatch b.ans", mended[2], zipped)
}
