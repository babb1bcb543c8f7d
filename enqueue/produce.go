package enqueue

import (
	"context"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/puzzleq/puzzleq/internal/intake"
	"github.com/puzzleq/puzzleq/internal/pack"
	"github.com/puzzleq/puzzleq/internal/source"
)

const (
	// writers lets one pack be compressed while another commits.
	writers = 2
	// maxChunkAge gets the files of a slow stream solved while it trickles.
	maxChunkAge = 500 * time.Millisecond
	// lull is how long a source may take over a chunk before nothing is kept back for it any more.
	lull = maxChunkAge * 4 / 5
	// arenaBlock is the unit in which small files' bytes are copied.
	arenaBlock = 128 << 10
	// largeFile is the size from which a file is stored in place rather than copied and queued.
	largeFile = 2 << 20
)

// A reader hands each entry of the sources to take, which returns it with its role.
type reader func(ctx context.Context, take func(source.Entry) (item, error)) error

// produce passes what is read to the scan: in chunks to a feed, and from there in parcels to the writers.
func (p *producer) produce(ctx context.Context, scan *intake.Scan, read reader) error {
	group, ctx := errgroup.WithContext(ctx)
	g, parcels := &gatherer{full: make(chan intake.Chunk)}, make(chan intake.Parcel)
	for range writers {
		group.Go(func() error {
			for parcel := range parcels {
				tasks, err := scan.Store(ctx, parcel)
				if p.announce(scan, tasks); err != nil {
					return err
				}
			}
			return nil
		})
	}
	group.Go(func() error {
		defer close(parcels)
		feed := scan.Feed(func(parcel intake.Parcel) error { return send(ctx, parcels, parcel) })
		defer feed.Close()
		return pour(ctx, g.full, feed)
	})
	group.Go(func() error {
		defer close(g.full)
		stopFlushing := g.flushWhenOld(ctx)
		err := read(ctx, func(entry source.Entry) (item, error) {
			it := classify(entry, p.rules, p.options.Kind)
			if it.Err != nil {
				p.options.Logger.Warn("cannot read "+it.path, "error", it.Err)
			}
			if len(it.data) < largeFile {
				return it, g.add(ctx, it)
			}
			var alone intake.Chunk
			it.addTo(&alone)
			return it, p.add(ctx, scan, alone)
		})
		if stopFlushing(); err != nil {
			return err
		}
		return g.flush(ctx)
	})
	return group.Wait()
}

// add stores a chunk at once.
func (p *producer) add(ctx context.Context, scan *intake.Scan, chunk intake.Chunk) error {
	tasks, err := scan.Add(ctx, chunk)
	p.announce(scan, tasks)
	return err
}

// pour gives the chunks to a feed, which it flushes at their end, and for as long as they come slowly.
func pour(ctx context.Context, chunks <-chan intake.Chunk, feed *intake.Feed) (err error) {
	for slow := false; err == nil; {
		select {
		case <-time.After(lull):
			slow, err = true, feed.Flush()
		case chunk, more := <-chunks:
			if !more {
				return feed.Flush()
			}
			if err = feed.Add(ctx, chunk); err == nil && slow {
				slow, err = false, feed.Flush()
			}
		}
	}
	return err
}

func send[T any](ctx context.Context, to chan<- T, value T) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case to <- value:
		return nil
	}
}

// A gatherer collects items into chunks that fit a pack.
type gatherer struct {
	full chan intake.Chunk

	mu      sync.Mutex
	chunk   intake.Chunk
	load    pack.Load
	started time.Time // zero while the chunk is empty
	arena   []byte
}

func (g *gatherer) add(ctx context.Context, it item) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	for !g.load.Add(int64(len(it.data)), it.profile.Work) {
		if err := g.flush(ctx); err != nil {
			return err
		}
	}
	if g.started.IsZero() {
		g.started = time.Now()
	}
	it.data = g.keep(it.data)
	it.addTo(&g.chunk)
	if g.load.Full() {
		return g.flush(ctx)
	}
	return nil
}

// keep copies data, which the walk is about to overwrite.
func (g *gatherer) keep(data []byte) []byte {
	if len(data) > cap(g.arena)-len(g.arena) {
		g.arena = make([]byte, 0, max(len(data), arenaBlock))
	}
	from := len(g.arena)
	g.arena = append(g.arena, data...)
	return g.arena[from:len(g.arena):len(g.arena)]
}

func (g *gatherer) flush(ctx context.Context) error {
	if g.started.IsZero() {
		return nil
	}
	if err := send(ctx, g.full, g.chunk); err != nil {
		return err
	}
	// The next chunk is most likely much like this one.
	room := func(n int) int { return min(n+n/8, pack.MaxFiles) }
	g.chunk = intake.Chunk{Inputs: make([]intake.Input, 0, room(len(g.chunk.Inputs))), Answers: make([]intake.Expected, 0, room(len(g.chunk.Answers)))}
	g.load, g.started = pack.Load{}, time.Time{}
	return nil
}

// flushWhenOld watches the chunk's age until the function that it returns is called.
func (g *gatherer) flushWhenOld(ctx context.Context) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var watcher sync.WaitGroup
	watcher.Go(func() {
		for ticks := time.Tick(maxChunkAge / 2); ; {
			select {
			case <-ctx.Done():
				return
			case <-ticks:
			}
			g.mu.Lock()
			if time.Since(g.started) > maxChunkAge {
				_ = g.flush(ctx) // it fails only when ctx has ended, and keeps the chunk
			}
			g.mu.Unlock()
		}
	})
	return func() { cancel(); watcher.Wait() }
}
