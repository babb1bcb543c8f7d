package cli

import (
	"context"
	"path"
	"strings"

	"github.com/puzzleq/puzzleq/internal/label"
	"github.com/puzzleq/puzzleq/store"
)

// maxCandidates bounds the search for a path that the user may have meant.
const maxCandidates = 1000

// nearPath returns the path of a batch that a wrong one most likely stands for, or "". That one has the same
// file name but for its letter case or ending, and of those the most folders in common.
func nearPath(ctx context.Context, db *store.Store, batch, wrong string) (near string) {
	best := 0
	for f, err := range db.Files(ctx, store.Filter{Batch: batch, Search: stem(path.Base(wrong)), Limit: maxCandidates}) {
		if score := max(closeness(wrong, f.Path), closeness(wrong, f.ExpectedPath)); err == nil && score > best {
			near, best = f.Path, score
		}
	}
	return near
}

func stem(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// closeness is 0 for two paths whose file names differ in more than their case and ending.
func closeness(wrong, stored string) (score int) {
	a, b := strings.Split(label.Fold(wrong), "/"), strings.Split(label.Fold(stored), "/")
	i, j := len(a)-1, len(b)-1
	if stem(a[i]) != stem(b[j]) || stem(a[i]) == "" {
		return 0
	}
	if score = 1; a[i] == b[j] {
		score++
	}
	for i, j = i-1, j-1; i >= 0 && j >= 0 && a[i] == b[j]; i, j = i-1, j-1 {
		score += 2
	}
	return score
}
