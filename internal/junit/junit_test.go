package junit

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	reader "github.com/joshdk/go-junit"
	"pgregory.net/rapid"

	"github.com/puzzleq/puzzleq/internal/test"
)

// readBack parses a report of the cases with a third-party JUnit reader, and returns a line for each case, by suite.
func readBack(t rapid.TB, cases []Case) map[string][]string {
	report := Report{}
	for _, c := range cases {
		report.Add(c)
	}
	var text bytes.Buffer
	test.MustDo(report.Write(&text, "<all> & \x00"))
	suites, err := reader.Ingest(text.Bytes())
	if err != nil {
		t.Fatalf("%v in:\n%s", err, &text)
	}
	lines := map[string][]string{}
	for _, s := range suites {
		stated := fmt.Sprintf("%s %s %s %s", s.Properties["tests"], s.Properties["failures"], s.Properties["errors"], s.Properties["skipped"])
		if counted := fmt.Sprint(s.Totals.Tests, s.Totals.Failed, s.Totals.Error, s.Totals.Skipped); stated != counted || lines[s.Name] != nil {
			t.Fatalf("suite %q states %s and has %s, or comes twice", s.Name, stated, counted)
		}
		for _, c := range s.Tests {
			lines[s.Name] = append(lines[s.Name], fmt.Sprintf("%q %s %q", c.Name, c.Status, c.Message))
		}
	}
	return lines
}

func TestAnyTextGivesAReportThatOthersRead(t *testing.T) {
	test.Check(t, errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.nofailfile", "true")))
	statuses := map[Outcome]string{"": "passed", Failure: "failed", Error: "error", Skipped: "skipped"}
	pieces := map[string]string{"\x00": "\ufffd", "\x1b": "\ufffd", "\xff": "\ufffd", "\uffff": "\ufffd"}
	for _, kept := range []string{"a", "<", ">", "&", `"`, "'", "]]>", "&amp;", "%s", "\n", "\r", "\t", "é", "迷", "😀"} {
		pieces[kept] = kept
	}
	rapid.Check(t, func(t *rapid.T) {
		draw := func(label string) (text, read string) {
			for _, piece := range rapid.SliceOfN(rapid.SampledFrom(slices.Sorted(maps.Keys(pieces))), 0, 5).Draw(t, label) {
				text, read = text+piece, read+pieces[piece]
			}
			return text, read
		}
		var cases []Case
		want := map[string][]string{}
		for range rapid.IntRange(0, 12).Draw(t, "cases") {
			suite := rapid.SampledFrom([]string{"a", "a/b", `"<&>"`}).Draw(t, "suite")
			outcome := rapid.SampledFrom([]Outcome{"", Failure, Error, Skipped}).Draw(t, "outcome")
			name, readName := draw("name")
			message, readMessage := draw("message")
			c := Case{Suite: suite, Name: name, File: name}
			if outcome == "" {
				readMessage = ""
			} else {
				c.Problem = outcome.Of(name, message)
				c.Problem.Detail = message
			}
			cases = append(cases, c)
			want[suite] = append(want[suite], fmt.Sprintf("%q %s %q", readName, statuses[outcome], readMessage))
		}
		if diff := cmp.Diff(want, readBack(t, cases)); diff != "" {
			t.Fatalf("(-want +got):\n%s", diff)
		}
	})
}
