package source_test

import (
	"bytes"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/puzzleq/puzzleq/internal/test"
)

func TestReadingAheadOpensNoSkippedFile(t *testing.T) {
	t.Parallel()
	dir := dirOf(t, append(manyFiles(), plain("100.unread.md", "x"), plain("200.unread.in", "x"))...)
	events := test.Must(unix.InotifyInit1(unix.IN_CLOEXEC | unix.IN_NONBLOCK))
	defer unix.Close(events)
	test.Must(unix.InotifyAddWatch(events, dir, unix.IN_OPEN))
	spec := paths(dir)
	spec.Rules = excluding("*.unread.in")
	walk(t, spec)
	opened := make([]byte, 1<<20)
	opened = opened[:test.Must(unix.Read(events, opened))]
	if !bytes.Contains(opened, []byte("699.in")) || bytes.Contains(opened, []byte("unread")) {
		t.Error("the walk opened other files than it read")
	}
}
