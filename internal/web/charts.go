package web

import (
	"context"

	"github.com/puzzleq/puzzleq/internal/draw"
	"github.com/puzzleq/puzzleq/solver"
	"github.com/puzzleq/puzzleq/store"
)

// withChart calls use with the chart of a case or pair, while it holds a turn of s.showing to bound memory.
// The file must be solved: one that crashed a worker could crash this process too.
func (s *site) withChart(ctx context.Context, file store.File, at place, use func(*draw.Chart) error) error {
	endTurn, err := s.showing.take(ctx)
	if err != nil {
		return err
	}
	defer endTurn()
	key := chartKey{file.SHA256, file.Kind, at}
	if last := s.lastChart.Load(); last != nil && last.key == key {
		return use(last.chart)
	}
	input, err := s.db.Input(ctx, file)
	if err != nil {
		return err
	}
	picture, err := solver.Explain(ctx, input, file.Kind, at.Case, at.Pair)
	if err != nil {
		return err
	}
	chart := draw.NewChart(picture)
	s.lastChart.Store(&keptChart{key, chart})
	return use(chart)
}

// A keptChart caches the latest chart, so that its case is not solved again for each image, pan or zoom.
type keptChart struct {
	key   chartKey
	chart *draw.Chart
}

// A chartKey names a chart by its content, so that it cannot go stale.
type chartKey struct {
	sha256 string
	kind   solver.Kind
	at     place
}
