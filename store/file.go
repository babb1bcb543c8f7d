package store

import (
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"github.com/puzzleq/puzzleq/solver"
)

// A State says how far a file has come.
type State string

// The states of a file.
const (
	Queued    State = "queued"
	Running   State = "running"
	Solved    State = "solved"
	Invalid   State = "invalid" // the file's own fault; never retried
	Failed    State = "failed"  // see [Cause]
	Cancelled State = "cancelled"
)

// States returns every state of a file.
func States() []State { return []State{Queued, Running, Solved, Invalid, Failed, Cancelled} }

// A File is one version of a path, as the view history has it. What is NULL there is zero here.
type File struct {
	Batch, Path string
	Version     int
	Current     bool
	Kind        solver.Kind
	KindForced  bool
	State       State
	Verdict     Verdict
	Cause       Cause
	// Error says why the file is invalid, as "path:line:column: message", or failed.
	Error                  string
	ErrorLine, ErrorColumn int
	Warnings               []string
	Difference             string
	ExpectedPath           string
	Cases                  int
	SHA256                 string
	Size                   int64
	Attempts               int
	SolverVersion, Worker  string
	SolveTime              time.Duration
	EnqueuedAt, FinishedAt time.Time
	// Result holds a solved file's answers, where they were asked for. Its warnings are in Warnings.
	Result *solver.Result

	id int64
}

// fileColumns selects a File from file_state f.
const fileColumns = `f.id, f.path, f.version, f.is_current, coalesce(f.kind, ''), f.kind_forced, f.state, coalesce(f.verdict, ''),
	coalesce(f.cause, ''), coalesce(f.error, ''), coalesce(f.error_line, 0), coalesce(f.error_column, 0), nullif(f.warnings, '{}'),
	coalesce(f.difference, ''), coalesce(f.expected_path, ''), coalesce(f.cases, 0), coalesce(f.sha256, ''), f.size, f.attempts,
	coalesce(f.solver_version, ''), coalesce(f.worker, ''), coalesce(f.solve_ns, 0), f.enqueued_at, f.finished_at`

func queryFiles(ctx context.Context, tx pgx.Tx, batch, from string, args ...any) ([]File, error) {
	rows, err := tx.Query(ctx, `SELECT `+fileColumns+` FROM `+from, args...)
	if err != nil {
		return nil, err
	}
	var files []File
	f := File{Batch: batch}
	_, err = pgx.ForEachRow(rows, []any{
		&f.id, &f.Path, &f.Version, &f.Current, (*string)(&f.Kind), &f.KindForced, (*string)(&f.State), (*string)(&f.Verdict),
		(*string)(&f.Cause), &f.Error, &f.ErrorLine, &f.ErrorColumn, &f.Warnings,
		&f.Difference, &f.ExpectedPath, &f.Cases, &f.SHA256, &f.Size, &f.Attempts,
		&f.SolverVersion, &f.Worker, (*int64)(&f.SolveTime), &f.EnqueuedAt, (*zeronull.Timestamptz)(&f.FinishedAt),
	}, func() error {
		files = append(files, f)
		f.Warnings = nil
		return nil
	})
	return files, err
}

// Versions lists every version of a path, oldest first and without Result. The last is the current one.
func (s *Store) Versions(ctx context.Context, batch, path string) (versions []File, err error) {
	err = s.read(ctx, "read a file", func(tx pgx.Tx) error {
		id, err := batchID(ctx, tx, batch)
		if err != nil {
			return err
		}
		if notStorable(path) {
			return noPath(batch, path)
		}
		versions, err = queryFiles(ctx, tx, batch, `_puzzleq.file_state f WHERE f.batch_id = $1 AND f.path = $2 ORDER BY f.version`, id, path)
		if err == nil && len(versions) == 0 {
			return noPath(batch, path)
		}
		return err
	})
	return versions, err
}

// File returns one version of a path with its Result; version 0 is the current one.
func (s *Store) File(ctx context.Context, batch, path string, version int) (File, error) {
	versions, err := s.Versions(ctx, batch, path)
	if err != nil {
		return File{}, err
	}
	if version == 0 {
		version = len(versions)
	}
	if version < 1 || version > len(versions) {
		return File{}, &plainError{ErrNotFound, fmt.Sprintf("%q has no version %d; its latest is %d", path, version, len(versions))}
	}
	chosen := versions[version-1 : version]
	err = s.read(ctx, "read answers", func(tx pgx.Tx) error { return readResults(ctx, tx, chosen) })
	return chosen[0], err
}

// Input returns a file's exact bytes, or [ErrNotFound] if it was too large to store.
func (s *Store) Input(ctx context.Context, file File) ([]byte, error) {
	return s.readBytes(ctx, file, inputSpan, "was over the size limit, so its bytes are not stored")
}

// Expected returns the exact bytes of a file's expected answer, or [ErrNotFound] if it has none.
func (s *Store) Expected(ctx context.Context, file File) ([]byte, error) {
	return s.readBytes(ctx, file, expectedSpan, "has no expected answer")
}

func (s *Store) readBytes(ctx context.Context, file File, columns, absence string) (data []byte, err error) {
	err = s.read(ctx, "read stored bytes", func(tx pgx.Tx) error {
		spans, err := collect(ctx, tx, func(row pgx.CollectableRow) (at span, err error) {
			err = row.Scan(&at.blob, &at.offset, &at.size)
			return at, err
		}, `SELECT `+columns+` FROM _puzzleq.file f WHERE f.id = $1`, file.id)
		switch {
		case err != nil:
			return err
		case len(spans) == 0:
			return noPath(file.Batch, file.Path)
		case spans[0].blob == 0:
			return &plainError{ErrNotFound, fmt.Sprintf("%q %s", file.Path, absence)}
		}
		contents, err := readSpans(ctx, tx, spans)
		if err != nil {
			return err
		}
		if data = contents[0]; data == nil {
			return errDamaged
		}
		return nil
	})
	return data, err
}
