package compat_test

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hibiken/asynq"
	"github.com/redis/go-redis/v9"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/puzzleq/puzzleq/internal/local"
	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/internal/testenv"
)

// A release is NAME.sql, a dump, and NAME.txtar. Each file in that is a query,
// a blank line, and its rows: under stored/ as dumped, under finished/ once a
// worker is done, and under resumed/ once the paused batches are done too.
// The file tasks is what the release had queued in Redis. From format 2 on,
// cookie is that of a login to the page, and migrations has their sums.
const (
	storedRows    = "stored/"
	finishedRows  = "finished/"
	resumedRows   = "resumed/"
	queuedTasks   = "tasks"
	loginCookie   = "cookie"
	migrationSums = "migrations"
)

type queuedTask struct{ Queue, ID, Type, Payload string }

func TestReleasesOpenAndFinish(t *testing.T) {
	t.Parallel()
	dumps, err := filepath.Glob("testdata/release-*.sql")
	if test.Check(t, err); len(dumps) == 0 {
		t.Fatal("testdata has no release")
	}
	for _, dump := range dumps {
		t.Run(filepath.Base(dump), func(t *testing.T) {
			text, err := os.ReadFile(strings.TrimSuffix(dump, ".sql") + ".txtar")
			test.Check(t, err)
			want := txtar.Parse(text)
			// A Redis of its own, since the dump's installation id is not unique.
			in := restored(t, dump).withOwnRedis()
			in.compare(want, storedRows)
			in.compareBytes("sha256", "--input")
			in.compareBytes("expected_sha256", "--expected")
			in.presentLogin(want)

			tasks := in.enqueueAgain(want)
			in.puzzleq(nil, "worker", "--drain")
			in.compare(want, finishedRows)
			for _, task := range tasks {
				if info, err := asynq.NewInspectorFromRedisClient(in.redis()).GetTaskInfo(task.Queue, task.ID); err == nil {
					t.Errorf("task %s was not taken: it is %v", task.ID, info.State)
				}
			}
			in.finishPaused()
			in.compare(want, resumedRows)
		})
	}
}

// part returns "" if the release has no such file.
func part(release *txtar.Archive, name string) string {
	for _, file := range release.Files {
		if file.Name == name {
			return string(file.Data)
		}
	}
	return ""
}

func (in installation) compare(want *txtar.Archive, prefix string) {
	for _, file := range want.Files {
		if query, rows, _ := strings.Cut(string(file.Data), "\n\n"); strings.HasPrefix(file.Name, prefix) {
			if diff := cmp.Diff(rows, in.query(query)); diff != "" {
				in.t.Errorf("%s (-release +now):\n%s", file.Name, diff)
			}
		}
	}
}

// compareBytes holds what show prints with a flag to the sum in a column of history.
func (in installation) compareBytes(column, flag string) {
	for line := range strings.Lines(in.query(`select batch, path, version, ` + column + ` as sha256 from history where ` + column + ` is not null`)) {
		var f struct {
			Batch, Path, SHA256 string
			Version             int
		}
		test.Check(in.t, json.Unmarshal([]byte(line), &f))
		sum := sha256.Sum256([]byte(in.puzzleq(nil, "show", f.Batch, f.Path, "--version", strconv.Itoa(f.Version), flag)))
		if hex.EncodeToString(sum[:]) != f.SHA256 {
			in.t.Errorf("the bytes of %+v have changed", f)
		}
	}
}

// presentLogin sees that a browser stays logged in over an upgrade.
func (in installation) presentLogin(release *txtar.Archive) {
	if cookie := strings.TrimSpace(part(release, loginCookie)); cookie != "" {
		site := in.serve()
		site.expect(http.StatusOK, call{route: "GET /", anonymous: true, cookie: cookie})
		site.expect(http.StatusUnauthorized, call{route: "GET /", anonymous: true, cookie: cookie + "-not"})
		site.stop()
	}
}

func (in installation) finishPaused() {
	for line := range strings.Lines(in.query(`select name from batches where paused`)) {
		var batch struct{ Name string }
		test.Check(in.t, json.Unmarshal([]byte(line), &batch))
		in.puzzleq(nil, "resume", batch.Name)
		in.puzzleq(nil, "worker", "--drain")
	}
}

func (in installation) enqueueAgain(release *txtar.Archive) (tasks []queuedTask) {
	test.Check(in.t, json.Unmarshal([]byte(part(release, queuedTasks)), &tasks))
	if len(tasks) == 0 {
		in.t.Fatal("the release has no queued task")
	}
	for _, task := range tasks {
		_, err := asynq.NewClientFromRedisClient(in.redis()).Enqueue(
			asynq.NewTask(task.Type, []byte(task.Payload)), asynq.Queue(task.Queue), asynq.TaskID(task.ID))
		test.Check(in.t, err)
	}
	return tasks
}

func (in installation) withOwnRedis() installation {
	url, _, err := local.Redis(testenv.Home(in.t)).Start(in.t.Context())
	test.Check(in.t, err)
	in.redisURL = url
	return in
}

func (in installation) redis() *redis.Client {
	options, err := redis.ParseURL(in.redisURL)
	test.Check(in.t, err)
	client := redis.NewClient(options)
	in.t.Cleanup(func() { _ = client.Close() })
	return client
}
