package table

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"flag"
	"io"
	"os"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

// TestMain makes the property tests repeat themselves unless their flags say otherwise.
func TestMain(m *testing.M) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "1000"), flag.Set("rapid.nofailfile", "true")); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func render(t rapid.TB, f Format, columns []string, rows ...[]Value) string {
	t.Helper()
	var out strings.Builder
	w := New(&out, f, columns...)
	for _, row := range rows {
		if err := w.Row(row...); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func wantLines(t *testing.T, got string, want ...string) {
	t.Helper()
	if diff := cmp.Diff(strings.Join(want, "\n")+"\n", got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestEveryValueInEveryFormat(t *testing.T) {
	columns := strings.Fields("text int number nan bool time null list json")
	row := []Value{
		Text(`a"b`), Int(-7), Number("1.50"), Number("NaN"), Bool(true),
		Time(time.Date(2026, 1, 2, 3, 4, 5, 6e8, time.UTC)), Null(), List([]string{"x", "y"}), RawJSON("[1,\n2]"),
	}
	wantLines(t, render(t, Table, columns, row),
		`text  int  number  nan  bool  time                       null  list  json`,
		`----  ---  ------  ---  ----  -------------------------  ----  ----  -------`,
		`a"b    -7    1.50  NaN  true  2026-01-02 03:04:05+00:00        x; y  [1,\n2]`)
	wantLines(t, render(t, CSV, columns, row),
		`text,int,number,nan,bool,time,null,list,json`,
		`"a""b",-7,1.50,NaN,true,2026-01-02T03:04:05.6Z,,x; y,"[1,`, `2]"`)
	wantLines(t, render(t, JSON, columns, row),
		`{"text":"a\"b","int":-7,"number":1.50,"nan":"NaN","bool":true,"time":"2026-01-02T03:04:05.6Z","null":null,"list":["x","y"],"json":[1,2]}`)
}

func TestNoRows(t *testing.T) {
	for f, want := range map[Format]string{Table: "a  b\n-  -\n", CSV: "a,b\n", JSON: ""} {
		if got := render(t, f, []string{"a", "b"}); got != want {
			t.Errorf("%s: got %q, want %q", f, got, want)
		}
	}
}

func TestTableAlignment(t *testing.T) {
	huge := strings.Repeat("x", 5000)
	wantLines(t, render(t, Table, []string{"path", "n", "note"},
		[]Value{Text("迷路.in"), Int(100), Null()},
		[]Value{Text("e\u0301\x1b"), Null(), Text("odd")},
		[]Value{Text(huge), Int(2), Text("long")},
	),
		"path       n  note",
		"-------  ---  ----",
		"迷路.in  100",
		"e\u0301\\x1b         odd",
		huge+"  2  long")
}

func TestTableKeepsItsWidthsAfterTheSample(t *testing.T) {
	rows := make([][]Value, sampleRows)
	for i := range rows {
		rows[i] = []Value{Text("a"), Text("b"), Text("c")}
	}
	rows = append(rows, []Value{Text("later"), Text("b"), Text("c")})
	lines := strings.SplitAfter(render(t, Table, []string{"a", "roomy one", "c"}, rows...), "\n")
	wantLines(t, strings.Join(lines[sampleRows+1:], ""),
		"a  b          c",
		"later  b      c")
}

func TestCSVKeepsFormulasAsText(t *testing.T) {
	for _, formula := range []string{"=1+1", "+1", "-1+2", "@SUM(A1)", "\tx", "\rx", "  =1", "＝1", "-Infinity"} {
		out := render(t, CSV, []string{formula, "list", "number"}, []Value{Text(formula), List([]string{formula}), Number(formula)})
		got, err := csv.NewReader(strings.NewReader(out)).ReadAll()
		text := "'" + formula
		if diff := cmp.Diff([][]string{{text, "list", "number"}, {text, text, text}}, got); diff != "" || err != nil {
			t.Errorf("%q: %v (-want +got):\n%s", formula, err, diff)
		}
	}
	wantLines(t, render(t, CSV, []string{"n"}, []Value{Number("-1.5e-7")}, []Value{RawJSON("-2")}), "n", "-1.5e-7", "-2")
}

func TestCSVKeepsALoneNull(t *testing.T) {
	wantLines(t, render(t, CSV, []string{"n"}, []Value{Null()}, []Value{Int(1)}), "n", `""`, "1")
}

func TestJSONKeepsRepeatedColumns(t *testing.T) {
	wantLines(t, render(t, JSON, []string{"n", "n", "n_2", "n"}, []Value{Int(1), Int(2), List(nil), Text("\xff")}),
		`{"n":1,"n_3":2,"n_2":[],"n_4":"\\xff"}`)
}

func anyText() *rapid.Generator[string] {
	return rapid.OneOf(
		rapid.String(),
		rapid.StringMatching(`[-+.0-9eE" \n\\{}\[\]]{0,6}`),
		rapid.Map(rapid.SliceOf(rapid.Byte()), func(b []byte) string { return string(b) }),
	)
}

func TestJSONIsValidForAnyText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := anyText().Draw(t, "s")
		line := render(t, JSON, []string{"text", "number", "raw", s + "?"}, []Value{Text(s), Number(s), RawJSON(s), List([]string{s})})
		var got struct{ Text string }
		if err := json.Unmarshal([]byte(line), &got); err != nil || !utf8.ValidString(line) || strings.Count(line, "\n") != 1 {
			t.Fatalf("%q is not one line of JSON: %v", line, err)
		}
		if utf8.ValidString(s) && got.Text != s {
			t.Fatalf("read back %q", got.Text)
		}
	})
}

func TestSafe(t *testing.T) {
	for text, want := range map[string]string{
		`/\ 迷路 é` + "\ufffd": `/\ 迷路 é` + "\ufffd",
		"a\n\tb\x00\x7f":     `a\n\tb\x00\x7f`,
		"\x1b[2J\u009b":      `\x1b[2J\u009b`,
		"\u202eni.a\u2028":   `\u202eni.a\u2028`,
		"\xc3(\xff":          `\xc3(\xff`,
	} {
		if got := Safe(text); got != want {
			t.Errorf("Safe(%q) = %q, want %q", text, got, want)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		safe := Safe(anyText().Draw(t, "s"))
		if !utf8.ValidString(safe) || strings.ContainsFunc(safe, isUnsafe) || Safe(safe) != safe {
			t.Fatalf("%q is not safe", safe)
		}
	})
}

// A closed pipe shows before Close only if the rows are streamed.
func TestWriteErrorStopsTheRows(t *testing.T) {
	for _, f := range []Format{Table, CSV, JSON} {
		for size, limit := range map[int]int{100: 2000, 100_000: 20} {
			reader, pipe := io.Pipe()
			reader.Close()
			w := New(pipe, f, "text")
			var err error
			for i := 0; i < limit && err == nil; i++ {
				err = w.Row(Text(strings.Repeat("x", size)))
			}
			if !errors.Is(err, io.ErrClosedPipe) || !errors.Is(w.Close(), io.ErrClosedPipe) {
				t.Errorf("%s: %d rows of %d bytes gave %v", f, limit, size, err)
			}
		}
	}
}

func TestMisuseIsAnError(t *testing.T) {
	if New(io.Discard, "xml", "a").Close() == nil {
		t.Error("an unknown format was accepted")
	}
	if New(io.Discard, Table, "a").Row(Int(1), Int(2)) == nil {
		t.Error("a row with too many values was accepted")
	}
}

func BenchmarkRow(b *testing.B) {
	for _, f := range []Format{Table, CSV, JSON} {
		b.Run(string(f), func(b *testing.B) {
			w, now := New(io.Discard, f, "batch", "path", "state", "cases", "finished_at"), time.Now()
			for b.Loop() {
				if err := w.Row(Text("archive"), Text("tests/0001.in"), Text("solved"), Int(1234), Time(now)); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
