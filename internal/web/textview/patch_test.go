package textview

import (
	"errors"
	"flag"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/puzzleq/puzzleq/internal/test"
)

func spell(sign string, s *Stretch) (text string) {
	if s == nil {
		return ""
	}
	for _, part := range s.Parts {
		if part.Changed {
			part.Text = "[" + part.Text + "]"
		}
		text += part.Text
	}
	return fmt.Sprintf("%s%d:%d %s", sign, s.Line, s.Column, text)
}

func TestPatchMarksWhatWasEdited(t *testing.T) {
	const grid = "3 2\n/\\/\n\\//\n0 0\n"
	dots := func(n int) string { return strings.Repeat(".", n) }
	for name, c := range map[string]struct {
		before, after string
		want          []string
	}{
		"a cell":              {grid, "3 2\n/\\/\n\\\\/\n0 0\n", []string{`-3:1 \[/]/ +3:1 \[\]/`}},
		"neighbouring rows":   {grid, "3 2\n\\\\\\\n\\/\\\n0 0\n", []string{`-2:1 [/]\[/] +2:1 [\]\[\]`, `-3:1 \/[/] +3:1 \/[\]`}},
		"rows that repeat":    {"XX\nX \nX \n", "X \nXX\nX \n", []string{"-1:1 X[X] +1:1 X[ ]", "-2:1 X[ ] +2:1 X[X]"}},
		"a line moved":        {"a\nb\nc\nd\n", "b\nc\nd\na\n", []string{"-1:1 a", "+4:1 a"}},
		"a line less":         {grid, "3 2\n/\\/\n\\//\n", []string{"-4:1 0 0"}},
		"a line more":         {"a 1\n", "a 2\nb\x00\n", []string{"-1:1 a [1] +1:1 a [2]", "+2:1 b␀"}},
		"a longer number":     {"Pair 1: 4 segments.", "Pair 1: 14 segments. ", []string{"-1:1 Pair 1: 4 segments. +1:1 Pair 1: [1]4 segments.[ ]"}},
		"a long line more":    {"a\n", "a\n" + dots(80) + "b\n", []string{"+2:1 " + dots(80), "+2:81 b"}},
		"a row above an edit": {"////\n", "\\\\\\\\\n//\\/\n", []string{`+1:1 \\\\`, `-1:1 //[/]/ +2:1 //[\]/`}},
		"line ends":           {grid, strings.ReplaceAll(grid, "\n", "\r\n"), nil},
		"encoding":            {grid, utf16(grid), nil},
		"far apart": {"a" + dots(200) + "é" + dots(9), "b" + dots(200) + "è" + dots(9), []string{
			"-1:1 [a]" + dots(79) + " +1:1 [b]" + dots(79),
			"-1:182 " + dots(20) + "[é]" + dots(9) + " +1:182 " + dots(20) + "[è]" + dots(9),
		}},
	} {
		var got []string
		for e := range NewPatch([]byte(c.before), []byte(c.after)).Edits {
			got = append(got, strings.TrimSpace(spell("-", e.Old)+" "+spell("+", e.New)))
		}
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

// unmarked returns what is left of a line without the characters that its stretches mark.
func unmarked(t *rapid.T, text string, stretches []*Stretch) string {
	left := []byte(text)
	for _, s := range stretches {
		at := s.Column - 1
		for _, part := range s.Parts {
			if !strings.HasPrefix(text[at:], part.Text) {
				t.Fatalf("%+v is not in %q", s, text)
			}
			if part.Changed {
				clear(left[at : at+len(part.Text)])
			}
			at += len(part.Text)
		}
		if at-s.Column >= editWidth || s.GoesOn != (at < len(text)) {
			t.Fatalf("%+v of %q ends at %d", s, text, at)
		}
	}
	return strings.ReplaceAll(string(left), "\x00", "")
}

func TestEveryDifferenceOfALineIsMarked(t *testing.T) {
	test.Check(t, errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "2000"), flag.Set("rapid.nofailfile", "true")))
	cells := func(n int) *rapid.Generator[string] { return rapid.StringOfN(rapid.RuneFrom([]rune(`/\ X`)), n, n, -1) }
	lengths := rapid.SampledFrom([]int{0, 1, 1, 2, 70, 200})
	rapid.Check(t, func(t *rapid.T) {
		var before, after string
		for range rapid.IntRange(1, 5).Draw(t, "edits") {
			kept := cells(lengths.Draw(t, "n")).Draw(t, "kept")
			before += kept + cells(lengths.Draw(t, "n")).Draw(t, "old")
			after += kept + cells(lengths.Draw(t, "n")).Draw(t, "new")
		}
		var old, fresh []*Stretch
		for e := range NewPatch([]byte(before+"\n"), []byte(after+"\n")).Edits {
			old, fresh = append(old, e.Old), append(fresh, e.New)
		}
		if a, b := unmarked(t, before, old), unmarked(t, after, fresh); a != b {
			t.Errorf("without their marks, the lines are %q and %q", a, b)
		}
	})
}
