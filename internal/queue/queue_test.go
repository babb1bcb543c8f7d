package queue

import (
	"context"
	"log/slog"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/hibiken/asynq"
	"golang.org/x/sync/errgroup"

	"github.com/puzzleq/puzzleq/internal/testenv"
)

func TestMain(m *testing.M) { os.Exit(testenv.Main(m)) }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newQueue(t *testing.T) *Queue {
	t.Helper()
	t.Parallel()
	q, err := Open(t.Context(), testenv.RedisURL(t), uuid.NewString())
	must(t, err)
	t.Cleanup(q.Close)
	return q
}

func newTask() Task { return Task{Pack: uuid.New(), Dispatch: 1, Priority: "normal"} }

func TestSurveyTellsWhatBecameOfEachTask(t *testing.T) {
	q := newQueue(t)
	ctx, name := t.Context(), q.name("normal", false)
	pending, delayed, unsent, deleted, archived, unlisted := newTask(), newTask(), newTask(), newTask(), newTask(), newTask()
	delayed.Delay = time.Hour
	for _, task := range []Task{pending, pending, delayed, deleted, archived, unlisted} {
		must(t, q.Enqueue(ctx, task))
	}
	must(t, q.client.Del(ctx, "asynq:{"+name+"}:t:"+deleted.ID()).Err())
	must(t, asynq.NewInspectorFromRedisClient(q.client).ArchiveTask(name, archived.ID()))
	must(t, q.client.LRem(ctx, "asynq:{"+name+"}:pending", 0, unlisted.ID()).Err())

	got, err := q.Survey(ctx, []Task{pending, delayed, unsent, deleted, archived, unlisted})
	must(t, err)
	if want := []Condition{Waiting, Waiting, Missing, Missing, Stuck, Stuck}; !slices.Equal(got, want) {
		t.Errorf("conditions %v, want %v", got, want)
	}
	q.Close()
	if got, err := q.Survey(ctx, []Task{pending}); err == nil {
		t.Errorf("conditions %v without a connection, want an error", got)
	}
}

func TestTaskOfANewerVersionIsKept(t *testing.T) {
	q := newQueue(t)
	name, newer := q.name("normal", false), newTask()
	_, err := asynq.NewClientFromRedisClient(q.client).Enqueue(asynq.NewTask(taskType, []byte(`{"v":2}`)),
		asynq.TaskID(newer.ID()), asynq.Queue(name), asynq.MaxRetry(taskRetries))
	must(t, err)

	ctx, stop := context.WithTimeout(t.Context(), 3*time.Minute)
	var server errgroup.Group
	defer func() { stop(); must(t, server.Wait()) }()
	server.Go(func() error {
		options := ServeOptions{Concurrency: 1, Poll: 10 * time.Millisecond, Logger: slog.New(slog.DiscardHandler), OnError: func(error) {}}
		return q.Serve(ctx, options, func(task Task) error {
			t.Errorf("the handler was given %v", task)
			return nil
		})
	})
	for ; ctx.Err() == nil; time.Sleep(20 * time.Millisecond) {
		info, err := asynq.NewInspectorFromRedisClient(q.client).GetTaskInfo(name, newer.ID())
		if must(t, err); info.Retried >= 2 && strings.Contains(info.LastErr, "upgrade") {
			return
		}
	}
	t.Error("the task was not delivered again")
}

func TestTaskFormatIsFixed(t *testing.T) {
	const pack = "00010203-0405-0607-0809-0a0b0c0d0e0f"
	task := Task{Pack: uuid.MustParse(pack), Dispatch: 7}
	body, err := task.payload()
	must(t, err)
	if task.ID() != pack+".7" || string(body) != `{"v":1,"pack":"`+pack+`"}` {
		t.Errorf("task %s with payload %s would strand those that are queued already", task.ID(), body)
	}
	if got, err := decode("puzzleq:pack", task.ID(), body); got != task {
		t.Errorf("decoded %v, %v; want %v", got, err, task)
	}
}

func TestBadURLDoesNotShowThePassword(t *testing.T) {
	for _, url := range []string{
		"redis://u:hunter2%zz@127.0.0.1", "redis://u:hunter2/x@127.0.0.1", "http://u:hunter2@127.0.0.1",
		"redis://hunter2:12#3@127.0.0.1", "redis://:1234#hunter2@127.0.0.1", "redis://u:a@hunter2#b@127.0.0.1",
	} {
		if _, err := New(url, "x"); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("New(%q) gives %v", url, err)
		}
	}
}
