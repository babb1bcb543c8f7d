package cli_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/internal/test"
)

const (
	ring        = "2 2\n/\\\n\\/\n0 0\n"
	ringAnswer  = "Maze #1:\n1 Cycles; the longest has length 4.\n\n"
	wrongAnswer = "Maze #1:\nThere are no cycles.\n\n"
)

// writeFiles takes contents by their paths under dir.
func writeFiles(t *testing.T, dir string, files map[string]string) string {
	for name, content := range files {
		test.Check(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		test.Check(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644))
	}
	return dir
}

// waiting starts a run on a new batch that is paused, and returns once that has stored its files.
func (in installation) waiting(t *testing.T, batch string, args ...string) *process {
	in.output(t, "enqueue", writeFiles(t, t.TempDir(), map[string]string{"other.in": ring}), "--name", batch)
	in.output(t, "pause", batch)
	p := in.command(t, nil, append(args, "--name", batch)...).start()
	in.await(t, "true", "sql", "select count(unchanged) = 2 from runs where batch = '"+batch+"'")
	return p
}

func TestOvertakenRunReportsTheBatchAsItLeftIt(t *testing.T) {
	t.Parallel()
	in := newInstallation(t)
	wrong := map[string]string{"1.in": ring, "1.ans": wrongAnswer}
	for name, c := range map[string]struct {
		flags, laterFlags string
		later             map[string]string
		want              string
	}{
		"replaced": {"--scope run", "--scope run", map[string]string{"1.in": ring, "1.ans": ringAnswer}, "1.in: maze 1: expected no cycles"},
		"missing":  {"--format junit", "", map[string]string{"2.in": ring}, `<failure type="mismatch"`},
		"removed":  {"--format json", "--sync", map[string]string{"2.in": ring}, `"mismatched":1`},
	} {
		first := in.waiting(t, name, append([]string{"run", writeFiles(t, t.TempDir(), wrong)}, strings.Fields(c.flags)...)...)
		later := append([]string{"run", writeFiles(t, t.TempDir(), c.later), "--name", name}, strings.Fields(c.laterFlags)...)
		second := in.command(t, nil, later...).start()
		in.await(t, "true", "sql", "select count(unchanged) = 3 from runs where batch = '"+name+"'")
		in.output(t, "resume", name)
		contains(t, first.exits(1), c.want)
		second.exits(0)
	}

	// Nor does it answer for what the later one has added.
	first := in.waiting(t, "spoilt", "run", writeFiles(t, t.TempDir(), map[string]string{"1.in": ring, "1.ans": ringAnswer}))
	in.command(t, nil, "enqueue", writeFiles(t, t.TempDir(), map[string]string{"1.in": "garbage", "2.ans": ringAnswer}), "--name", "spoilt").start().exits(1)
	in.output(t, "resume", "spoilt")
	contains(t, first.exits(0), "1 match, 0 mismatches")
}

func TestBatchThatIsPrunedUnderAWaitingRun(t *testing.T) {
	t.Parallel()
	in := newInstallation(t)
	run := in.waiting(t, "b", "run", writeFiles(t, t.TempDir(), map[string]string{"1.in": ring}))
	in.await(t, `"state":"unfinished"`, "status", "b", "--format", "json")
	in.output(t, "prune", "--batch", "b", "--yes")
	run.exits(3)
	contains(t, run.stderr.String(), `batch "b" was pruned while`)
}

func TestClosedPipeHidesNoFailure(t *testing.T) {
	t.Parallel()
	in := newInstallation(t)
	files, solve := map[string]string{"z.in": "2 2\n/\n"}, []string{"solve"}
	for i := range 400 {
		files[fmt.Sprintf("%0200d.in", i)] = ring
	}
	dir := writeFiles(t, t.TempDir(), files)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		solve = append(solve, filepath.Join(dir, name))
	}
	reader, writer, err := os.Pipe()
	test.Check(t, err)
	defer writer.Close()
	test.Check(t, reader.Close())
	for _, args := range [][]string{
		{"run", dir, "--name", "b"}, solve, append(solve, "--format", "json"), {"export", "b", "-"},
		{"results", "b", "--strict"}, {"results", "b", "--strict", "--format", "json"}, {"results", "b", "--strict", "--format", "judge"},
	} {
		p := in.command(t, nil, args...)
		p.Stdout = writer
		p.start().exits(1)
	}
}

func TestNoRoomForAPipedZipIsNotTheZipsFault(t *testing.T) {
	t.Parallel()
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	test.Must(test.Must(w.CreateHeader(&zip.FileHeader{Name: "large.pdf"})).Write(make([]byte, 5<<20)))
	test.Check(t, w.Close())
	p := append(newInstallation(t), "TMPDIR="+filepath.Join(t.TempDir(), "absent")).command(t, &archive, "run", "-")
	p.start().exits(3)
	contains(t, p.stderr.String(), "stdin needs a temporary file", "TMPDIR")
}

func TestExportKeepsTheBytesOfAName(t *testing.T) {
	t.Parallel()
	const stem = "\xc3\xd4\xb9\xac/\x95\\"
	in := newInstallation(t)
	dir := writeFiles(t, t.TempDir(), map[string]string{stem + ".in": ring, stem + ".ans": wrongAnswer})
	in.command(t, nil, "run", dir, "--name", "b").start().exits(1)
	for _, name := range []string{"b.zip", "b.tar"} {
		archive := filepath.Join(t.TempDir(), name)
		in.output(t, "export", "b", archive)
		contains(t, in.output(t, "run", archive, "--name", "b", "--dry-run"), "0 new, 1 changed")
	}
	in.output(t, "export", "b", dir, "--force")
	if got := string(test.Must(os.ReadFile(filepath.Join(dir, stem+".ans")))); got != ringAnswer {
		t.Errorf("the answer is %q", got)
	}
}
