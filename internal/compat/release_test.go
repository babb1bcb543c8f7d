package compat_test

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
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
// a blank line, and its rows: under stored/ as dumped, and under finished/ once
// a worker is done. The file tasks is what the release had queued in Redis.
const (
	storedRows   = "stored/"
	finishedRows = "finished/"
	queuedTasks  = "tasks"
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
			in.compareInputs()

			tasks := in.enqueueAgain(want)
			in.puzzleq(nil, "worker", "--drain")
			in.compare(want, finishedRows)
			for _, task := range tasks {
				if info, err := asynq.NewInspectorFromRedisClient(in.redis()).GetTaskInfo(task.Queue, task.ID); err == nil {
					t.Errorf("task %s was not taken: it is %v", task.ID, info.State)
				}
			}
		})
	}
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

func (in installation) compareInputs() {
	for line := range strings.Lines(in.query(`select batch, path, version, sha256 from history where sha256 is not null`)) {
		var f struct {
			Batch, Path, SHA256 string
			Version             int
		}
		test.Check(in.t, json.Unmarshal([]byte(line), &f))
		sum := sha256.Sum256([]byte(in.puzzleq(nil, "show", f.Batch, f.Path, "--version", strconv.Itoa(f.Version), "--input")))
		if hex.EncodeToString(sum[:]) != f.SHA256 {
			in.t.Errorf("the bytes of %+v have changed", f)
		}
	}
}

func (in installation) enqueueAgain(release *txtar.Archive) (tasks []queuedTask) {
	for _, file := range release.Files {
		if file.Name == queuedTasks {
			test.Check(in.t, json.Unmarshal(file.Data, &tasks))
		}
	}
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
