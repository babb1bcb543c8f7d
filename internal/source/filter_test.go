package source_test

import (
	"path/filepath"
	"testing"

	"github.com/puzzleq/puzzleq/internal/source"
)

func TestSkipsByName(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]string{
		"input.cpp": source.SkipCode, "sol/Main.JAVA": source.SkipCode, "lib.jar": source.SkipCode, "gen.py.gz": source.SkipCode,
		"Makefile": source.SkipCode, "task.pdf": source.SkipDocument, "marks.xlsx": source.SkipDocument, "README": source.SkipDocument,
		".DS_Store": source.SkipHidden, "._1.in": source.SkipHidden, ".git/a/1.in": source.SkipHidden,
		"__MACOSX/a/._1.in": source.SkipMacOS, "data/invalid_input/1.in": source.SkipInvalidTests,
		"notes.txt": "", "invalid_1.in": "", "v1.c/1.in": "",
	} {
		f := plain(name, "text")
		for _, spec := range []source.Spec{paths(dirOf(t, f)), onStdin(tarOf(f))} {
			if got := walk(t, spec); len(got) != 1 || got[0].Skip != want || got[0].Path != name || got[0].Direct {
				t.Errorf("%s: got %+v, want the reason %q", name, got, want)
			}
		}
	}
}

func TestOnlyExcludeSkipsADirectFile(t *testing.T) {
	t.Parallel()
	for _, spec := range []source.Spec{onDisk(t, ".a.cpp", "text"), onDisk(t, "a.md.gz", gzipOf("text")), onStdin(gzipOf("text"))} {
		if got := walk(t, spec)[0]; !got.Direct || string(got.Data) != "text" {
			t.Errorf("got %+v", got)
		}
		spec.Exclude = []string{"*"}
		if got := walk(t, spec)[0]; got.Skip != source.SkipExcluded {
			t.Errorf("got %+v", got)
		}
	}
}

func TestASourceMayBeHidden(t *testing.T) {
	t.Parallel()
	dir := dirOf(t, plain(".a/1.in", "x"), plain("invalid_b/1.in", "y"))
	expect(t, paths(filepath.Join(dir, ".a"), filepath.Join(dir, "invalid_b")), ".a/1.in = x", "invalid_b/1.in = y")
}

func TestExclude(t *testing.T) {
	t.Parallel()
	spec := onStdin(tarOf(
		plain("a/OLD/1.in", ""), plain("a/big.in.gz", ""), plain("b/c/d/1.in", ""), plain("x/b/c/1.in", ""),
		plain("bad.rar", "Rar!\x1a\x07"), plain("older.in", ""),
	))
	spec.Exclude = []string{"old/", "BIG.in", "./b/c", "*.{rar,7z}"}
	expect(t, spec, "a/OLD/1.in - excluded", "a/big.in.gz - excluded", "b/c/d/1.in - excluded", "x/b/c/1.in = ", "bad.rar - excluded", "older.in = ")
}

func TestIncludeOnlyMarks(t *testing.T) {
	t.Parallel()
	spec := onStdin(tarOf(plain("a.zip", zipOf(plain("1.IN", "x"), plain("1.ans", "x"))), plain("maze/x/1.txt", "x"), plain("1.in/2.txt", "x")))
	spec.Include = []string{"*.in", "Maze/**"}
	got := walk(t, spec)
	for i, want := range []bool{false, true, false, true} {
		if got[i].NotIncluded != want || string(got[i].Data) != "x" {
			t.Errorf("got %+v", got[i])
		}
	}
}
