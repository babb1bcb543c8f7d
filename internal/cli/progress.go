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

	"github.com/puzzleq/puzzleq/store"
)

// progressEvery is also how long a job runs before it gets a bar at all.
const progressEvery = 200 * time.Millisecond

// progressMargin keeps the line from wrapping, and so from staying behind, when an echoed ^C shifts it.
const progressMargin = 3

// showProgress follows a batch on a terminal until the function that it returns is called.
func (a *app) showProgress(ctx context.Context, db *store.Store, name string) (stop func()) {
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
				// The command's own calls report any error. A query cut short would cost a connection.
				query, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
				batch, err := db.Batch(query, name)
				if cancel(); err != nil {
					continue
				}
				if bar == nil {
					bar = newProgressBar(a.stderr)
				}
				bar.show(batch)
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
	batch     atomic.Pointer[store.Batch]
}

func newProgressBar(out *messages) *progressBar {
	p := &progressBar{out: out, container: mpb.New(mpb.WithOutput(out.terminal), mpb.WithWidth(30))}
	p.batch.Store(&store.Batch{})
	p.bar = p.container.AddBar(0, mpb.BarFillerMiddleware(leaveMargin), mpb.AppendDecorators(decor.Any(func(s decor.Statistics) string {
		text := progressText(*p.batch.Load())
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

func (p *progressBar) show(batch store.Batch) {
	p.batch.Store(&batch)
	p.bar.SetTotal(batch.Files, false)
	p.bar.SetCurrent(batch.Done())
}

func (p *progressBar) remove() {
	p.out.divert(nil)
	p.bar.Abort(true)
	p.container.Wait()
}

func progressText(b store.Batch) string {
	text := fmt.Sprintf("%s of %s", humanize.Comma(b.Done()), humanize.Comma(b.Files))
	if b.Rate > 0 {
		text += ", " + rateText(b.Rate)
	}
	switch {
	case b.State == store.Enqueueing:
		text += ", reading"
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
