package queue

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/hibiken/asynq"
	"golang.org/x/sync/errgroup"

	"github.com/puzzleq/puzzleq/internal/pack"
	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/internal/testenv"
)

func TestMain(m *testing.M) { os.Exit(testenv.Main(m)) }

func newQueue(t *testing.T) *Queue {
	t.Helper()
	t.Parallel()
	q, err := Open(t.Context(), testenv.RedisURL(t), uuid.NewString())
	test.Check(t, err)
	t.Cleanup(q.Close)
	return q
}

func newTask() pack.Task { return pack.Task{Pack: uuid.New(), Dispatch: 1, Priority: "normal"} }

func TestSurveyTellsWhatBecameOfEachTask(t *testing.T) {
	q := newQueue(t)
	ctx, name := t.Context(), q.sharedName("normal", false)
	pending, delayed, unsent, deleted, archived, unlisted := newTask(), newTask(), newTask(), newTask(), newTask(), newTask()
	delayed.Delay = time.Hour
	for _, task := range []pack.Task{pending, pending, delayed, deleted, archived, unlisted} {
		test.Check(t, q.Enqueue(ctx, task))
	}
	test.Check(t, q.client.Del(ctx, "asynq:{"+name+"}:t:"+taskID(deleted)).Err())
	test.Check(t, asynq.NewInspectorFromRedisClient(q.client).ArchiveTask(name, taskID(archived)))
	test.Check(t, q.client.LRem(ctx, "asynq:{"+name+"}:pending", 0, taskID(unlisted)).Err())

	got, err := q.Survey(ctx, []pack.Task{pending, delayed, unsent, deleted, archived, unlisted})
	test.Check(t, err)
	if want := []Condition{Waiting, Waiting, Missing, Missing, Stuck, Stuck}; !slices.Equal(got, want) {
		t.Errorf("conditions %v, want %v", got, want)
	}
	q.Close()
	if got, err := q.Survey(ctx, []pack.Task{pending}); err == nil {
		t.Errorf("conditions %v without a connection, want an error", got)
	}
}

func TestOnlyVoidTasksAreDeleted(t *testing.T) {
	q := newQueue(t)
	needed, void, delayedVoid, newer, late := newTask(), newTask(), newTask(), newTask(), newTask()
	delayedVoid.Delay = time.Hour
	for _, task := range []pack.Task{needed, void, delayedVoid} {
		test.Check(t, q.Enqueue(t.Context(), task))
	}
	test.Must(asynq.NewClientFromRedisClient(q.client).Enqueue(asynq.NewTask(taskType, []byte(`{"v":2}`)),
		asynq.TaskID(taskID(newer)), asynq.Queue(q.sharedName("normal", false))))
	test.Check(t, q.DeleteVoid(func() ([]pack.Task, error) { return []pack.Task{needed}, q.Enqueue(t.Context(), late) }))
	got := test.Must(q.Survey(t.Context(), []pack.Task{needed, void, delayedVoid, newer, late}))
	if want := []Condition{Waiting, Missing, Missing, Waiting, Waiting}; !slices.Equal(got, want) {
		t.Errorf("conditions %v, want %v", got, want)
	}
}

func TestTaskOfANewerVersionIsKept(t *testing.T) {
	q := newQueue(t)
	name, newer := q.sharedName("normal", false), newTask()
	_, err := asynq.NewClientFromRedisClient(q.client).Enqueue(asynq.NewTask(taskType, []byte(`{"v":2}`)),
		asynq.TaskID(taskID(newer)), asynq.Queue(name), asynq.MaxRetry(taskRetries))
	test.Check(t, err)

	ctx, stop := context.WithTimeout(t.Context(), 3*time.Minute)
	var server errgroup.Group
	defer func() { stop(); test.Check(t, server.Wait()) }()
	server.Go(func() error {
		options := ServeOptions{Concurrency: 1, Poll: 10 * time.Millisecond, Logger: slog.New(slog.DiscardHandler), OnError: func(error) {}}
		return q.Serve(ctx, options, func(task pack.Task) error {
			t.Errorf("the handler was given %v", task)
			return nil
		})
	})
	test.Await(t, "the task to be delivered again", func() bool {
		info := test.Must(asynq.NewInspectorFromRedisClient(q.client).GetTaskInfo(name, taskID(newer)))
		return info.Retried >= 2 && strings.Contains(info.LastErr, "upgrade")
	})
}

func TestTaskFormatIsFixed(t *testing.T) {
	const id = "00010203-0405-0607-0809-0a0b0c0d0e0f"
	task := pack.Task{Pack: uuid.MustParse(id), Dispatch: 7}
	body, err := encode(task)
	test.Check(t, err)
	if taskID(task) != id+".7" || string(body) != `{"v":1,"pack":"`+id+`"}` {
		t.Errorf("task %s with payload %s would strand those that are queued already", taskID(task), body)
	}
	if got, err := decode("puzzleq:pack", taskID(task), body); !reflect.DeepEqual(got, task) {
		t.Errorf("decoded %v, %v; want %v", got, err, task)
	}
}

func TestBadURLDoesNotShowThePassword(t *testing.T) {
	for _, url := range []string{
		"redis://u:hunter2%zz@127.0.0.1", "redis://u:hunter2/x@127.0.0.1", "http://u:hunter2@127.0.0.1",
		"redis://hunter2:12#3@127.0.0.1", "redis://:1234#hunter2@127.0.0.1", "redis://u:a@hunter2#b@127.0.0.1",
		"redis-sentinel://:hunter2@127.0.0.1?master=m", "redis://127.0.0.1?master_name=&password=hunter2",
		"redis://127.0.0.1?master_name=m&password=hunter2&route_randomly=true", "redis://127.0.0.1?master_name=m&password=a&hunter2",
	} {
		if _, err := Open(t.Context(), url, "x"); !errors.Is(err, ErrBadURL) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("Open(%q) gives %v", url, err)
		}
	}
}
