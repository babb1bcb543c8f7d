package cli_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/internal/test"
)

const (
	loop, slash = "2 2\n/\\\n\\/\n", "1 1\n/\n"
	noPairs     = "1 1\nX\n0 0 0 0\n"
	// manyRows are more answers than a cell gathers in memory.
	manyRows = 4000
)

func boardWith(pairs int) string {
	return "3 1\nX X\n" + strings.Repeat("1 1 3 1\n", pairs) + "0 0 0 0\n"
}

// writeLarge pads the cases to the size from which a listing reads a result by itself.
func writeLarge(t *testing.T, dir, name, cases string) string {
	path := filepath.Join(dir, name)
	test.Check(t, os.WriteFile(path, []byte(cases+"0 0\n"+strings.Repeat("\n", 2<<20)), 0o644))
	return path
}

func TestLargeFilesAreListedAsSolvePrintsThem(t *testing.T) {
	t.Parallel()
	for name, cases := range map[string]string{
		"no cases":   "",
		"no rows":    noPairs + noPairs,
		"many mazes": strings.Repeat(slash, manyRows) + loop,
		"many pairs": noPairs + boardWith(manyRows) + noPairs,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			in, dir := newInstallation(t), t.TempDir()
			path := writeLarge(t, dir, "x.in", cases)
			in.output(t, "run", dir, "--name", "b")
			solved := func(format string) string {
				return strings.ReplaceAll(in.output(t, "solve", path, "--format", format), path, "x.in")
			}
			same := func(what, got, want string) {
				t.Helper()
				if got != want {
					t.Errorf("%s: got %.300q, want %.300q", what, got, want)
				}
			}

			judge := solved("judge")
			same("results as judge", in.output(t, "results", "--format", "judge"), judge)
			same("show as judge", in.output(t, "show", "b", "x.in", "--format", "judge"), judge)
			in.output(t, "results", "b", "--out", dir)
			same("--out", string(test.Must(os.ReadFile(filepath.Join(dir, "x.ans")))), judge)

			if shown := in.output(t, "show", "b", "x.in"); name == "many mazes" {
				contains(t, shown, "... and 3,801 more answers")
			}

			type row struct{ Answers json.RawMessage }
			var want row
			test.Check(t, json.Unmarshal([]byte(solved("json")), &want))
			for _, args := range [][]string{{"results"}, {"show", "b", "x.in"}} {
				var got row
				test.Check(t, json.Unmarshal([]byte(in.output(t, append(args, "--format", "json")...)), &got))
				same(args[0]+" as JSON", string(got.Answers), string(want.Answers))
			}

			for _, format := range []string{"csv", "table"} {
				afterState := func(text string) string {
					_, rest, _ := strings.Cut(text, "solved")
					return strings.Join(strings.Fields(strings.Replace(rest, "unchecked", "", 1)), " ")
				}
				same("results as "+format, afterState(in.output(t, "results", "b", "--format", format)), afterState(solved(format)))
			}
		})
	}
}
