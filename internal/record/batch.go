package record

import (
	"cmp"
	"context"
	"slices"

	"github.com/puzzleq/puzzleq/internal/table"
	"github.com/puzzleq/puzzleq/store"
)

// The status of one batch lists up to latestRuns runs, and up to firstFaults each of unreadable files and unused answers.
const latestRuns, firstFaults = 10, 20

// A Status is what the command status shows beside the counts of batches.
type Status struct {
	Failures             []store.FailureCount
	Workers              []store.Worker
	Runs                 []store.Run  // only if ofOne
	Unreadable, Unpaired []store.Skip // likewise

	ofOne bool // one batch was asked for
}

// ReadStatus fills in a Status, except for its Workers. If one batch was asked for, name is its name, and otherwise "".
func ReadStatus(ctx context.Context, db *store.Store, name string, batches ...store.Batch) (s Status, err error) {
	if s.ofOne = name != ""; s.ofOne {
		s.Runs, err = db.Runs(ctx, name, latestRuns)
	}
	if err == nil && s.ofOne && batches[0].Unreadable > 0 {
		s.Unreadable, err = db.Unreadable(ctx, batches[0], firstFaults)
	}
	if err == nil && s.ofOne && batches[0].Unpaired > 0 {
		s.Unpaired, err = db.Unpaired(ctx, batches[0], firstFaults)
	}
	if err == nil && slices.ContainsFunc(batches, func(b store.Batch) bool { return b.Failed > 0 }) {
		s.Failures, err = db.Failures(ctx, name)
	}
	return s, err
}

// Batch describes a batch for a program.
func (s Status) Batch(b store.Batch) []Field {
	rate, left := table.Null(), table.Null()
	if b.Rate > 0 {
		rate, left = decimal(b.Rate, 1), decimal(b.TimeLeft().Seconds(), 1)
	}
	runs, unreadable, unpaired, missing := table.Null(), table.Null(), table.Null(), table.Null()
	if !b.MissingUnknown {
		missing = table.Int(b.Missing)
	}
	if s.ofOne {
		runs, unreadable, unpaired = Nested(s.Runs, Run), Nested(s.Unreadable, Unreadable), Nested(s.Unpaired, Unpaired)
	}
	failures := slices.DeleteFunc(slices.Clone(s.Failures), func(f store.FailureCount) bool { return f.Batch != b.Name })
	return slices.Concat([]Field{Text("batch", b.Name)}, Counts(b), []Field{
		Int("unreadable", b.Unreadable), Time("created_at", b.CreatedAt), Time("active_at", b.ActiveAt),
		Of("files_per_second", rate), Of("seconds_left", left),
		Of("failures", Nested(failures, Failure)), Of("workers", Nested(s.Workers, Worker)),
		Int("other_problems", b.OtherProblems), Of("missing", missing), Of("runs", runs),
	}, DeviationCounts(b), steeringFields(b), []Field{
		Of("first_unreadable", unreadable), Int("unpaired_answers", b.Unpaired), Of("first_unpaired", unpaired),
	}, settingsFields(cmp.Or(b.Settings, &store.Settings{})))
}

func settingsFields(s *store.Settings) []Field {
	return []Field{Of("answer_rules", table.List(s.Answers)), TextOrNull("forced_kind", s.Kind), TextOrNull("root", s.Root)}
}

// Unpaired describes an expected answer that no input took.
func Unpaired(s store.Skip) []Field { return append(Unreadable(s), Text("advice", s.Advice)) }

// Unreadable describes a file that could not be read whole.
func Unreadable(s store.Skip) []Field { return []Field{Text("path", s.Path), Text("reason", s.Reason)} }

// Failure describes the files that share a cause.
func Failure(f store.FailureCount) []Field {
	return []Field{
		Text("batch", f.Batch), Text("cause", f.Cause), Int("files", f.Files),
		Text("first_path", f.FirstPath), Text("first_error", f.FirstReason),
	}
}

// Worker describes a live worker.
func Worker(w store.Worker) []Field {
	return append(BriefWorker(w), TextOrNull("trouble", w.Trouble))
}

// BriefWorker describes a worker without its trouble, which is too long for a table.
func BriefWorker(w store.Worker) []Field {
	return []Field{
		Text("worker", w.Name), Int("concurrency", w.Concurrency),
		Int("running", w.Running), Time("started_at", w.StartedAt), TextOrNull("only_batch", w.Batch),
	}
}

// Counts has a batch's state and the counts of its files.
func Counts(b store.Batch) []Field {
	return []Field{
		Text("state", b.State), Int("files", b.Files), Int("queued", b.Queued),
		Int("running", b.Running), Int("solved", b.Solved), Int("invalid", b.Invalid),
		Int("failed", b.Failed), Int("cancelled", b.Cancelled), Int("mismatched", b.Mismatched),
		Int("matched", b.Matched), Int("warned", b.Warned),
	}
}

// DeviationCounts goes beside [Counts].
func DeviationCounts(b store.Batch) []Field {
	return []Field{Int("deviating", b.Deviating), Int("unexamined", b.Unexamined)}
}

func steeringFields(b store.Batch) []Field {
	return []Field{Bool("paused", b.Paused), Text("priority", b.Priority)}
}

// Steered describes a batch after a pause or a resume.
func Steered(b store.Batch) []Field {
	return append([]Field{Text("batch", b.Name), Int("queued", b.Queued), Int("running", b.Running)}, steeringFields(b)...)
}

// Cancelled says how many files a cancel has stopped.
func Cancelled(batch string, files int64) []Field {
	return []Field{Text("batch", batch), Int("cancelled", files)}
}

// Run describes a run.
func Run(r store.Run) []Field {
	unchanged, missing := table.Null(), table.Null()
	if r.Sealed {
		unchanged, missing = table.Int(r.Unchanged), table.Int(r.Missing)
	}
	return []Field{
		Int("id", r.ID), Text("command", r.Command), Text("started_by", r.StartedBy),
		Time("started_at", r.StartedAt), TimeOrNull("finished_at", r.FinishedAt),
		Int("added", r.Added), Int("changed", r.Changed), Of("unchanged", unchanged), Of("missing", missing),
		Int("removed", r.Removed), TextOrNull("note", r.Note),
	}
}
