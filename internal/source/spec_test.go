package source_test

import (
	"errors"
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/internal/source"
)

func TestValidate(t *testing.T) {
	t.Parallel()
	dir := dirOf(t, plain("1.in", ""), symlink("dangling", "gone"))
	for name, spec := range map[string]source.Spec{
		"no source":   {},
		"stdin twice": paths("-", dir, "-"),
		"list too":    {Paths: []string{"-"}, Stdin: os.Stdin, List: os.Stdin},
	} {
		if err := spec.Validate(); err == nil || errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	for _, missing := range []string{dir + "/gone\x1b", dir + "/1.in/x", ""} {
		if err := paths(missing).Validate(); !errors.Is(err, fs.ErrNotExist) || !harmless(err.Error()) {
			t.Errorf("%q: got %v", missing, err)
		}
	}
	for _, spec := range []source.Spec{paths(dir, "-", dir+"/dangling"), {List: os.Stdin}} {
		if err := spec.Validate(); err != nil {
			t.Error(err)
		}
	}
}

func TestName(t *testing.T) {
	dir := dirOf(t, plain("set/a/1.in", ""), plain("set/b\n/1.in", ""))
	t.Chdir(dir + "/set")
	for _, c := range []struct {
		name, origin string
		specs        []source.Spec
	}{
		{"set", dir + "/set", []source.Spec{paths("."), paths("../set/"), paths(dir + "/set"), paths(".", "./")}},
		{`b\x0a`, dir + `/set/b\x0a`, []source.Spec{paths("./b\n")}},
		{"set", dir + "/set", []source.Spec{paths("a", "b\n"), paths("a/1.in", "b\n"), paths("b\n/", dir+"/set/a")}},
		{"root", "/", []source.Spec{paths("/")}},
		{"stdin", "", []source.Spec{paths("-"), paths("a", "-"), paths("/dev/fd/63")}},
		{"list", "", []source.Spec{{List: strings.NewReader("")}}},
	} {
		for _, spec := range c.specs {
			if name, origin := spec.Name(); name != c.name || origin != c.origin {
				t.Errorf("%q: got %q and %q, want %q and %q", spec.Paths, name, origin, c.name, c.origin)
			}
		}
	}
}
