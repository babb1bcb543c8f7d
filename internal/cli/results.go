package cli

import (
	"bufio"
	"context"

	"github.com/spf13/cobra"

	"github.com/puzzleq/puzzleq/internal/record"
	"github.com/puzzleq/puzzleq/internal/table"
	"github.com/puzzleq/puzzleq/store"
)

func (a *app) resultsCommand() *cobra.Command {
	var choice fileChoice
	var format table.Format
	var out string
	var force bool
	cmd := &cobra.Command{
		Use:   "results [BATCH]",
		Short: "List the files of a batch with their answers or problems",
		Long: `List the files of a batch, or of all batches. The table shows each file's first
answers, or what is wrong with it. CSV and JSON hold every answer.

With --strict, the exit status is 1 if a listed file has a problem, departs from
the contest's format, or has no expected answer while other inputs have one.

` + momentHelp,
		Example: `  puzzleq results examples
  puzzleq results examples --problems
  puzzleq results examples --problems --strict
  puzzleq results examples --kind maze --path 'maze/*.in' --format json
  puzzleq results examples --format junit > report.xml
  puzzleq results examples --run last
  puzzleq results examples --as-of 2026-03-01
  puzzleq results examples --as-of previous
  puzzleq results examples --out answers`,
		Args:              arguments(0, 1),
		ValidArgsFunction: a.completeBatches(1),
		PreRunE: func(*cobra.Command, []string) error {
			if out != "" && format != table.Table && format != judgeFormat {
				return usagef("--out writes the judge format, not %s", format)
			}
			if force && out == "" {
				return usagef("--force goes with --out")
			}
			return nil
		},
		RunE: a.withStore(func(ctx context.Context, db *store.Store, args []string) (err error) {
			var batch store.Batch
			if optional(args, 0) != "" {
				if batch, err = a.findBatch(ctx, db, args[0], use(out != "")); err != nil {
					return err
				}
			}
			filter, err := a.chooseFiles(ctx, db, batch, choice)
			if err != nil {
				return err
			}
			defer a.warnIfPruned(ctx, db, filter)
			filter.Results, filter.Differences = format != junitFormat, format == junitFormat
			if filter.Strict {
				a.outlastReader()
			}
			r := reading{app: a, db: db, filter: filter}
			switch {
			case out != "":
				err = r.writeAnswerFiles(ctx, out, force)
			case format == judgeFormat:
				err = r.writeJudge(ctx)
			case format == junitFormat:
				err = r.writeTestReport(ctx)
			default:
				err = r.list(ctx, format)
			}
			if err == nil {
				err = r.mentionUnlisted(ctx)
			}
			if r.unexaminedIn != "" {
				a.suggestExamining(r.unexaminedIn)
			}
			return problemsIf(r.failed, err)
		}),
	}
	choice.addFlags(cmd)
	cmd.Flag("strict").Usage = "exit with 1 if a file has a problem, departs from the contest's format, or has no expected answer while other inputs have one"
	cmd.Flags().StringVar(&out, "out", "", "write a .ans file for each solved file under `DIR`")
	cmd.Flags().BoolVar(&force, "force", false, "let --out replace files that have other content")
	formatFlag(cmd, &format, judgeFormat, junitFormat)
	return cmd
}

// A reading is one pass over the chosen files.
type reading struct {
	*app
	db     *store.Store
	filter store.Filter

	// These are what --strict has found.
	failed       bool
	unexaminedIn string // a batch
}

func (r *reading) each(ctx context.Context, visit func(store.File) error) error {
	for file, err := range r.db.Files(ctx, r.filter) {
		if err != nil {
			return err
		}
		if r.filter.Strict && failsStrict(file) {
			if r.failed = true; file.Unexamined {
				r.unexaminedIn = file.Batch
			}
		}
		if err := visit(file); err != nil {
			return err
		}
	}
	return nil
}

func (r *reading) list(ctx context.Context, format table.Format) error {
	filter := r.filter
	var row []record.Field
	fields := func(f *store.File) []record.Field {
		if row = row[:0]; format != table.Table || filter.Batch == "" {
			row = append(row, record.Text("batch", f.Batch))
		}
		row = record.AppendFile(row, format, f, filter.Strict)
		if format != table.Table && (filter.Run != 0 || !filter.AsOf.IsZero()) {
			row = append(row, record.Origin(f)...)
		}
		return row
	}
	out := record.NewListing(r.stdout, format, fields(&store.File{}))
	listed := false
	err := r.each(ctx, func(file store.File) error {
		listed = true
		return out.Add(fields(&file))
	})
	switch {
	case listed || err == nil && format != table.Table:
		err = out.Close(err)
	case err == nil:
		r.stderr.say("No files match.")
	}
	return err
}

// isUnfiltered reports whether the filter takes whole batches as they are now, or all their problems.
func (r *reading) isUnfiltered() bool {
	f := r.filter
	return f == store.Filter{Batch: f.Batch, Problems: f.Problems, Strict: f.Strict, Ours: f.Ours, Results: f.Results, Differences: f.Differences}
}

// batches returns the one that was named, or all.
func (r *reading) batches(ctx context.Context) ([]store.Batch, error) {
	if r.filter.Batch == "" {
		return r.db.Batches(ctx)
	}
	batch, err := r.db.Batch(ctx, r.filter.Batch)
	return []store.Batch{batch}, err
}

// mentionUnlisted reports what has no row in the list: unreadable files, unused answers and unfinished work.
func (r *reading) mentionUnlisted(ctx context.Context) error {
	f := r.filter
	if listsProblems := f.Problems && f.Batch != "" && f.AsOf.IsZero() && f.Run == 0; !listsProblems && (!f.Strict || !r.isUnfiltered()) {
		return nil
	}
	batches, err := r.batches(ctx)
	for i := 0; i < len(batches) && err == nil; i++ {
		b := batches[i]
		if r.sayFaults(b); b.Cancelled > 0 && b.Missing > 0 {
			b, err = r.db.Count(ctx, b.Name, store.Extent{})
		}
		unsolved := f.Strict && (b.State != store.Finished || b.Cancelled > 0)
		if unsolved {
			r.stderr.say("Not every file has been solved, so the batch cannot pass --strict. See: puzzleq status %s", quote(b.Name))
		}
		r.failed = r.failed || unsolved || f.Strict && b.Unreadable+b.Unpaired > 0
	}
	return err
}

func (a *app) sayFaults(b store.Batch) {
	if b.Unreadable > 0 {
		a.sayUnreadable(b)
	}
	if b.Unpaired > 0 {
		a.sayUnpaired(b)
	}
}

func (a *app) sayUnpaired(b store.Batch) {
	a.stderr.say("No input was found for %s. See: puzzleq status %s", count(b.Unpaired, "expected answer"), quote(b.Name))
}

func (a *app) sayUnreadable(b store.Batch) {
	a.stderr.say("%s of the source could not be read. See: puzzleq status %s", count(b.Unreadable, "file"), quote(b.Name))
}

// eachSolved says at the end how many files it had to leave out.
func (r *reading) eachSolved(ctx context.Context, visit func(store.File) error) error {
	var unsolved int64
	err := r.each(ctx, func(file store.File) error {
		if file.State != store.Solved {
			unsolved++
			return nil
		}
		if r.filter.Strict {
			r.sayDeviations(file.Path, file.Deviations)
			if file.Verdict == store.Mismatch {
				r.stderr.say("%s: mismatch: %s", file.Path, file.Difference)
			} else if file.Unanswered {
				r.stderr.say("%s: %s", file.Path, record.Unanswered)
			}
		}
		return visit(file)
	})
	if err == nil && unsolved > 0 {
		r.stderr.say("Left out %s without answers.", count(unsolved, "file"))
	}
	return err
}

func (r *reading) writeJudge(ctx context.Context) error {
	out := bufio.NewWriter(r.stdout)
	if err := r.eachSolved(ctx, func(file store.File) error { return file.Result.WriteJudge(out) }); err != nil {
		return err
	}
	return out.Flush()
}
