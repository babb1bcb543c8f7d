// Package watch keeps the entries of sources on disk up to date, and says when to apply them to the batch. Each such
// update is a [Pass].
//
// File system events and a slow rescan only say where to look: a file has changed if its stamp has. A changed file is
// read again once it has been unchanged for a while. It is used once it has settled, which means that it seems to be
// completely written.
package watch

import (
	"context"
	"log/slog"
	"runtime"
	"time"

	"github.com/puzzleq/puzzleq/internal/source"
)

// tick is how often a watcher handles its events while files are changing.
const tick = 100 * time.Millisecond

// Options says what to follow.
type Options struct {
	// Spec must come from [source.Spec.Lasting].
	Spec source.Spec
	// Settle is how long a file must be unchanged before it is read.
	Settle time.Duration
	// Sync says that a pass removes missing files from the batch.
	Sync   bool
	Logger *slog.Logger
}

// A Watcher follows the changes in some sources. It is not safe for concurrent use.
type Watcher struct {
	options Options
	sources map[string]string // the path of each source, by its label
	events  *events
	rescan  rescan

	files   map[string]*file // by path on disk
	changed map[*file]bool   // the files that have not settled
	// hadInput has the sources that have ever had an input. bare has those that were gone at the last pass or, with
	// Sync, had no input.
	hadInput, bare map[string]bool
	wasBare        bool // some source has been bare since the sources were last at rest

	now               func() time.Time
	began, lastChange time.Time
	passed            bool // the batch has had a pass
	// settledAt is when the first file settled that no pass has applied yet, or zero.
	settledAt time.Time
	// restOwed is the time since which the batch may hold files that are gone, or zero. Those files are dealt with
	// only once the sources are at rest; see isAtRest.
	restOwed time.Time
}

// New lists the sources and starts to watch them. The caller must close the Watcher.
func New(ctx context.Context, options Options) *Watcher {
	w := &Watcher{
		options: options, sources: options.Spec.Places(), events: newEvents(runtime.GOOS, options.Logger),
		files: map[string]*file{}, changed: map[*file]bool{}, hadInput: map[string]bool{}, now: time.Now,
	}
	w.look(ctx, everything())
	w.began, w.lastChange = w.now(), time.Time{}
	w.rescan.next = w.began.Add(rescanRest)
	for f := range w.changed {
		f.change.last = w.began.Add(-f.stamp.Age(w.began))
	}
	return w
}

// Close stops the events.
func (w *Watcher) Close() {
	w.rescan.end()
	w.events.close()
}

// Next waits until a pass is due, and returns it. The first pass needs no change, and a pass is due again if
// [Pass.Done] was not called for it.
func (w *Watcher) Next(ctx context.Context) (*Pass, error) {
	for ; ctx.Err() == nil; w.rest(ctx) {
		if pass := w.step(ctx); pass != nil {
			return pass, nil
		}
	}
	return nil, ctx.Err()
}

// step returns nil unless a pass is due.
func (w *Watcher) step(ctx context.Context) *Pass {
	now := w.now() // taken first, so that every earlier event is handled below
	if paths := w.events.take(); len(paths) > 0 {
		w.look(ctx, selectPaths(paths))
	}
	w.examine(ctx, now)
	if !w.isDue(now) || ctx.Err() != nil {
		w.stepRescan(now)
		return nil
	}
	if pass := w.newPass(now); !w.holdShortAnswers(pass.Pairing.Tests, now) {
		return pass
	}
	return nil
}

// rest sleeps for a tick. While nothing is changing, it sleeps until an event or the rescan's next step instead.
func (w *Watcher) rest(ctx context.Context) {
	pause, woken := tick, (<-chan struct{})(nil)
	if len(w.changed) == 0 && w.restOwed.IsZero() {
		pause, woken = time.Until(w.rescan.next), w.events.woken
	}
	select {
	case <-ctx.Done():
	case <-time.After(pause):
	case <-woken:
		// Let a burst of events gather. This also avoids a busy loop if a folder above a source never goes quiet.
		select {
		case <-ctx.Done():
		case <-time.After(tick / 2):
		}
	}
}
