package enqueue_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/enqueue"
)

func TestClutterIsSkippedUnlessNamed(t *testing.T) {
	want := []string{
		"1.in~: backup copy", "1.in.bak: backup copy", "1.in:Zone.Identifier: Windows metadata", "Makefile.in: program code",
		"1.in.statement: attachment of an ICPC test", "x.zip.part: unfinished download",
		"p/data/bad/1.in: in a data/bad folder", "p/data/invalid_input/1.in: in an invalid_* folder",
	}
	var files []file
	for _, line := range want {
		files = append(files, file{line[:strings.LastIndex(line, ": ")], ring})
	}
	s := newSite(t)
	s.inEveryForm(enqueue.Options{}, append(files, file{"1.in", ring}, file{"p/data/secret/invalid_moves/1.in", ring}, file{"p/data/secret/bad/1.in", ring}),
		"3 new, 8 skipped", append(want, "1.in v1 unchecked", "p/data/secret/invalid_moves/1.in v1 unchecked", "p/data/secret/bad/1.in v1 unchecked")...)

	dir := folderOf(t, files...)
	var named []string
	for _, f := range files {
		named = append(named, dir.path(f.name))
	}
	s.same("summary", fmt.Sprint(len(files), " new"), brief(s.enqueue(s.options(named...))))
}
