// Package watch follows sources on disk, and says when to read which of their files.
//
// Events and a slow rescan only say where to look; a file has changed if its stamp has. A
// changed file is due once it has settled. A [Pass] then reads the due files together
// with their kin, which gives the batch what a reading of all the sources would.
package watch

import (
	"cmp"
	"context"
	"log/slog"
	"runtime"
	"time"

	"github.com/puzzleq/puzzleq/internal/icpc"
	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/internal/source"
)

// tick is how often a watcher takes up its events while files are changing.
const tick = 100 * time.Millisecond

// A Finding is what the caller makes of an entry.
type Finding struct {
	Input bool
	// Unfinished says that it does not end as a whole file of its sort does.
	Unfinished bool
	Setting    *icpc.Setting
}

// Options says what to follow.
type Options struct {
	// Spec has come from [source.Spec.Lasting].
	Spec  source.Spec
	Rules naming.Rules
	// Settle is how long a file must stay as it is. The default is [DefaultSettle].
	Settle time.Duration
	// Sync says that a pass removes from the batch what is gone.
	Sync    bool
	Examine func(source.Entry) Finding
	Logger  *slog.Logger
}

// A Watcher is used by one goroutine at a time.
type Watcher struct {
	options Options
	sources map[string]string // their paths, by the label that their files are under
	events  *events
	rescan  rescan

	files         map[string]*file // by path on disk, or for a ghost by its label after a NUL
	changed, gone map[*file]bool   // those that the batch has otherwise
	removals      removals

	now   func() time.Time
	began time.Time
	// inStep says that the last pass came to its end.
	inStep bool
}

// New takes stock of the sources. The caller closes the Watcher.
func New(ctx context.Context, options Options) *Watcher {
	options.Settle = cmp.Or(options.Settle, DefaultSettle)
	w := &Watcher{
		options: options, sources: options.Spec.Places(), events: newEvents(runtime.GOOS, options.Logger),
		files: map[string]*file{}, changed: map[*file]bool{}, gone: map[*file]bool{}, now: time.Now,
	}
	w.look(ctx, everything())
	w.began = w.now()
	w.rescan.next = w.began.Add(rescanRest)
	for f := range w.changed {
		w.backdate(f)
	}
	return w
}

// Close stops the events.
func (w *Watcher) Close() {
	w.rescan.end()
	w.events.close()
}

// Next waits until there is something to read. The first pass is whole, and so is the one after a pass that was not [Pass.Done].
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
	due, start := w.due(now)
	if !start || ctx.Err() != nil {
		w.stepRescan(now)
		return nil
	}
	pass := w.newPass(due)
	w.inStep = false
	return pass
}

// rest lasts for a tick or, while nothing is changing, until an event or the rescan's next step.
func (w *Watcher) rest(ctx context.Context) {
	pause, woken := tick, (<-chan struct{})(nil)
	if len(w.changed) == 0 && w.removals.first.IsZero() {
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
