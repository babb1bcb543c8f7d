package worker

import (
	"context"
	"sync"
	"time"

	"github.com/puzzleq/puzzleq/internal/queue"
	"github.com/puzzleq/puzzleq/store"
)

const (
	renewEvery     = time.Second
	reconcileEvery = time.Second
	drainPoll      = 100 * time.Millisecond
	// surveyRest spaces surveys by their own cost, so that a huge backlog takes a small share of the time.
	surveyRest = 20

	// A healthy task is missing between its pack's commit and its enqueue, and
	// active between its delivery and its claim. Age alone never counts.
	missingFor = 500 * time.Millisecond
	stuckFor   = 5 * time.Second
)

func (w *worker) renew(ctx context.Context) {
	for sleep(ctx, renewEvery) {
		// A renewal that is given up halfway could still arrive, and list the worker again after it has left.
		if err := w.shift.Renew(context.WithoutCancel(ctx)); ctx.Err() == nil {
			w.postgres.report(err)
		}
	}
}

// A suspicion is a task's bad condition, and since when every survey has found it.
type suspicion struct {
	condition queue.Condition
	since     time.Time
}

// reconcile gives every open pack a live claim or a task that will be delivered.
func (w *worker) reconcile(ctx context.Context) {
	var suspects map[string]suspicion
	var nextSurvey time.Time
	for more := true; more; more = sleep(ctx, reconcileEvery) {
		tickets, err := w.shift.Recover(ctx)
		if err != nil && ctx.Err() == nil {
			w.postgres.report(err)
		}
		w.redispatch(reasonLapsed, tickets)

		if started := time.Now(); started.After(nextSurvey) {
			suspects = w.survey(ctx, suspects)
			nextSurvey = started.Add(min(surveyRest*time.Since(started), stuckFor))
		}
	}
}

// survey acts on the suspicions that have lasted, and returns the others.
func (w *worker) survey(ctx context.Context, suspects map[string]suspicion) map[string]suspicion {
	tickets, conditions := w.waitingTasks(ctx)
	remaining := map[string]suspicion{}
	var missing, replacements []store.Ticket
	for i, condition := range conditions {
		if condition == queue.Waiting {
			continue
		}
		id := queue.Task(tickets[i]).ID()
		suspect, known := suspects[id]
		if !known || suspect.condition != condition {
			suspect = suspicion{condition, time.Now()}
		}
		switch age := time.Since(suspect.since); {
		case condition == queue.Missing && age >= missingFor:
			missing = append(missing, tickets[i])
		case condition == queue.Stuck && age >= stuckFor:
			replacement, err := w.shift.Redispatch(ctx, tickets[i])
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

// waitingTasks returns nothing if either server fails, so that suspicions start afresh.
func (w *worker) waitingTasks(ctx context.Context) ([]store.Ticket, []queue.Condition) {
	err := w.queue.Ping(ctx)
	var tickets []store.Ticket
	var conditions []queue.Condition
	if err == nil {
		if tickets, err = w.shift.Waiting(ctx); err != nil {
			return nil, nil
		}
		tasks := make([]queue.Task, len(tickets))
		for i, ticket := range tickets {
			tasks[i] = queue.Task(ticket)
		}
		conditions, err = w.queue.Survey(ctx, tasks)
	}
	if ctx.Err() == nil {
		w.redis.report(err)
	}
	return tickets, conditions
}

func (w *worker) redispatch(why reason, tickets []store.Ticket) {
	if len(tickets) == 0 {
		return
	}
	w.dispatch(tickets)
	if why == reasonLapsed || w.redis.fine() {
		w.metrics.redispatches.WithLabelValues(string(why)).Add(float64(len(tickets)))
		w.log.Info("dispatched packs again", "reason", why, "packs", len(tickets))
	}
}

// awaitDrained returns when there is nothing left to do, or ctx ends. Tasks of
// closed packs are worked off too, so that none is left behind in Redis.
func (w *worker) awaitDrained(ctx context.Context) {
	// Only once, since a task of a newer format comes back each time.
	hasten := sync.OnceFunc(w.queue.Hasten)
	for more := true; more; more = sleep(ctx, drainPoll) {
		backlog, err := w.db.Backlog(ctx)
		if err != nil || backlog.Packs > 0 || backlog.Producers > 0 {
			continue
		}
		hasten()
		if empty, err := w.queue.Empty(); empty || err != nil || !w.redis.fine() {
			return
		}
	}
}
