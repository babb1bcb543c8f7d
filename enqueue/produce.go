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
	// writers lets one chunk be hashed and compressed while another commits.
	writers = 2
	// maxChunkAge gets the files of a slow stream solved while it trickles.
	maxChunkAge = 500 * time.Millisecond
	// arenaBlock is the unit in which small files' bytes are copied.
	arenaBlock = 128 << 10
	// largeFile is the size from which a file is stored in place rather than copied and queued.
	largeFile = 2 << 20
)

// A reader hands each entry of the sources to take, which returns it with its role.
type reader func(ctx context.Context, take func(source.Entry) (item, error)) error

// produce passes what is read to write in chunks.
func (p *producer) produce(ctx context.Context, read reader, write func(context.Context, intake.Chunk) error) error {
	group, ctx := errgroup.WithContext(ctx)
	g := &gatherer{full: make(chan intake.Chunk)}
	for range writers {
		group.Go(func() error {
			for chunk := range g.full {
				if err := write(ctx, chunk); err != nil {
					return err
				}
			}
			return nil
		})
	}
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
			return it, write(ctx, alone)
		})
		if stopFlushing(); err != nil {
			return err
		}
		return g.flush(ctx)
	})
	return group.Wait()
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
	select {
	case <-ctx.Done():
		return ctx.Err()
	case g.full <- g.chunk:
	}
	g.chunk = intake.Chunk{Inputs: make([]intake.Input, 0, len(g.chunk.Inputs))}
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
