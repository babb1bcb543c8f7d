package web

import (
	"context"
	"slices"
	"sync"

	"github.com/puzzleq/puzzleq/internal/draw"
	"github.com/puzzleq/puzzleq/solver"
	"github.com/puzzleq/puzzleq/store"
)

const (
	// maxChartBytes holds a few of the largest grids.
	maxChartBytes = 128 << 20
	// maxCharts keeps the search short.
	maxCharts = 64
)

// withChart calls use in a turn.
// The file must be solved: one that crashed a worker could crash this process too.
func (s *site) withChart(ctx context.Context, file store.File, at place, use func(*draw.Chart) error) error {
	endTurn, err := s.showing.take(ctx)
	if err != nil {
		return err
	}
	defer endTurn()
	key := chartKey{file.SHA256, file.Kind, at}
	chart := s.charts.find(key)
	if chart == nil {
		input, err := s.db.Input(ctx, file)
		if err != nil {
			return err
		}
		picture, err := solver.Explain(ctx, input, file.Kind, at.Case, at.Pair)
		if err != nil {
			return err
		}
		chart = draw.NewChart(picture)
		s.charts.keep(key, chart, chart.Bytes())
	}
	return use(chart)
}

// A chartKey names a chart by its content, so no entry can go stale.
type chartKey struct {
	sha256 string
	kind   solver.Kind
	at     place
}

// A chartCache spares solving a case again for each step across it. The zero value is empty.
type chartCache struct {
	mu      sync.Mutex
	entries []cachedChart // the most recently used first
}

type cachedChart struct {
	key   chartKey
	chart *draw.Chart
	bytes int
}

func (c *chartCache) find(key chartKey) *draw.Chart {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, e := range c.entries {
		if e.key == key {
			c.putFirst(e)
			return e.chart
		}
	}
	return nil
}

// keep drops the oldest charts that do not fit. A chart above the bound stays
// alone, since that is the one that takes longest to solve.
func (c *chartCache) keep(key chartKey, chart *draw.Chart, bytes int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.putFirst(cachedChart{key, chart, bytes})
	for i := 1; i < len(c.entries); i++ {
		if bytes += c.entries[i].bytes; bytes > maxChartBytes || i == maxCharts {
			c.entries = slices.Delete(c.entries, i, len(c.entries))
		}
	}
}

func (c *chartCache) putFirst(entry cachedChart) {
	others := slices.DeleteFunc(c.entries, func(e cachedChart) bool { return e.key == entry.key })
	c.entries = slices.Insert(others, 0, entry)
}
