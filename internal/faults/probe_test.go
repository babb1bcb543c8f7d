package faults

import (
	"io"
	"net/http"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/puzzleq/puzzleq/internal/test"
)

func TestProbesAndMetricsFollowOutages(t *testing.T) {
	c := newCluster(t)
	c.enqueue(threePacks)
	test.Check(t, c.redis.FlushAll(t.Context()).Err())
	proxied, postgres := c.viaPostgresProxy()
	proxied, redis := proxied.viaRedisProxy()
	worker := proxied.worker("--metrics-addr", "127.0.0.1:0")
	worker.awaitLog("serving metrics")
	address := regexp.MustCompile(`address=(\S+)`).FindStringSubmatch(worker.stderr.String())[1]
	awaitPage := func(path string, status int, text string) {
		t.Helper()
		test.Await(t, path+" to show "+text, func() bool {
			response, err := http.Get("http://" + address + path)
			test.Check(t, err)
			defer response.Body.Close()
			body, err := io.ReadAll(response.Body)
			test.Check(t, err)
			return response.StatusCode == status && strings.Contains(string(body), text)
		})
	}

	awaitPage("/readyz", http.StatusOK, "ready")
	c.verify(threePacks)
	for _, sample := range []string{
		`puzzleq_files_total{outcome="solved"} 123`, `puzzleq_files_total{outcome="invalid"} 1`,
		`puzzleq_solve_seconds_count 124`, `puzzleq_backlog_files{state="queued"} 0`,
		`puzzleq_verdicts_total{verdict="unchecked"} 123`, `puzzleq_solved_files{verdict="mismatch"} 0`,
	} {
		awaitPage("/metrics", http.StatusOK, sample+"\n")
	}

	worker.awaitLog(`"some files are invalid or mismatched" batch=three invalid=1 mismatched=0`)

	wrong := []file{{path: "a.ans", data: []byte("Maze #1:\nThere are no cycles.\n")}, marked("a", "")}
	c.enqueue(batch{name: "wrong", size: 1}.with(wrong...))
	awaitPage("/metrics", http.StatusOK, `puzzleq_verdicts_total{verdict="mismatch"} 1`)
	awaitPage("/metrics", http.StatusOK, `puzzleq_solved_files{verdict="mismatch"} 1`)
	worker.awaitLog("batch=wrong invalid=0 mismatched=1")

	redis.setDown(true)
	awaitPage("/readyz", http.StatusServiceUnavailable, "waiting for Redis")
	postgres.setDown(true)
	awaitPage("/readyz", http.StatusServiceUnavailable, "waiting for Postgres")
	awaitPage("/healthz", http.StatusOK, "alive")
	awaitPage("/metrics", http.StatusOK, "puzzleq_files_total")
	redis.setDown(false)
	postgres.setDown(false)
	awaitPage("/readyz", http.StatusOK, "ready")

	worker.signal(syscall.SIGTERM)
	worker.expectExit(0)
	worker.expectQuiet()
}
