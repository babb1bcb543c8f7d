package naming

import "testing"

func TestClutter(t *testing.T) {
	t.Parallel()
	for want, names := range map[string][]string{
		skipCode:         {"input.cpp", "output.cpp", "sol/Main.JAVA", "lib.jar", "gen.py.gz", "Makefile"},
		skipDocument:     {"task.pdf", "marks.xlsx", "README"},
		skipHidden:       {".DS_Store", "._1.in", ".git/a/1.in", ".git/"},
		skipMacOS:        {"__MACOSX/a/._1.in"},
		skipInvalidTests: {"data/invalid_input/1.in"},
		"":               {"notes.txt", "invalid_1.in", "v1.c/1.in", "v1.c/", "../1.in"},
	} {
		for _, name := range names {
			if got := (Rules{}).Clutter(name); got != want {
				t.Errorf("%s: got %q, want %q", name, got, want)
			}
		}
	}
}
