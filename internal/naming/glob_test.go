package naming

import "testing"

func TestExclude(t *testing.T) {
	t.Parallel()
	rules := NewRules(nil, []string{"old/", "BIG.in", "./b/c", "*.{rar,7z}"})
	for name, want := range map[string]bool{
		"a/OLD/1.in": true, "a/big.in.gz": true, "b/c/d/1.in": true, "bad.rar": true, "x/b/c/1.in": false, "older.in": false,
	} {
		if got := rules.Excluded(name); got != want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestInclude(t *testing.T) {
	t.Parallel()
	rules := NewRules([]string{"*.in", "Maze/**"}, nil)
	for name, want := range map[string]bool{"a.zip/1.IN": true, "maze/x/1.txt": true, "a.zip/1.ans": false, "1.in/2.txt": false} {
		if got := rules.included(name); got != want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestBadGlobs(t *testing.T) {
	t.Parallel()
	for _, glob := range []string{"", "[a", "{a"} {
		if CheckGlobs([]string{"*.in", glob}) == nil {
			t.Errorf("%q passed", glob)
		}
	}
}
