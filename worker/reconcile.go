package worker

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/puzzleq/puzzleq/internal/pace"
	"github.com/puzzleq/puzzleq/internal/pack"
	"github.com/puzzleq/puzzleq/internal/queue"
)

const (
	drainPoll = 100 * time.Millisecond
	// surveyRest is the interval between surveys, as a multiple of the last one's duration and within limits. It keeps
	// surveys of a huge backlog to a small share of the worker's time.
	surveyRest = 20
)

var (
	// renewEvery and reconcileEvery set how soon a killed worker's packs run again. renewEvery must be well below
	// reconnectTerm, or a live worker would lose its claims when its heartbeat connection breaks.
	renewEvery     = pace.Unit / 2
	reconcileEvery = pace.Unit / 2
	surveyEvery    = 9 * pace.Unit / 10

	// missingFor and stuckFor are how long a task must stay missing or stuck before it is replaced. A healthy task
	// looks missing between its pack's commit and its enqueue, and stuck between its delivery and its claim. A task
	// that only waits in the queue is never replaced, however old it is.
	missingFor = pace.Unit / 2
	stuckFor   = 5 * pace.Unit
)

func (w *worker) renew(ctx context.Context) {
	for sleep(ctx, renewEvery) {
		trouble := cmp.Or(w.postgres.trouble(), w.redis.trouble(), w.pause.trouble())
		// Do not cancel a renewal halfway. It could still reach Postgres, and register the worker again after it has
		// left.
		if err := w.heartbeat.renew(context.WithoutCancel(ctx), trouble); ctx.Err() == nil {
			w.postgres.report(err)
		}
	}
}

// A suspicion records that a task is missing or stuck, and since when every survey has found it so.
type suspicion struct {
	dispatch  int
	condition queue.Condition
	since     time.Time
}

// suspicions maps a pack's id to the suspicion about its task.
type suspicions map[[16]byte]suspicion

// reconcile runs until ctx ends, and makes sure that every open pack has a live claim or a task that will be delivered.
func (w *worker) reconcile(ctx context.Context) {
	var suspects suspicions
	var nextSurvey time.Time
	for more := true; more; more = sleep(ctx, reconcileEvery) {
		tasks, err := w.takeBackLapsed(ctx)
		if err != nil && ctx.Err() == nil {
			w.postgres.report(err)
		}
		w.redispatch(reasonLapsed, tasks)

		if started := time.Now(); started.After(nextSurvey) {
			suspects = w.survey(ctx, suspects)
			w.deleteDeadQueues(ctx)
			nextSurvey = started.Add(min(max(surveyRest*time.Since(started), surveyEvery), stuckFor))
		}
	}
}

// survey looks in Redis for the task of each waiting pack. It enqueues or replaces the tasks that have been missing or
// stuck for long enough, and returns the remaining suspicions for the next survey.
func (w *worker) survey(ctx context.Context, suspects suspicions) suspicions {
	tasks, conditions := w.waitingTasks(ctx)
	remaining := suspicions{}
	var missing, replacements []pack.Task
	for i, condition := range conditions {
		if condition == queue.Waiting {
			continue
		}
		id := tasks[i].Pack
		suspect, known := suspects[id]
		if !known || suspect.condition != condition || suspect.dispatch != tasks[i].Dispatch {
			suspect = suspicion{tasks[i].Dispatch, condition, time.Now()}
		}
		switch age := time.Since(suspect.since); {
		case condition == queue.Missing && age >= missingFor:
			missing = append(missing, tasks[i])
		case condition == queue.Stuck && age >= stuckFor:
			replacement, err := w.replaceTask(ctx, tasks[i])
			if err != nil {
				return nil
			}
			replacements = append(replacements, replacement...)
		default:
			remaining[id] = suspect
		}
	}
	w.redispatch(reasonMissing, missing)
	w.redispatch(reasonStuck, replacements)
	return remaining
}

// waitingTasks returns the tasks of the waiting packs, and the condition of each in Redis. If it cannot find those out,
// it returns no conditions, so the survey forgets its suspicions.
func (w *worker) waitingTasks(ctx context.Context) ([]pack.Task, []queue.Condition) {
	err := w.queue.Ping(ctx)
	var tasks []pack.Task
	var conditions []queue.Condition
	if err == nil {
		if tasks, err = w.waiting(ctx, ""); err != nil {
			return nil, nil
		}
		conditions, err = w.queue.Survey(ctx, tasks)
	}
	if err == nil {
		err = w.notePause(ctx, tasks)
	}
	if ctx.Err() == nil {
		w.redis.report(err)
	}
	return tasks, conditions
}

func (w *worker) notePause(ctx context.Context, waiting []pack.Task) error {
	paused, err := w.queue.Paused(ctx, waiting)
	if len(paused) > 0 {
		w.pause.report(fmt.Errorf("it is paused in Redis; resume it with: asynq queue unpause %s", strings.Join(paused, " ")))
	} else if err == nil {
		w.pause.report(nil)
	}
	return err
}

func (w *worker) redispatch(why reason, tasks []pack.Task) {
	if len(tasks) == 0 {
		return
	}
	w.dispatch(tasks)
	if why == reasonLapsed || w.redis.fine() {
		w.metrics.redispatches.WithLabelValues(string(why)).Add(float64(len(tasks)))
		w.log.Info("put packs back in the queue", "reason", why, "packs", len(tasks))
	}
}

// awaitDrained returns when there is nothing left to do, or ctx ends.
func (w *worker) awaitDrained(ctx context.Context) {
	for more := true; more; more = sleep(ctx, drainPoll) {
		if backlog, err := w.store.Backlog(ctx); err == nil && backlog.Packs+backlog.Producers == 0 {
			if backlog.Paused > 0 {
				w.log.Info("the files of paused batches stay queued", "files", backlog.Paused)
			}
			return
		}
	}
}
