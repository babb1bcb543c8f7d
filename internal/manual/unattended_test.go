package manual

import (
	"bufio"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/joshdk/go-junit"
	"go.yaml.in/yaml/v4"

	"github.com/puzzleq/puzzleq/internal/test"
)

func TestDropFolder(t *testing.T) {
	u := parallelUser(t)
	recipe := blocks(t, "unattended.md")
	start := regexp.MustCompile(`(?m)^ExecStart=/usr/bin/(.*)$`).FindStringSubmatch(recipe["A drop folder under systemd"][0])[1]
	u.run(0, `mkdir drop`)
	service := u.command("exec " + strings.Replace(start, "/srv/drop", "drop", 1))
	journal := bufio.NewScanner(test.Must(service.StdoutPipe()))
	test.Check(t, service.Start())
	expectLine := func(pattern string) {
		t.Helper()
		if journal.Scan(); !regexp.MustCompile(pattern).MatchString(journal.Text()) {
			t.Fatalf("the service printed %q, want %s", journal.Text(), pattern)
		}
	}
	expectLine(`  drop, run 1: 0 new, `)

	u.write(map[string]string{"upload/1.in": noCycle, "upload/1.ans": noCycleAnswer, "upload/3.in": noCycle, "2.in.part": oneCycle, "2.ans": noCycleAnswer})
	u.run(0, `mv upload drop`)
	digits := regexp.MustCompile(`\\?\d+`)
	expectLine("^" + digits.ReplaceAllString(regexp.QuoteMeta(strings.TrimSpace(recipe["Watching"][0])), `\d+`) + "$")
	u.run(0, `mv 2.in.part 2.ans drop; mv drop/2.in.part drop/2.in`)
	expectLine(`1 new, 0 changed; 1 solved, 1 mismatched, .* 3 files and 1 problem; first 2\.in: maze 1: expected no cycles`)
	u.run(0, `rm drop/2.in`)
	expectLine(`0 new, 0 changed, 1 removed`)

	test.Check(t, service.Process.Signal(syscall.SIGTERM))
	expectLine(`^$`)
	test.Check(t, service.Wait())
	u.sql(`select path, version, verdict from history order by 1`).prints("path,version,verdict", "2.in,1,mismatch", "upload/1.in,1,match", "upload/3.in,1,unchecked")
	u.sql(`select count(*), count(finished_at) finished from runs where command = 'run'`).prints("count,finished", "4,4")
}

func TestCIJob(t *testing.T) {
	t.Parallel()
	var jobs map[string]struct {
		Script      []string
		AfterScript []string `yaml:"after_script"`
		Artifacts   struct{ Reports struct{ JUnit string } }
	}
	test.Check(t, yaml.Unmarshal([]byte(blocks(t, "unattended.md")["A CI job"][0]), &jobs))
	job := jobs["check-tests"]
	u := newUser(t, "", "")
	u.env = append(u.env, "CI_COMMIT_SHA=abc123")
	push := func(status int, files map[string]string, want ...string) {
		t.Helper()
		u.write(files)
		u.run(status, strings.Join(job.Script, "\n"))
		var got []string
		for _, suite := range test.Must(junit.Ingest(test.Must(os.ReadFile(filepath.Join(u.dir, job.Artifacts.Reports.JUnit))))) {
			for _, c := range suite.Tests {
				got = append(got, strings.TrimSpace(strings.Join([]string{suite.Name, c.Name, string(c.Status), c.Message}, " ")))
			}
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("the report (-want +got):\n%s", diff)
		}
	}
	push(0, map[string]string{"tests/maze/1.in": noCycle, "tests/maze/1.ans": noCycleAnswer}, "tests/maze tests/maze/1.in passed")
	push(1, map[string]string{"tests/maze/1.in": oneCycle}, "tests/maze tests/maze/1.in failed maze 1: expected no cycles, got 1 cycle, longest 4")
	u.run(0, strings.Join(job.AfterScript, "\n"))
}
