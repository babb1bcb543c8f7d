package manual

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/internal/testenv"
)

// serve starts a site on a free port, and returns its address and its log. SIGTERM must end it well.
func (u *user) serve(command string) (site string, log *test.Transcript) {
	server, log := u.command("exec "+strings.TrimSpace(command)+" --addr 127.0.0.1:0"), new(test.Transcript)
	server.Stderr, server.Cancel = log, func() error { return server.Process.Signal(syscall.SIGTERM) }
	test.Check(u.T, server.Start())
	u.Cleanup(func() {
		if err := server.Wait(); !server.ProcessState.Success() {
			u.Errorf("%s: %v\n%s", command, err, log)
		}
	})
	test.Await(u.T, "the site's address", func() bool {
		site = regexp.MustCompile(`http://[\d.:]+`).FindString(log.String())
		return site != ""
	})
	return site, log
}

func TestCurlLines(t *testing.T) {
	testenv.Program(t, "curl")
	u := parallelUser(t)
	u.env = append(u.env, "no_proxy=127.0.0.1", "TMPDIR="+t.TempDir())
	u.copySamples()
	recipe := blocks(t, "http.md")["Calling over HTTP"]
	site, log := u.serve(blocks(t, "web.md")["Using the web page"][0])
	if want := `msg="serving the page" url="` + site + `/?token=`; !strings.Contains(log.String(), want) {
		t.Errorf("the log lacks %s:\n%s", want, log)
	}
	u.run(0, strings.Replace(recipe[0], "http://localhost:8080", site, 1)).shows(`^` +
		`{"batch":"one",.*"new":1,.*"solved":1,.*\n` +
		`{"batch":"all",.*"new":4,.*\n` +
		`{.*"state":"finished",.*"matched":3,.*\n` +
		`{"files":\[{"batch":"all","path":"game/1.in",.*\],"next":null}\n` +
		regexp.QuoteMeta(recipe[1]) + `\n$`)

	fieldsOf := func(script string, args ...string) []string {
		var object map[string]json.RawMessage
		test.Check(t, json.Unmarshal([]byte(u.run(0, script, args...).stdout), &object))
		return slices.Sorted(maps.Keys(object))
	}
	for request, command := range map[string]string{
		"/batch?name=one":                                   "status one",
		"/file?batch=one&path=1.in":                         "show one 1.in",
		"/enqueue?batch=one --data-binary @tests/maze/1.in": "enqueue tests/maze/1.in",
		"/retry -d batch=one":                               "retry one",
		"/cancel -d batch=one":                              "cancel one",
		"/resume -d batch=one":                              "resume one",
	} {
		got := fieldsOf(`set -f; curl -fsS -H "Authorization: Bearer $(puzzleq local token)" -H 'Accept: application/json' $1`, site+request)
		if diff := cmp.Diff(fieldsOf("puzzleq "+command+" --format json"), got); diff != "" {
			t.Errorf("%s (-%s +got):\n%s", request, command, diff)
		}
	}
}
