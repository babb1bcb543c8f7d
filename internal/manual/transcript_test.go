package manual

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/puzzleq/puzzleq/internal/testenv"
)

// before has what a page assumes to have happened, where that is not one run of the sample tests.
var before = map[string]string{
	"README.md":   ``,
	"tutorial.md": ``,
	"running.md":  ``,
	"history.md":  `puzzleq run tests; puzzleq export tests tests --force; puzzleq run tests`,
}

// varying matches what differs between two runs: times, durations and the slowest file.
var varying = regexp.MustCompile(`\d{4}-\d\d-\d\d [\d:+]+|\b\d+\.\d{2,3}\b|Slowest .*`)

// delays matches the warnings that a command gives when a busy machine keeps it waiting.
var delays = regexp.MustCompile(`(?m)^(puzzleq: |time=\S+ level=WARN ).*\n`)

// TestTranscripts types each command that follows "$ " in a block of the language console, and compares what it prints.
func TestTranscripts(t *testing.T) {
	t.Parallel()
	for _, page := range pages(t) {
		transcripts := regexp.MustCompile("(?ms)^```console\n\\$ (.*?)^```").FindAllStringSubmatch(read(t, page), -1)
		if name := filepath.Base(page); len(transcripts) > 0 {
			t.Run(name, func(t *testing.T) {
				u, home := readerOf(t, name)
				status := "0"
				for _, transcript := range transcripts {
					for _, step := range regexp.MustCompile(`(?m)^\$ `).Split(transcript[1], -1) {
						command, want, _ := strings.Cut(step, "\n")
						// The first command in brackets gives $? the status of the step before.
						got := u.run(0, `set +e; exec 2>&1; (exit $1); `+command+`; echo "$?"`, status).stdout
						got, status = got[:len(got)-2], got[len(got)-2:len(got)-1]
						if status != "0" && status != "1" {
							t.Fatalf("%s: exit status %s\n%s", command, status, got)
						}
						got = delays.ReplaceAllString(strings.ReplaceAll(got, home, "/home/user/.local/share/puzzleq"), "")
						if diff := cmp.Diff(varying.ReplaceAllString(want, "#"), varying.ReplaceAllString(got, "#")); diff != "" {
							t.Errorf("%s (-manual +got):\n%s\nIt printed:\n%s", command, diff, got)
						}
					}
				}
			})
		}
	}
}

// readerOf sets up a user as a page assumes. The pages that promise to need no set-up get the private servers.
func readerOf(t *testing.T, page string) (u *user, home string) {
	t.Parallel()
	if page == "README.md" || page == "tutorial.md" || page == "backup.md" {
		u = newUser(t, "", "")
		u.run(0, `puzzleq local start`)
	} else {
		u = newUser(t, testenv.DatabaseURL(t), testenv.RedisURL(t))
	}
	u.copySamples()
	if page == "check.md" {
		u.compile("stays-inside")
	}
	script, special := before[page]
	if !special {
		script = `puzzleq run tests`
	}
	u.run(0, `set +e; `+script+"\ntrue")
	return u, strings.TrimSpace(u.run(0, `echo "$PUZZLEQ_HOME"`).stdout)
}
