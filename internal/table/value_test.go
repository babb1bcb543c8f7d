package table

import (
	"encoding/csv"
	"encoding/json"
	"io"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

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
	text := "[" + strings.Repeat("1,", bufferSize) + "2]"
	long := Long(func(w io.Writer) { _, _ = io.WriteString(w, text) })
	for f, whole := range map[Format]Value{CSV: Text(text), JSON: OwnJSON(text)} {
		row := func(v Value) string { return render(t, f, []string{"a", "b", "c"}, []Value{Int(1), v, Int(2)}) }
		if got, want := row(long), row(whole); got != want {
			t.Errorf("%s: got %.100q, want %.100q", f, got, want)
		}
	}
}
