package record

import (
	"context"
	"slices"

	"github.com/puzzleq/puzzleq/internal/table"
	"github.com/puzzleq/puzzleq/store"
)

// Details is a file with its answers and its history.
type Details struct {
	store.File
	Tries    []store.Attempt
	Versions []store.File
	// Forerunners are the versions that it had at other paths, before it was moved.
	Forerunners []store.File
	InBatch     store.Batch
}

// ReadDetails adds the differences, attempts and versions to a file, whose Result must be set.
func ReadDetails(ctx context.Context, db *store.Store, file store.File) (d Details, err error) {
	d.File = file
	if d.Differences, err = db.Differences(ctx, file); err != nil {
		return d, err
	} else if len(d.Differences) > 0 {
		d.Difference = d.Differences[0].Description // an earlier release may have named another place
	}
	if d.Tries, err = db.Attempts(ctx, file); err != nil {
		return d, err
	}
	if d.Versions, err = db.Versions(ctx, file.Batch, file.Path); err != nil {
		return d, err
	}
	upToThis := slices.DeleteFunc(slices.Clone(d.Versions), func(f store.File) bool { return f.Version > file.Version })
	if d.Forerunners, err = db.Forerunners(ctx, upToThis); err != nil {
		return d, err
	}
	d.InBatch, err = db.Batch(ctx, file.Batch)
	return d, err
}

// Fields describes the file for a program.
func (d Details) Fields(format table.Format) []Field {
	missing := table.Bool(d.Missing)
	if d.InBatch.MissingUnknown && !d.Missing {
		missing = table.Null()
	}
	fields := AppendFile([]Field{Text("batch", d.Batch)}, format, &d.File, false)
	fields = append(fields, []Field{
		TextOrNull("cause", d.Cause), TextOrNull("expected_path", d.ExpectedPath), TextOrNull("sha256", d.SHA256),
		Int("size", d.Size), Int("version", d.Version), Bool("is_current", d.Current),
		TextOrNull("solver_version", d.SolverVersion), Time("enqueued_at", d.EnqueuedAt),
		TimeOrNull("finished_at", d.FinishedAt),
		Of("attempts", Nested(d.Tries, Attempt)), Of("versions", Nested(d.Versions, Version)),
		Bool("other_problem", d.OtherProblem), Of("missing", missing),
		IntOrNull("run", d.Run), TextOrNull("reason", d.Reason), TextOrNull("expected_sha256", d.ExpectedSHA256),
		TimeOrNull("superseded_at", d.SupersededAt), TimeOrNull("removed_at", d.RemovedAt),
	}...)
	if format == table.CSV {
		fields = append(fields, deviationsField(&d.File)) // here, so that the other columns keep their places
	}
	return append(fields, Of("differences", Nested(d.Differences, Difference)),
		TextOrNull("moved_from", d.MovedFrom), Of("before_moving", Nested(d.Forerunners, Forerunner)))
}

// Attempt describes one attempt at a file.
func Attempt(a store.Attempt) []Field {
	return []Field{
		Int("attempt", a.Number), Text("worker", a.Worker), Time("started_at", a.StartedAt),
		Time("finished_at", a.FinishedAt), Text("outcome", a.Outcome), Bool("counted", a.Counted),
		TextOrNull("error", a.Error),
	}
}

// Version describes a file among its other versions.
func Version(f store.File) []Field {
	return []Field{
		Int("version", f.Version), Time("enqueued_at", f.EnqueuedAt), Text("state", f.State),
		TextOrNull("verdict", f.Verdict), Int("size", f.Size), TextOrNull("solver_version", f.SolverVersion),
		IntOrNull("run", f.Run), TextOrNull("reason", f.Reason), TimeOrNull("removed_at", f.RemovedAt),
		TextOrNull("moved_from", f.MovedFrom),
	}
}

// Forerunner describes a version at another path.
func Forerunner(f store.File) []Field { return append([]Field{Text("path", f.Path)}, Version(f)...) }
