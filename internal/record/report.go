package record

import (
	"slices"
	"time"

	"github.com/puzzleq/puzzleq/internal/table"
	"github.com/puzzleq/puzzleq/store"
)

// A Report is the outcome of an enqueue or a retry.
type Report struct {
	Name           string
	Tally          *store.Tally // nil for a retry
	Retried        int64
	Run            int
	Batch          store.Batch // as [store.Store.Count] gives it; zero for a dry run
	DryRun, Waited bool
	Elapsed        time.Duration
}

// Fields describes the outcome for a program.
func (r Report) Fields() []Field {
	fields := []Field{Text("batch", r.Name)}
	if t := r.Tally; t != nil {
		var skipped int64
		for _, s := range t.Skipped {
			skipped += s.Files
		}
		fields = append(fields, []Field{
			Bool("dry_run", r.DryRun), Int("new", t.New), Int("changed", t.Changed),
			Int("unchanged", t.Unchanged), Int("answers", t.Answers), Int("skipped", skipped),
			Of("skipped_by_reason", Nested(t.Skipped, skipFields)), Int("unreadable", t.Unreadable),
			Int("resumed", t.Resumed), Int("left", t.Left),
		}...)
	} else {
		fields = append(fields, Int("retried", r.Retried))
	}
	fields = append(fields, r.unlessDry(Counts(r.Batch))...)
	fields = append(fields, Of("seconds", decimal(r.Elapsed.Seconds(), 3)), Int("other_problems", r.OtherProblems()))
	if t := r.Tally; t != nil {
		fields = append(fields, Int("unpaired_answers", t.Unpaired),
			TextOrNull("first_unpaired_answer", t.FirstUnpaired), Int("removed", t.Removed),
			Int("missing", len(t.MissingPaths)), Of("first_missing", table.List(FirstFew(t.MissingPaths))),
			Of("removed_paths", table.List(t.RemovedPaths)))
	}
	fields = slices.Concat(fields, []Field{IntOrNull("run", r.Run)}, r.unlessDry(DeviationCounts(r.Batch)))
	if r.Tally == nil {
		fields = append(fields, Bool("dry_run", r.DryRun))
	} else {
		fields = append(fields, Of("first_unpaired", Nested(FirstFew(r.Unpaired()), Unpaired)))
	}
	fields = append(fields, r.unlessDry([]Field{Int("unanswered", r.Batch.Unanswered)})...)
	if r.Tally != nil {
		fields = append(fields, Int("moved", len(r.Tally.Moves)))
	}
	return fields
}

// Unpaired lists the expected answers of the sources that no input took.
func (r Report) Unpaired() []store.Skip {
	return slices.DeleteFunc(slices.Clone(r.Tally.Faults), func(s store.Skip) bool { return s.Unreadable })
}

// unlessDry takes the values out of counts that a dry run does not know.
func (r Report) unlessDry(counts []Field) []Field {
	if r.DryRun {
		for i := range counts {
			counts[i].Value = table.Null()
		}
	}
	return counts
}

// FoundNothing reports sources with neither an input nor an expected answer that was used.
func (r Report) FoundNothing() bool {
	return r.Tally != nil && r.Tally.New+r.Tally.Changed+r.Tally.Unchanged+r.Tally.Answers == 0
}

// OtherProblems counts the inputs of other puzzles. Before the batch is solved, only the sources' tally knows them all.
func (r Report) OtherProblems() int64 {
	if r.Tally != nil && !r.Waited {
		return r.Tally.OtherProblems
	}
	return r.Batch.OtherProblems
}

func skipFields(s store.SkipCount) []Field {
	return []Field{Text("reason", s.Reason), Int("files", s.Files), Text("first_path", s.FirstPath)}
}

// Pruned describes a batch that is to be deleted, or was.
func Pruned(b store.Batch) []Field {
	return []Field{Text("batch", b.Name), Text("state", b.State), Int("files", b.Files), Time("active_at", b.ActiveAt)}
}

// FirstFew returns as many files as a report spells out.
func FirstFew[T string | store.Skip](files []T) []T { return files[:min(len(files), 5)] }
