package enqueue

import (
	"context"
	"errors"
	"maps"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/internal/source"
	"github.com/puzzleq/puzzleq/store"
)

// ErrOutsideRoot reports a source outside the folder that the paths of its batch are relative to.
var ErrOutsideRoot = source.ErrOutsideRoot

// Forget names the remembered settings that a run clears. A batch remembers [Options.Answers], [Options.Kind] and
// [Options.Root] from the last run that set them, so leaving one of them empty does not clear it.
type Forget struct{ Answers, Kind, Root bool }

// settings says how a run reads its sources: the batch's stored settings, overridden by the run's options.
type settings struct {
	store.Settings
	spec source.Spec
}

// recall returns the settings for a run into a batch. batch is 0 if it does not exist yet.
func (p *producer) recall(ctx context.Context, tx pgx.Tx, batch int32) (s settings, err error) {
	s.spec = p.spec
	lone := s.spec.LoneArchive()
	err = tx.QueryRow(ctx, `
		SELECT answers, coalesce(kind, ''), coalesce(root, ''), bases,
		       $2 <> '' AND EXISTS (SELECT FROM _puzzleq.file WHERE batch_id = $1 AND path > $2 || '/' AND path < $2 || '0' AND is_current)
		FROM _puzzleq.batch WHERE id = $1`, batch, lone).Scan(&s.Answers, (*string)(&s.Kind), &s.Root, &s.spec.Bases, &s.spec.KeepsName)
	if err != nil && !errors.Is(err, pgx.ErrNoRows) {
		return s, err
	}
	if !p.remembered {
		s.override(p.options)
	}
	if s.spec, err = s.spec.With(s.Answers, s.Kind, s.Root); errors.Is(err, ErrOutsideRoot) {
		err = postgres.Plain(err, "%v; the batch remembers --root %s, and --root '' clears that", err, s.Root)
	}
	return s, err
}

func (s *settings) override(o Options) {
	answers, root := s.spec.Settings()
	if len(answers) > 0 || o.Forget.Answers {
		s.Answers = answers
	}
	if o.Kind != "" || o.Forget.Kind {
		s.Kind = o.Kind
	}
	if root != "" || o.Forget.Root {
		s.Root = root
	}
}

// readsAlike reports whether reading the sources with s and with other would give the same entries.
func (s *settings) readsAlike(other *settings) bool {
	return s.Flags() == other.Flags() && maps.Equal(s.spec.Places(), other.spec.Places())
}

// remember stores the settings in the batch. It must run before any file that was read with them is stored.
func (a *applier) remember(ctx context.Context) error {
	return a.write(ctx, "store the batch's settings", func(tx pgx.Tx) error {
		_, err := tx.Exec(ctx, `UPDATE _puzzleq.batch SET answers = $2, kind = nullif($3, ''), root = nullif($4, ''), bases = $5 WHERE id = $1`,
			a.batch, a.settings.Answers, string(a.settings.Kind), a.settings.Root, a.list.Bases())
		return err
	})
}
