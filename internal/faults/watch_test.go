package faults

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/puzzleq/puzzleq/internal/test"
)

func TestWatchOutlivesOutages(t *testing.T) {
	c := newCluster(t)
	proxied, postgres := c.viaPostgresProxy()
	proxied, redis := proxied.viaRedisProxy()
	dir, b := t.TempDir(), batch{name: "drop"}
	grow := func() {
		b.size++
		for f := range b.files() {
			path, part := filepath.Join(dir, f.path), filepath.Join(dir, "upload.part")
			if _, err := os.Stat(path); err != nil {
				test.Check(t, os.MkdirAll(filepath.Dir(path), 0o755))
				test.Check(t, os.WriteFile(part, f.data, 0o644))
				test.Check(t, os.Rename(part, path))
			}
		}
	}
	grow()
	watch := proxied.start(nil, "run", "--watch", dir, "--name", b.name, "--sync", "--format", "json", "--settle", "10ms")
	awaitLines := func() {
		t.Helper()
		test.Await(t, "a line for each file", func() bool { return watch.exited() || strings.Count(watch.stdout.String(), `"new":1,`) == b.size })
	}
	awaitLines()

	redis.setDown(true)
	grow()
	watch.awaitLog("waiting for Redis")
	c.awaitCount(1, "files WHERE state = 'queued'")
	redis.setDown(false)
	awaitLines()

	redis.setDown(true)
	postgres.setDown(true)
	grow()
	watch.awaitLog("waiting for Postgres")
	postgres.setDown(false)
	redis.setDown(false)
	awaitLines()

	// An error that no repeat of the transaction mends ends the pass, but not the watch.
	c.exec(`ALTER TABLE _puzzleq.file ADD CONSTRAINT refusal CHECK (false) NOT VALID`)
	grow()
	watch.awaitLog("a run broke off")
	c.exec(`ALTER TABLE _puzzleq.file DROP CONSTRAINT refusal`)
	awaitLines()

	watch.signal(syscall.SIGTERM)
	watch.expectExit(0)
	if lines := strings.Count(watch.stdout.String(), "\n"); lines != b.size {
		t.Errorf("%d lines for %d changes:\n%s", lines, b.size, watch.stdout.String())
	}
	c.verify(b)
	c.expectCount(1, "batches WHERE state = 'finished'")
}
