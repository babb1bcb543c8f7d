package compat_test

import (
	"flag"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/internal/test"
)

var update = flag.Bool("update", false, "add what is new to "+surfaceFile)

const (
	surfaceFile = "testdata/surface.txt"
	// unknownType is recorded for a JSON field that was null. It agrees with every type.
	unknownType = "?"
)

// A surface maps each thing that programs rely on to its type.
type surface map[string]string

func TestSurfaceOnlyGrows(t *testing.T) {
	slow(t)
	now := surface{}
	now.addAPI(t)
	in := restored(t, "testdata/release-1.sql")
	now.addCommand(in)
	now.addViews(in)
	now.addJSON(in)
	now.addRoutes(restored(t, "testdata/release-2.sql").withOwnRedis())

	recorded := readSurface(t)
	for _, complaint := range recorded.brokenBy(now) {
		t.Error(complaint)
	}
	for _, name := range slices.Sorted(maps.Keys(now)) {
		if _, known := recorded[name]; !known && !*update {
			t.Errorf("%s is new; if users need it for good, record it with -update", name)
		} else if !known || recorded[name] == unknownType {
			recorded[name] = now[name]
		}
	}
	if *update {
		recorded.write(t)
	}
}

func (s surface) brokenBy(now surface) (complaints []string) {
	for _, name := range slices.Sorted(maps.Keys(s)) {
		switch kind, found := now[name]; {
		case !found:
			complaints = append(complaints, name+" is gone")
		case kind != s[name] && kind != unknownType && s[name] != unknownType:
			complaints = append(complaints, name+" was "+s[name]+" and is now "+kind)
		}
	}
	return complaints
}

func TestBreaksAreNoticed(t *testing.T) {
	was := surface{"gone": "int", "changed": "int", "kept": "int", "null now": "number"}
	got := was.brokenBy(surface{"changed": "int64", "kept": "int", "null now": unknownType, "added": "int"})
	if want := []string{"changed was int and is now int64", "gone is gone"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func readSurface(t *testing.T) surface {
	text, err := os.ReadFile(surfaceFile)
	test.Check(t, err)
	s := surface{}
	for line := range strings.Lines(string(text)) {
		name, kind, _ := strings.Cut(strings.TrimSuffix(line, "\n"), ": ")
		s[name] = kind
	}
	return s
}

func (s surface) write(t *testing.T) {
	var text strings.Builder
	for _, name := range slices.Sorted(maps.Keys(s)) {
		text.WriteString(name + ": " + s[name] + "\n")
	}
	test.Check(t, os.WriteFile(surfaceFile, []byte(text.String()), 0o644))
}
