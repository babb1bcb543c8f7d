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

// TestTranscripts types each command that follows "$ " in a block of the language console, and compares what it prints.
func TestTranscripts(t *testing.T) {
	t.Parallel()
	for _, page := range pages(t) {
		transcripts := regexp.MustCompile("(?ms)^```console\n\\$ (.*?)^```").FindAllStringSubmatch(read(t, page), -1)
		if name := filepath.Base(page); len(transcripts) > 0 {
			t.Run(name, func(t *testing.T) {
				u, home := readerOf(t, name)
				for _, transcript := range transcripts {
					for _, step := range regexp.MustCompile(`(?m)^\$ `).Split(transcript[1], -1) {
						command, want, _ := strings.Cut(step, "\n")
						got := u.run(0, "exec 2>&1; { "+command+"; } || [ $? = 1 ]").stdout
						got = strings.ReplaceAll(got, home, "/home/user/.local/share/puzzleq")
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
	u.compile("stays-inside")
	script, special := before[page]
	if !special {
		script = `puzzleq run tests`
	}
	u.run(0, `set +e; `+script+"\ntrue")
	return u, strings.TrimSpace(u.run(0, `echo "$PUZZLEQ_HOME"`).stdout)
}
