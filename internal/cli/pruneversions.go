package cli

import (
	"context"

	"github.com/puzzleq/puzzleq/internal/record"
	"github.com/puzzleq/puzzleq/store"
)

type oldVersions struct {
	batch    string
	versions int64
}

func (a *app) pruneVersions(ctx context.Context, db *store.Store, flags pruneFlags) error {
	batches, err := a.choosePrunable(ctx, db, flags)
	if err != nil {
		return err
	}
	var found []oldVersions
	var total int64
	for _, batch := range batches {
		versions, err := db.OldVersions(ctx, batch, flags.versionsOlderThan)
		if err != nil {
			return err
		}
		if total += versions; versions > 0 {
			found = append(found, oldVersions{batch.Name, versions})
		}
	}
	if total == 0 {
		a.stderr.say("No version was replaced or removed that long ago.")
	}
	agreed, err := agreeToDelete(ctx, a, flags, count(total, "old version"), found, func(old oldVersions) []record.Field {
		return []record.Field{record.Text("batch", old.batch), record.Int("versions", old.versions)}
	})
	if err != nil || !agreed {
		return err
	}
	// With no old versions, this still finishes an interrupted prune.
	var deleted int64
	for _, batch := range batches {
		versions, err := db.PruneVersions(ctx, batch, flags.versionsOlderThan)
		if err != nil {
			return hintedError{err, "No current version was touched. To go on, run the same command again."}
		}
		deleted += versions
	}
	if deleted > 0 {
		a.stderr.say("Deleted %s.", count(deleted, "old version"))
	}
	return nil
}
