package web

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/puzzleq/puzzleq/enqueue"
	"github.com/puzzleq/puzzleq/internal/queue"
	"github.com/puzzleq/puzzleq/internal/record"
	"github.com/puzzleq/puzzleq/store"
)

var viaPage = store.Caller{Via: "page"}

// A change does what a button asks, and is not cancelled if the visitor leaves.
// It returns the outcome for a program, and the next page for a browser.
type change func(ctx context.Context, r *request, batch string) (outcome []record.Field, next string, err error)

func (s *site) button(apply change) http.Handler {
	return s.page(func(w http.ResponseWriter, r *request) error {
		if err := readForm(r.Request); err != nil {
			return err
		}
		batch, err := r.required("batch")
		if err != nil {
			return err
		}
		outcome, next, err := apply(context.WithoutCancel(r.Context()), r, batch)
		if err == nil {
			conclude(w, r.Request, outcome, next)
		}
		return err
	})
}

func (s *site) retry(ctx context.Context, r *request, batch string) ([]record.Field, string, error) {
	cause, err := oneOf(r, "cause", store.Causes())
	if err != nil {
		return nil, "", err
	}
	began, report := time.Now(), record.Report{Name: batch}
	options := enqueue.RetryOptions{
		Cause: cause, Paths: r.Form["path"], Caller: viaPage, Logger: s.log,
		Wait: func(ctx context.Context, run int, _ int64) (err error) {
			report.Run = run
			report.Batch, err = s.db.Count(ctx, batch, store.Extent{LeftBy: run})
			return err
		},
	}
	err = s.withRedis(func(url string) (err error) {
		options.RedisURL = url
		report.Retried, err = enqueue.Retry(ctx, s.db, batch, options)
		return err
	})
	if err != nil {
		return nil, "", err
	}
	s.log.Info("queued files again", "batch", batch, "files", report.Retried)
	report.Elapsed = time.Since(began)
	if len(options.Paths) == 1 {
		return report.Fields(), link("/file", "batch", batch, "path", options.Paths[0], "list", r.FormValue("list"), "done", optional(report.Run)), nil
	}
	return report.Fields(), link("/batch", "name", batch, "done", optional(report.Run)), nil
}

func (s *site) cancel(ctx context.Context, r *request, batch string) ([]record.Field, string, error) {
	run, files, err := enqueue.Cancel(ctx, s.db, batch, enqueue.CancelOptions{Paths: r.Form["path"], Caller: viaPage})
	if err != nil {
		return nil, "", err
	}
	s.log.Info("cancelled files", "batch", batch, "files", files)
	return record.Cancelled(batch, files), link("/batch", "name", batch, "done", optional(run)), nil
}

func (s *site) pause(ctx context.Context, _ *request, batch string) ([]record.Field, string, error) {
	return s.steered(ctx, batch, "paused a batch", enqueue.Pause(ctx, s.db, batch, viaPage))
}

func (s *site) resume(ctx context.Context, _ *request, batch string) ([]record.Field, string, error) {
	options := enqueue.ResumeOptions{Caller: viaPage, RedisURL: s.redisURL(), Logger: s.log}
	return s.steered(ctx, batch, "resumed a batch", enqueue.Resume(ctx, s.db, batch, options))
}

func (s *site) setPriority(ctx context.Context, r *request, batch string) ([]record.Field, string, error) {
	priority, err := oneOf(r, "priority", store.Priorities())
	if err == nil {
		_, err = r.required("priority")
	}
	if err != nil {
		return nil, "", err
	}
	options := enqueue.ResumeOptions{Priority: priority, Caller: viaPage, RedisURL: s.redisURL(), Logger: s.log}
	options.Caller.Note = "priority set to " + string(priority)
	return s.steered(ctx, batch, "set a batch's priority", enqueue.SetPriority(ctx, s.db, batch, options))
}

// steered finishes a pause, a resume or a change of priority. The batch's page shows those, so they need no notice.
func (s *site) steered(ctx context.Context, batch, done string, err error) ([]record.Field, string, error) {
	if err != nil {
		return nil, "", err
	}
	s.log.Info(done, "batch", batch)
	b, err := s.db.Batch(ctx, batch)
	return record.Steered(b), link("/batch", "name", batch), err
}

// withRedis calls produce again without Redis if Redis is unreachable; a worker later finds the packs that have no task.
// The second call is safe, since a producer that cannot reach Redis has changed nothing and read none of its input.
func (s *site) withRedis(produce func(url string) error) error {
	err := produce(s.redisURL())
	if errors.Is(err, queue.ErrUnavailable) {
		s.log.Warn("a worker will queue the files when Redis is back", "error", err)
		return produce("")
	}
	return err
}
