package intake

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/internal/pack"
	"github.com/puzzleq/puzzleq/internal/postgres"
)

// The reasons of [Options.SkipOthers].
const (
	skipOtherInput  = "another problem's input"
	skipOtherAnswer = "another problem's answer"
)

// A SkipCount is the files that were passed over for one reason.
type SkipCount struct {
	Reason    string
	Files     int64
	FirstPath string
}

// A skipTally sums up the skips of one scan.
type skipTally struct {
	byReason           map[string]SkipCount
	unreadable         map[string]bool
	unreadableSettings bool
	withheld           map[string]bool // see [Chunk.Withheld]
}

func (t *skipTally) add(skips []Skip) {
	if t.byReason == nil {
		t.byReason, t.unreadable = map[string]SkipCount{}, map[string]bool{}
	}
	for _, skip := range skips {
		if skip.Unreadable {
			t.unreadable[skip.Path] = true
			t.unreadableSettings = t.unreadableSettings || naming.MayBeSettings(skip.Path)
			continue
		}
		c := t.byReason[skip.Reason]
		t.byReason[skip.Reason] = SkipCount{skip.Reason, c.Files + 1, min(cmp.Or(c.FirstPath, skip.Path), skip.Path)}
	}
}

func (t *skipTally) counts() []SkipCount {
	counts := slices.AppendSeq([]SkipCount{}, maps.Values(t.byReason))
	slices.SortFunc(counts, func(a, b SkipCount) int {
		return cmp.Or(cmp.Compare(b.Files, a.Files), cmp.Compare(a.Reason, b.Reason))
	})
	return counts
}

// hides reports whether path, or a folder or archive above it, was unreadable or withheld.
func (t *skipTally) hides(path string) bool {
	for folder := range folders(path) {
		if t.unreadable[folder] || t.withheld[folder] {
			return true
		}
	}
	return t.unreadable[path] || t.withheld[path]
}

func (s *Scan) isRefused(path string) bool { return s.refused[path].Unreadable }

// forgetUnreadable opens a scan, which tries those paths afresh.
func (l *lease) forgetUnreadable(ctx context.Context, tx pgx.Tx) error {
	rows, args := l.rows(`_puzzleq.skip`)
	tag, err := tx.Exec(ctx, `
		DELETE FROM _puzzleq.skip WHERE batch_id = $1 AND path = ANY (ARRAY(SELECT path FROM `+rows+` WHERE unreadable))`, args...)
	l.hadUnreadable = tag.RowsAffected() > 0
	return err
}

// insertSkips does not even lock the rows that would not change, which is most of them on a second scan.
func (l *lease) insertSkips(ctx context.Context, tx pgx.Tx, skips []Skip) error {
	if len(skips) == 0 {
		return nil
	}
	paths, reasons, unreadable := make([]string, len(skips)), make([]string, len(skips)), make([]bool, len(skips))
	for i, skip := range skips {
		paths[i], reasons[i], unreadable[i] = skip.Path, skip.Reason, skip.Unreadable
	}
	_, err := tx.Exec(ctx, `
		WITH s AS (
		    SELECT DISTINCT ON (path) * FROM unnest($3::text[], $4::text[], $5::boolean[]) s (path, reason, unreadable)
		    ORDER BY path, unreadable DESC),
		remembered AS (INSERT INTO _puzzleq.unreadable SELECT $1, $2, path, reason FROM s WHERE unreadable ON CONFLICT DO NOTHING)
		INSERT INTO _puzzleq.skip AS old (batch_id, path, reason, unreadable)
		SELECT $1, * FROM s
		WHERE unreadable OR reason IS DISTINCT FROM (SELECT reason FROM _puzzleq.skip WHERE batch_id = $1 AND path = s.path)
		ON CONFLICT (batch_id, path) DO UPDATE SET reason = excluded.reason, unreadable = excluded.unreadable
		WHERE NOT old.unreadable AND (excluded.unreadable OR old.reason <> excluded.reason)`, l.batch, l.run, paths, reasons, unreadable)
	return err
}

// skipUnused skips the expected answers that no input took, and returns the others, except in a first scan.
func (s *Scan) skipUnused(ctx context.Context) (used pathSet, err error) {
	var skips []Skip
	s.tally.Answers, s.tally.Unpaired = 0, 0
	for i, e := range s.expected {
		path := s.pairing.Path(i)
		if e.used && s.isRefused(path) {
			skips = append(skips, s.refused[path])
			continue
		}
		if e.used {
			s.tally.Answers++
			if !s.isFirst() {
				used.add(path)
			}
			continue
		}
		reason, unpaired := s.pairing.WhyUnused(i)
		if e.ofOther {
			reason = skipOtherAnswer
		} else if e.orphan {
			reason = naming.NoInput
		} else if unpaired {
			s.tally.Unpaired++
			s.tally.FirstUnpaired = min(cmp.Or(s.tally.FirstUnpaired, path), path)
		}
		skips = append(skips, Skip{Path: path, Reason: reason})
	}
	for step := range slices.Chunk(skips[s.unusedSkipped:], pack.MaxFiles) {
		if _, err := s.Store(ctx, Parcel{skips: step}); err != nil {
			return used, err
		}
		s.unusedSkipped += len(step)
	}
	return used, nil
}

// forgetSkips deletes what earlier scans skipped and this one has used or, with sync or if it is narrow, has not found.
func (s *Scan) forgetSkips(ctx context.Context, tx pgx.Tx, answers *pathSet) error {
	if s.isFirst() {
		return nil
	}
	var path string
	var outdated []string
	rows, args := s.lease.rows(`_puzzleq.skip`)
	err := postgres.Each(ctx, tx, []any{&path}, func() {
		if s.met.has(path) || answers.has(path) || s.tidies() && !s.skipped.has(path) && s.isGone(path, s.presenceOf(path)) {
			outdated = append(outdated, path)
		}
	}, `SELECT path FROM `+rows+` WHERE NOT unreadable`, args...)
	if err != nil {
		return err
	}
	_, err = tx.Exec(ctx, `
		DELETE FROM _puzzleq.skip WHERE ctid = ANY (ARRAY(
		    SELECT (SELECT ctid FROM _puzzleq.skip WHERE batch_id = $1 AND path = old.path) FROM unnest($2::text[]) old (path)))`, s.lease.batch, outdated)
	return err
}
