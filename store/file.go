package store

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/solver"
)

// A File is one version of an input in a batch, with its outcome. It mirrors a row of the SQL view history; a NULL
// there is a zero value here.
type File struct {
	// Batch is the batch's name, and Path the input's path in it. Path is escaped to be safe to print: a backslash is
	// doubled, and control characters and invalid UTF-8 become \xNN.
	Batch, Path string
	Version     int    // from 1
	Current     bool   // it is the version that is in the batch now
	Missing     bool   // it is in the batch, but no longer in the source
	Run         int    // the id of the run that made this version
	Reason      Reason // why this version exists
	MovedFrom   string // its former path, if that run found that the file had moved

	Kind       solver.Kind
	KindForced bool   // the kind was given, and not taken from the content
	SHA256     string // in hex; empty for a file over the size limit
	Size       int64
	// ExpectedPath, ExpectedSHA256 and Comparison describe its expected answer, if it has one.
	ExpectedPath, ExpectedSHA256 string
	Comparison                   solver.Comparison

	State   State
	Verdict Verdict // of a solved file
	Cause   Cause   // of a failed file
	// Error says why the file is invalid or has failed. For an invalid file it reads "path:line:column: message", and
	// ErrorLine and ErrorColumn have that position.
	Error                  string
	ErrorLine, ErrorColumn int
	OtherProblem           bool     // it is invalid, and looks like an input of another puzzle
	Cases                  int      // how many mazes or boards a solved file has
	Warnings               []string // what was odd about a solved file
	Deviations             []string // how it departs from the contest's format
	Unexamined             bool     // solver version 1 solved it, and recorded no deviations
	// Unanswered says that the file has no expected answer, although another file of its batch has one. It is set
	// only under [Filter.Strict].
	Unanswered bool
	Difference string // for a mismatch, describes the first difference from the expected answer

	Attempts              int    // those that count toward [Policy.MaxAttempts]
	SolverVersion, Worker string // the solver version and the worker that gave the outcome
	SolveTime             time.Duration
	// EnqueuedAt is when this version was accepted, and FinishedAt when it reached its outcome or was cancelled.
	EnqueuedAt, FinishedAt time.Time
	// SupersededAt is when the next version replaced this one, and RemovedAt when its path was removed
	// from the batch.
	SupersededAt, RemovedAt time.Time

	// Result has the answers of a solved file. [Store.File], [Filter.Results] and the diffs fill it in. Its own
	// Warnings and Deviations are empty; use the fields above.
	Result *solver.Result
	// Differences lists the differences of a mismatch, under [Filter.Differences]. It is nil if the
	// stored expected answer is damaged.
	Differences solver.Differences
	// Data has a solved file's exact bytes, under [Filter.Data]. It is nil if they are damaged.
	Data []byte

	id    int64
	batch int32
	words []int64 // its packed answers; empty if they are rows in the table of its kind
}

// isUnexamined is the condition for [File.Unexamined] on f, a row of file_state.
const isUnexamined = `(f.state = 'solved' AND f.deviations IS NULL) IS TRUE`

// queryFiles reads files. from is the query's text after FROM, and must give rows of file_state as f. likely is the
// expected number of rows.
func queryFiles(ctx context.Context, tx pgx.Tx, batches []Batch, likely int, from string, args ...any) ([]File, error) {
	files, f, names := make([]File, 0, likely), File{}, make(map[int32]string, len(batches))
	for _, b := range batches {
		names[b.id] = b.Name
	}
	fields := []any{
		&f.id, &f.batch, &f.Path, &f.Version, &f.Current, &f.Missing, &f.Run, (*string)(&f.Reason), &f.MovedFrom,
		(*string)(&f.Kind), &f.KindForced, &f.SHA256, &f.Size,
		&f.ExpectedPath, &f.ExpectedSHA256, &f.Comparison.Case, &f.Comparison.Space,
		(*string)(&f.State), (*string)(&f.Verdict), (*string)(&f.Cause),
		&f.Error, &f.ErrorLine, &f.ErrorColumn, &f.OtherProblem,
		&f.Cases, &f.Warnings, &f.Deviations, &f.Unexamined, &f.Difference,
		&f.Attempts, &f.SolverVersion, &f.Worker, (*int64)(&f.SolveTime),
		&f.EnqueuedAt, orZero(&f.FinishedAt), orZero(&f.SupersededAt), orZero(&f.RemovedAt), &f.words,
	}
	err := postgres.Each(ctx, tx, fields, func() {
		f.Batch = names[f.batch]
		files = append(files, f)
	}, `
		SELECT f.id, f.batch_id, f.path, f.version, f.is_current, f.missing, coalesce(f.run_id, 0), coalesce(f.reason, ''), coalesce(f.moved_from, ''),
		       coalesce(f.kind, ''), f.kind_forced, coalesce(f.sha256, ''), f.size,
		       coalesce(f.expected_path, ''), coalesce(f.expected_sha256, ''), f.case_sensitive, f.space_sensitive,
		       coalesce(f.state, ''), coalesce(f.verdict, ''), coalesce(f.cause, ''),
		       coalesce(f.error, ''), coalesce(f.error_line, 0), coalesce(f.error_column, 0), f.other_problem,
		       coalesce(f.cases, 0), nullif(f.warnings, '{}'), nullif(f.deviations, '{}'), `+isUnexamined+`, coalesce(f.difference, ''),
		       f.attempts, coalesce(f.solver_version, ''), coalesce(f.worker, ''), coalesce(f.solve_ns, 0),
		       f.enqueued_at, f.finished_at, f.superseded_at, f.removed_at, f.words
		FROM `+from, args...)
	return files, err
}

// orZero reads NULL as the zero time.
func orZero(t *time.Time) *zeronull.Timestamptz { return (*zeronull.Timestamptz)(t) }

// errPrunedAway reports a version that is not found because it was pruned.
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
		versions, err = queryFiles(ctx, tx, []Batch{{id: id, Name: batch}}, 1, `_puzzleq.file_state f WHERE f.batch_id = $1 AND f.path = $2 ORDER BY f.version`, id, path)
		if err == nil && len(versions) == 0 {
			return postgres.NoPath(batch, path)
		}
		return err
	})
	return versions, err
}

// Forerunners lists the versions that a file had at other paths before it was moved, oldest first and
// without Result. Pass it what [Store.Versions] returned, up to the version in question. The list goes
// back no further than a pruned version.
func (s *Store) Forerunners(ctx context.Context, versions []File) (earlier []File, err error) {
	for moved := lastMove(versions); moved >= 0; {
		arrival := versions[moved]
		if versions, err = s.Versions(ctx, arrival.Batch, arrival.MovedFrom); errors.Is(err, ErrNotFound) {
			break
		} else if err != nil {
			return nil, err
		}
		versions = slices.DeleteFunc(versions, func(f File) bool { return f.Run >= arrival.Run })
		moved = lastMove(versions)
		earlier = slices.Concat(versions[max(moved, 0):], earlier)
	}
	return earlier, nil
}

// lastMove returns the index of the last version that came from another path, or -1.
func lastMove(versions []File) int {
	i := len(versions) - 1
	for i >= 0 && versions[i].MovedFrom == "" {
		i--
	}
	return i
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
