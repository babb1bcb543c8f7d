package store

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/blob"
	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/solver"
)

// A File is one version of a path, as the view history has it. What is NULL there is zero here.
type File struct {
	Batch, Path string
	Version     int
	Current     bool
	Missing     bool
	Run         int
	Reason      Reason
	Kind        solver.Kind
	KindForced  bool
	State       State
	Verdict     Verdict
	Cause       Cause
	// Error says why the file is invalid, as "path:line:column: message", or failed.
	Error                        string
	ErrorLine, ErrorColumn       int
	OtherProblem                 bool
	Warnings, Deviations         []string
	Unexamined                   bool // solved before deviations were recorded
	Difference                   string
	ExpectedPath, ExpectedSHA256 string
	Comparison                   solver.Comparison
	Cases                        int
	SHA256                       string
	Size                         int64
	Attempts                     int
	SolverVersion, Worker        string
	SolveTime                    time.Duration
	EnqueuedAt, FinishedAt       time.Time
	SupersededAt, RemovedAt      time.Time
	// Result is what solving the file gave, where it was asked for. Its warnings and deviations are in the fields above.
	Result *solver.Result
	// Data is a solved file's exact bytes, where they were asked for. It is nil if they are damaged.
	Data []byte

	id    int64
	words []int64 // its result, if that came with it and is yet to be taken apart
}

// fileColumns selects a File from file_state f.
const fileColumns = `f.id, f.path, f.version, f.is_current, f.missing, f.run_id, f.reason, f.kind, f.kind_forced, f.sha256, f.size,
	f.state, f.cases, f.verdict, f.difference, f.expected_path, f.expected_sha256, f.case_sensitive, f.space_sensitive,
	f.cause, f.error, f.error_line, f.error_column, f.other_problem, f.attempts, f.solver_version, f.worker, f.solve_ns,
	f.enqueued_at, f.finished_at, f.superseded_at, f.removed_at, nullif(f.warnings, '{}'), f.deviations`

func (f *File) decode(row *fields, known names) {
	f.id, f.Path, f.Version, f.Current, f.Missing = row.int64(), row.text(), row.int(), row.bool(), row.bool()
	f.Run, f.Reason = row.int(), Reason(row.name(known))
	f.Kind, f.KindForced, f.SHA256, f.Size = solver.Kind(row.name(known)), row.bool(), row.text(), row.int64()
	f.State, f.Cases, f.Verdict, f.Difference = State(row.name(known)), row.int(), Verdict(row.name(known)), row.text()
	f.ExpectedPath, f.ExpectedSHA256, f.Comparison.Case, f.Comparison.Space = row.text(), row.text(), row.bool(), row.bool()
	f.Cause, f.Error, f.ErrorLine, f.ErrorColumn, f.OtherProblem = Cause(row.text()), row.text(), row.int(), row.int(), row.bool()
	f.Attempts, f.SolverVersion, f.Worker, f.SolveTime = row.int(), row.name(known), row.name(known), time.Duration(row.int64())
	f.EnqueuedAt, f.FinishedAt, f.SupersededAt, f.RemovedAt = row.time(), row.time(), row.time(), row.time()
	f.Warnings, _ = row.texts()
	deviations, unknown := row.texts()
	f.Deviations, f.Unexamined = deviations, unknown && f.State == Solved
}

// queryFiles reads the files that follow FROM, and has room for as many as are likely.
func queryFiles(ctx context.Context, tx pgx.Tx, batch string, likely int, from string, args ...any) ([]File, error) {
	files, known := make([]File, 0, likely), names{}
	err := eachRow(ctx, tx, func(row *fields) {
		files = append(files, File{Batch: batch})
		files[len(files)-1].decode(row, known)
	}, `SELECT `+fileColumns+` FROM `+from, args...)
	return files, err
}

var errPrunedAway = errors.Join(ErrNotFound, ErrPruned)

// Versions lists every version of a path, oldest first and without Result.
func (s *Store) Versions(ctx context.Context, batch, path string) (versions []File, err error) {
	err = s.db().Read(ctx, "read a file", func(tx pgx.Tx) error {
		id, err := postgres.BatchID(ctx, tx, batch)
		if err != nil {
			return err
		}
		if postgres.RefusesText(path) {
			return postgres.NoPath(batch, path)
		}
		versions, err = queryFiles(ctx, tx, batch, 1, `_puzzleq.file_state f WHERE f.batch_id = $1 AND f.path = $2 ORDER BY f.version`, id, path)
		if err == nil && len(versions) == 0 {
			return postgres.NoPath(batch, path)
		}
		return err
	})
	return versions, err
}

// File returns one version of a path with its Result; version 0 is the latest.
func (s *Store) File(ctx context.Context, batch, path string, version int) (File, error) {
	file, err := s.Version(ctx, batch, path, version)
	if err == nil {
		err = s.readResults(ctx, &file)
	}
	return file, err
}

// Version is [Store.File] without the Result, which may be huge.
func (s *Store) Version(ctx context.Context, batch, path string, version int) (File, error) {
	versions, err := s.Versions(ctx, batch, path)
	if err != nil {
		return File{}, err
	}
	latest := versions[len(versions)-1].Version
	i := slices.IndexFunc(versions, func(f File) bool { return f.Version == cmp.Or(version, latest) })
	switch {
	case i >= 0:
		return versions[i], nil
	case version > 0 && version < latest:
		return File{}, postgres.Plain(errPrunedAway, "version %d of %q was pruned; its latest is %d", version, path, latest)
	}
	return File{}, postgres.Plain(ErrNotFound, "%q has no version %d; its latest is %d", path, version, latest)
}

// Input returns a file's exact bytes, or [ErrNotFound] if it was too large to store.
func (s *Store) Input(ctx context.Context, file File) ([]byte, error) {
	return s.readBytes(ctx, file, blob.InputSpan, "was over the size limit, so its bytes are not stored")
}

// Expected returns the exact bytes of a file's expected answer, or [ErrNotFound] if it has none.
func (s *Store) Expected(ctx context.Context, file File) ([]byte, error) {
	return s.readBytes(ctx, file, blob.ExpectedSpan, "has no expected answer")
}

func (s *Store) readBytes(ctx context.Context, file File, columns, absence string) (data []byte, err error) {
	err = s.db().Read(ctx, "read stored bytes", func(tx pgx.Tx) error {
		spans, err := postgres.Collect(ctx, tx, pgx.RowToStructByPos[blob.Span], `SELECT `+columns+` FROM _puzzleq.file f WHERE f.id = $1`, file.id)
		switch {
		case err != nil:
			return err
		case len(spans) == 0:
			return postgres.NoPath(file.Batch, file.Path)
		case spans[0].Blob == 0:
			return postgres.Plain(ErrNotFound, "%q %s", file.Path, absence)
		}
		contents, err := blob.Read(ctx, tx, spans)
		if err != nil {
			return err
		}
		if data = contents[0]; data == nil {
			return blob.ErrDamaged
		}
		return nil
	})
	return data, err
}
