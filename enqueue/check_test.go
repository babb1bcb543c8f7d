package enqueue_test

import (
	"encoding/json"
	"io"
	"strings"

	"github.com/puzzleq/puzzleq/enqueue"
	"github.com/puzzleq/puzzleq/internal/cli"
	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/store"
)

// A checkedFile is a row of check.
type checkedFile struct {
	Path, State, Verdict, Error, Difference string
	ExpectedPath                            string `json:"expected_path"`
	OtherProblem                            bool   `json:"other_problem"`
	Warnings, Deviations                    []string
}

// checkAgrees holds the command check to the verdicts and the exit status of a batch that only these options have fed.
func (s *site) checkAgrees(options enqueue.Options) {
	s.Helper()
	args := append([]string{"check", "--format", "json", "--kind", string(options.Kind)}, options.Paths...)
	for flag, values := range map[string][]string{"--answers": options.Answers, "--include": options.Include, "--exclude": options.Exclude} {
		for _, value := range values {
			args = append(args, flag, value)
		}
	}
	if options.SkipOthers {
		args = append(args, "--skip-others")
	}
	if stdin, ok := options.Stdin.(io.Seeker); ok {
		test.Must(stdin.Seek(0, io.SeekStart))
	}
	var rows strings.Builder
	status := cli.Main(s.Context(), args, options.Stdin, &rows, io.Discard)

	var got, want []checkedFile
	for row := range strings.Lines(rows.String()) {
		var f checkedFile
		test.Check(s, json.Unmarshal([]byte(row), &f))
		f.Warnings, f.Deviations = append([]string(nil), f.Warnings...), append([]string(nil), f.Deviations...)
		got = append(got, f)
	}
	for f, err := range s.db.Files(s.Context(), store.Filter{Batch: s.batch}) {
		test.Check(s, err)
		want = append(want, checkedFile{f.Path, string(f.State), string(f.Verdict), f.Error, f.Difference, f.ExpectedPath, f.OtherProblem, f.Warnings, f.Deviations})
	}
	s.same("check against the run", want, got)
	b, wantedStatus := test.Must(s.db.Batch(s.Context(), s.batch)), 0
	if b.Files == 0 || b.Invalid+b.Mismatched+b.Unreadable+b.Unpaired > 0 {
		wantedStatus = 1
	}
	s.same("the exit status of check", wantedStatus, status)
}
