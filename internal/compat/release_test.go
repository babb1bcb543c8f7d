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

// A release in testdata is a dump, release-NAME.sql, and an archive, release-NAME.txtar. These are the names of the
// files in the archive. A file under one of the three folders has a query, a blank line, and the rows that it must give.
const (
	storedRows    = "stored/"    // right after the dump is restored
	finishedRows  = "finished/"  // after a worker has solved the queued files
	resumedRows   = "resumed/"   // after the paused batches are resumed and solved too
	queuedTasks   = "tasks"      // what the release had in Redis
	loginCookie   = "cookie"     // the cookie of a login to the page; since format 2
	migrationSums = "migrations" // the sums of the numbered migrations; since format 2
	viewsSum      = "views"      // the sum of views.sql; since format 3
)

// dumpedFolder stands in a dump for the temporary folder that held the sources on disk.
const dumpedFolder = "/drop"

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
			// Every copy of a dump has the same installation id, and so the same queue names. It cannot share a Redis.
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

// part returns the text of a file in a release's archive, or "" if there is no such file.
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

// compareBytes checks that the bytes which show prints with flag have the sum in that column of history.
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

// presentLogin checks that a browser is still logged in after an upgrade.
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
