package web

import (
	"context"
	"fmt"

	"github.com/puzzleq/puzzleq/store"
)

// A crew is the live workers.
type crew struct {
	workers []store.Worker
	// readOnly is set if there are none, and Postgres may be the reason why they cannot list themselves.
	readOnly bool
}

func (s *site) probe(ctx context.Context) (c crew, err error) {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	if c.workers, err = s.db.Workers(ctx); err == nil && len(c.workers) == 0 {
		var backlog store.Backlog
		backlog, err = s.db.Backlog(ctx)
		c.readOnly = backlog.ReadOnly
	}
	if err != nil && ctx.Err() != nil {
		return c, fmt.Errorf("%w (%w)", store.ErrUnavailable, err)
	}
	return c, err
}

// A stall is why work stands still.
type stall struct {
	Unmanned, ReadOnly bool
	Troubled           []store.Worker
}

// stall returns nil unless something keeps the batches' work from being done.
func (c crew) stall(batches ...store.Batch) *stall {
	var waiting int64
	for _, b := range batches {
		waiting += b.Queued + b.Running
	}
	s := &stall{Unmanned: len(c.workers) == 0, ReadOnly: c.readOnly}
	for _, w := range c.workers {
		if w.Trouble != "" {
			s.Troubled = append(s.Troubled, w)
		}
	}
	if waiting == 0 || !s.Unmanned && s.Troubled == nil {
		return nil
	}
	return s
}
