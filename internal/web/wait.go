package web

import (
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/puzzleq/puzzleq/store"
)

const maxWait = 24 * time.Hour

// parseWait reads the parameter wait, which is 0 if it is absent.
func parseWait(text string) (time.Duration, error) {
	if text == "" {
		return 0, nil
	}
	seconds, err := strconv.ParseFloat(text, 64)
	if inRange := seconds >= 0 && seconds <= maxWait.Seconds(); err != nil || !inRange {
		return 0, badRequest("The wait must be a number of seconds from 0 to %.0f, not %q.", maxWait.Seconds(), text)
	}
	return time.Duration(seconds * float64(time.Second)), nil
}

// await waits until the files that a run left in a batch are finished, the time is up, or the site stops.
// For run 0 it waits for the batch's current files.
func (s *site) await(r *request, name string, run int, wait time.Duration) error {
	if wait == 0 {
		return nil
	}
	ctx, cancel := context.WithTimeout(r.Context(), wait)
	defer cancel()
	defer context.AfterFunc(s.running, cancel)()
	_, err := s.db.Follow(ctx, name, run, func(store.Batch) error { return nil })
	if err != nil && !errors.Is(err, ctx.Err()) {
		return err
	}
	// List the workers again, since they may have changed. This also detects a wait that ran out because Postgres is down.
	r.workers, err = briefly(r.Context(), s.db.Workers)
	return err
}
