// Package watch keeps the list of entries of sources on disk up to date, and says when it is worth a pass.
//
// Events and a slow rescan only say where to look; a file has changed if its stamp has.
// A changed file is read again once it has come to rest, and counts once it has settled.
package watch

import (
	"context"
	"log/slog"
	"runtime"
	"time"

	"github.com/puzzleq/puzzleq/internal/source"
)

// tick is how often a watcher takes up its events while files are changing.
const tick = 100 * time.Millisecond

// Options says what to follow.
type Options struct {
	// Spec has come from [source.Spec.Lasting].
	Spec source.Spec
	// Settle is how long a file must stay as it is.
	Settle time.Duration
	// Sync says that a pass removes from the batch what is gone.
	Sync   bool
	Logger *slog.Logger
}

// A Watcher is used by one goroutine at a time.
type Watcher struct {
	options Options
	sources map[string]string // their paths, by the label that their files are under
	events  *events
	rescan  rescan

	files   map[string]*file // by path on disk
	changed map[*file]bool   // those that have not settled
	// hadInput has the sources that have ever had one, and bare those that had none at the last pass.
	hadInput, bare map[string]bool
	wasBare        bool // any source was, since they were last at rest

	now               func() time.Time
	began, lastChange time.Time
	passed            bool // the batch has had a pass
	// settledAt is when the first file settled that the batch has yet to get, or zero.
	settledAt time.Time
	// restOwed is since when the batch may have files that are gone, or zero. They wait for the sources to be at rest.
	restOwed time.Time
}

// New takes stock of the sources. The caller closes the Watcher.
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

// Next waits until a pass is due, as one is at first, and after one that was not [Pass.Done].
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
	now := w.now() // the events up to here are about to be taken up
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

// rest lasts for a tick or, while nothing is changing, until an event or the rescan's next step.
func (w *Watcher) rest(ctx context.Context) {
	pause, woken := tick, (<-chan struct{})(nil)
	if len(w.changed) == 0 && w.restOwed.IsZero() {
		pause, woken = time.Until(w.rescan.next), w.events.woken
	}
	select {
	case <-ctx.Done():
	case <-time.After(pause):
	case <-woken:
		// Events come in bursts, and those of a busy folder above a source may never end.
		select {
		case <-ctx.Done():
		case <-time.After(tick / 2):
		}
	}
}
