package table

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func long(failure error, parts ...string) Value {
	return Long(func(yield func(string, error) bool) {
		for _, part := range parts {
			if !yield(part, nil) {
				return
			}
		}
		if failure != nil {
			yield("", failure)
		}
	})
}

func awkwardText() *rapid.Generator[string] {
	return rapid.OneOf(anyText(), rapid.StringMatching(`[a,"\r\n\t \x{a0}=\\.]{0,4}`), rapid.Just(`\.`))
}

func TestCSVQuotesAsTheStandardLibraryDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := awkwardText().Draw(t, "s")
		got := render(t, CSV, []string{"a", "b"}, []Value{Text(s), Text(s)})
		if looksLikeFormula(s) {
			s = "'" + s
		}
		var want strings.Builder
		if err := csv.NewWriter(&want).WriteAll([][]string{{"a", "b"}, {s, s}}); err != nil || got != want.String() {
			t.Fatalf("got %q, want %q: %v", got, &want, err)
		}
	})
}

func TestNumbersAreThoseOfJSON(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := rapid.StringMatching(`[-+.0-2e]{0,4}`).Draw(t, "s")
		if isNumber(s) != json.Valid([]byte(s)) {
			t.Fatalf("isNumber(%q) = %v", s, isNumber(s))
		}
	})
}

func TestLongCellIsWrittenAsIfWhole(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		parts := rapid.SliceOfN(awkwardText(), 1, 3).Draw(t, "parts")
		parts[0] += "x"
		whole := strings.Join(parts, "")
		for f, value := range map[Format]Value{CSV: Text(whole), JSON: OwnJSON(whole)} {
			row := func(v Value) string { return render(t, f, []string{"a", "b", "c"}, []Value{Int(1), v, Int(2)}) }
			if got, want := row(long(nil, parts...)), row(value); got != want {
				t.Fatalf("%s: got %q, want %q", f, got, want)
			}
		}
	})
}

func TestLongCellThatFailsLeavesItsRowOpen(t *testing.T) {
	failure := errors.New("gone")
	for f, want := range map[Format]string{CSV: "a\n1\n\"[1,2", JSON: "{\"a\":1}\n{\"a\":[1,2"} {
		var out strings.Builder
		w := New(&out, f, "a")
		if err := errors.Join(w.Row(Int(1)), w.Row(long(failure, "[1", ",2"))); !errors.Is(err, failure) || !errors.Is(w.Close(), failure) {
			t.Errorf("%s: %v", f, err)
		}
		if out.String() != want {
			t.Errorf("%s: got %q, want %q", f, &out, want)
		}
	}
}
