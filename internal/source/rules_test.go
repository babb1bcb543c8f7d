package source_test

import (
	"path/filepath"
	"testing"

	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/internal/source"
)

func excluding(globs ...string) naming.Rules { return naming.NewRules(nil, globs) }

func TestClutterIsSkippedOnDiskAndInArchives(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]string{
		"sol/Main.JAVA": "program code", ".git/a/1.in": "hidden file", "__MACOSX/a/._1.in": "macOS metadata",
		"data/invalid_input/1.in": "in an invalid_* folder", "invalid_1.in": "", "v1.c/1.in": "",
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
		spec.Rules = excluding("*")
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

func TestAnExcludedArchiveIsNotOpened(t *testing.T) {
	t.Parallel()
	spec := onStdin(tarOf(plain("old/1.in", ""), plain("bad.rar", "Rar!\x1a\x07"), plain("older.in", "")))
	spec.Rules = excluding("old", "*.rar")
	expect(t, spec, "old/1.in - excluded", "bad.rar - excluded", "older.in = ")
}
