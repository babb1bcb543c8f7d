package cli

import (
	"context"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"

	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/store"
)

// progressEvery is also how long a job runs before it gets a bar at all.
const progressEvery = 200 * time.Millisecond

// progressMargin leaves room for an echoed ^C. A line that wraps could not be erased.
const progressMargin = 3

// A progress is what a bar shows.
type progress struct {
	done, total int64
	text        string
}

// showProgress follows a batch on a terminal until the function that it returns is called. It also shows how many files this process has read.
func (a *app) showProgress(ctx context.Context, db *store.Store, name string, read *atomic.Int64) (stop func()) {
	var readBefore int64
	return a.animate(ctx, func(ctx context.Context) (progress, error) {
		// A query cut short would cost a connection.
		ctx, cancel := context.WithTimeout(postgres.Waiting(context.WithoutCancel(ctx)), time.Second)
		defer cancel()
		batch, err := db.Batch(ctx, name)
		// Either sign of reading will do: a dry run has no batch in the state enqueueing, and a slow pipe adds no files.
		if files := read.Load(); files > readBefore || batch.State == store.Enqueueing && batch.Done() == batch.Files {
			readBefore = files
			return progress{text: "reading: " + count(files, "file")}, nil
		}
		return progress{batch.Done(), batch.Files, progressText(batch)}, err
	})
}

// animate keeps a bar up to date on a terminal until the function that it returns is called.
func (a *app) animate(ctx context.Context, look func(context.Context) (progress, error)) (stop func()) {
	if !canAnimate(a.stderr.terminal) {
		return func() {}
	}
	ctx, cancel := context.WithCancel(ctx)
	var follower sync.WaitGroup
	follower.Go(func() {
		var bar *progressBar
		for ticks := time.Tick(progressEvery); ctx.Err() == nil; {
			select {
			case <-ctx.Done():
			case <-ticks:
				now, err := look(ctx)
				if err != nil {
					continue // the command's own calls report it
				}
				if bar == nil {
					bar = newProgressBar(a.stderr)
				}
				bar.show(now)
			}
		}
		if bar != nil {
			bar.remove()
		}
	})
	return func() { cancel(); follower.Wait() }
}

type progressBar struct {
	out       *messages
	container *mpb.Progress
	bar       *mpb.Bar
	now       atomic.Pointer[progress]
}

func newProgressBar(out *messages) *progressBar {
	p := &progressBar{out: out, container: mpb.New(mpb.WithOutput(out.terminal), mpb.WithWidth(30))}
	p.now.Store(&progress{})
	p.bar = p.container.AddBar(0, mpb.BarFillerMiddleware(leaveMargin), mpb.AppendDecorators(decor.Any(func(s decor.Statistics) string {
		text := p.now.Load().text
		return text[:max(0, min(len(text), s.AvailableWidth-progressMargin-2))] // 2 for the spaces around the bar
	})))
	out.divert(p.container)
	return p
}

// leaveMargin narrows the bar, and drops it where only a stub would fit.
func leaveMargin(filler mpb.BarFiller) mpb.BarFiller {
	const narrowestBar = 7
	return mpb.BarFillerFunc(func(w io.Writer, s decor.Statistics) error {
		if s.AvailableWidth -= progressMargin; s.AvailableWidth < narrowestBar {
			return nil
		}
		return filler.Fill(w, s)
	})
}

func (p *progressBar) show(now progress) {
	p.now.Store(&now)
	p.bar.SetTotal(now.total, false)
	p.bar.SetCurrent(now.done)
}

func (p *progressBar) remove() {
	p.out.divert(nil)
	p.bar.Abort(true)
	p.container.Wait()
}

func countText(done, total int64) string {
	return humanize.Comma(done) + " of " + humanize.Comma(total)
}

func progressText(b store.Batch) string {
	text := countText(b.Done(), b.Files)
	if b.Rate > 0 {
		text += ", " + rateText(b.Rate)
	}
	switch {
	case b.Paused:
		text += ", paused"
	case b.State == store.Enqueueing:
		text += ", enqueueing"
	case b.Rate > 0:
		text += ", " + timeLeftText(b) + " left"
	}
	return text
}

func rateText(rate float64) string {
	if rate < 10 {
		return fmt.Sprintf("%.1f/s", rate)
	}
	return humanize.Comma(int64(rate)) + "/s"
}

func timeLeftText(b store.Batch) string {
	return max(b.TimeLeft().Round(time.Second), time.Second).String()
}
