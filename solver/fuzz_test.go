package solver_test

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/puzzleq/puzzleq/solver"
)

const (
	mazeSample = "6 4\n\\//\\\\/\n\\///\\/\n//\\\\/\\\n\\/\\///\n3 3\n///\n\\//\n\\\\\\\n0 0\n"
	gameSample = "5 4\nXXXXX\nX   X\nXXX X\n XXX \n2 3 5 3\n1 3 4 4\n2 3 3 4\n0 0 0 0\n0 0\n"
)

func FuzzMaze(f *testing.F) {
	fuzzKind(f, "maze", mazeSample, "70 2\n"+strings.Repeat(`/\`, 35)+"\n\n  "+strings.Repeat(`\/`, 35)+" \n0 0\nend")
}

func FuzzGame(f *testing.F) {
	fuzzKind(f, "game", gameSample, "70 3\nx.\u00a0X\n\n"+strings.Repeat("X ", 35)+"\n1,1;4\t1\n2 2 2 2\n0 0 0 0\n1 1\n\n\n0 0")
}

func FuzzDetection(f *testing.F) { fuzzKind(f, "", mazeSample, gameSample, "0 0\n", "Maze #1:\n") }

func fuzzKind(f *testing.F, kind solver.Kind, seeds ...string) {
	for _, seed := range seeds {
		f.Add([]byte(seed))
		f.Add([]byte("A title\r" + strings.ReplaceAll(seed, "\n", "\r\n") + "\x1a"))
		f.Add([]byte("\xff\xfe" + strings.Join(strings.Split(seed, ""), "\x00") + "\x00"))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		profile := solver.Inspect(data, kind)
		// A few bytes can describe a huge board of empty lines; other tests cover those.
		if profile.Memory > 16<<20 {
			t.Skip()
		}
		result, err := solver.Solve(t.Context(), data, solver.Options{Kind: kind})
		if err != nil {
			checkRefusal(t, data, err)
			return
		}
		for _, w := range result.Warnings {
			checkNote(t, data, w.Line, w.Column, w.Message)
		}
		for _, d := range result.Deviations {
			if !printable(d.Message) || d.Line < 1 || d.Column < 1 {
				t.Errorf("the deviation %q is not fit to print", d)
			}
		}
		checkClean(t, data, result)
		if profile.Kind != result.Kind || profile.Foreign {
			t.Errorf("Inspect found %+v, Solve the kind %q", profile, result.Kind)
		}
		if len(result.Values) == 0 && len(result.Warnings) > 0 {
			t.Errorf("no answer, but the warnings %v", result.Warnings)
		}
		if difference, match := result.Check([]byte(judge(t, result))); !match {
			t.Errorf("the result differs from its own output: %s", difference)
		}
		if result.Cases > 0 {
			if _, err := solver.Explain(t.Context(), data, kind, result.Cases, 0); err != nil {
				t.Errorf("Explain: %v", err)
			}
		}
	})
}

func FuzzCheck(f *testing.F) {
	results := []*solver.Result{solve(f, mazeSample), solve(f, gameSample), solve(f, "0 0")}
	for _, r := range results {
		f.Add([]byte(judge(f, r)))
	}
	f.Fuzz(func(t *testing.T, expected []byte) {
		for _, r := range results {
			difference, match := r.Check(expected)
			if match != (difference == "") || !printable(difference) {
				t.Errorf("Check = %q, %v", difference, match)
			}
			_, judged, form := solver.Comparison{}.Judge(r, expected)
			if judged != match || (form != nil) != (match && string(expected) != judge(t, r)) {
				t.Errorf("Check = %v, but Judge = %v, %v", match, judged, form)
			}
			plain := !bytes.ContainsFunc(expected, func(r rune) bool { return r > '~' || r == 0 || r == 0x1a })
			if plain && match != slices.Equal(tokens(string(expected)), tokens(judge(t, r))) {
				t.Errorf("Check = %v, but a comparison of the tokens disagrees", match)
			}
		}
	})
}

func tokens(s string) []string { return strings.Fields(strings.ToLower(s)) }

// checkRefusal fails the test unless err points at a place in data.
func checkRefusal(t testing.TB, data []byte, err error) {
	t.Helper()
	invalid, ok := errors.AsType[*solver.Error](err)
	if !ok {
		t.Fatalf("%q: got %v, want an error with a position", data, err)
	}
	checkNote(t, data, invalid.Line, invalid.Column, invalid.Message)
}

func checkNote(t testing.TB, data []byte, line, column int, message string) {
	t.Helper()
	lines := bytes.Count(data, []byte("\n")) + bytes.Count(data, []byte("\r")) + 1
	if line < 1 || line > lines || column < 1 || column > utf8.RuneCountInString(solver.Line(data, line))+1 {
		t.Errorf("%q: %d:%d is not in the file: %s", data, line, column, message)
	}
	if message == "" || !printable(message) {
		t.Errorf("%q: the message %q is not fit to print", data, message)
	}
}

func printable(s string) bool {
	return len(s) < 1000 && utf8.ValidString(s) && !strings.ContainsFunc(s, unicode.IsControl)
}
