// Package enqueue is the producer. [Run] turns files, directories and archives into a batch
// in Postgres, with one task in Redis for each pack of files, and [Watch] does so again on
// each change. [Retry], [Cancel], [Pause], [Resume] and [SetPriority] steer a batch.
//
// A run has four stages, and each ends before the next begins: it reads the sources into
// entries, pairs inputs with expected answers, plans what must change, and applies that.
package enqueue

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/internal/source"
	"github.com/puzzleq/puzzleq/internal/source/cache"
	"github.com/puzzleq/puzzleq/solver"
	"github.com/puzzleq/puzzleq/store"
)

// maxNameLength keeps a name usable in a table and a link.
const maxNameLength = 200

var (
	errNoStore = errors.New("enqueueing needs an open store")
	silent     = slog.New(slog.DiscardHandler)
)

// Options says what to enqueue, and how.
type Options struct {
	// Paths are files, directories, archives, and "-" for Stdin.
	Paths []string
	Stdin io.Reader
	// FS, if set, takes the place of the disk: Paths, Root and the lines of List are names in it, and
	// without Paths or List all of it is read. It cannot be watched. Nothing tells one FS from another,
	// so each run gets a new batch unless it has a Name; the default for the whole FS is "fs".
	FS fs.FS
	// List names further paths, one a line or, with Null, separated by NUL bytes.
	List io.Reader
	Null bool
	// Root is the directory that paths in the batch are relative to. The default
	// is a lone source, or the common parent of several; a source keeps the paths that it has had in the batch.
	Root string
	// Include and Exclude are globs. One without a slash matches base names.
	Include, Exclude []string
	// Answers are rules that name an input's expected answer, as in "q/*.dat=key/r*.txt".
	// Each * or ** on the right takes what the same one matched on the left. They come before the built-in ones.
	Answers []string
	// SkipOthers skips the inputs of other problems and their expected answers, where the
	// default is to store them as invalid. Those that the batch has already move to its history.
	SkipOthers bool
	// Sync moves to the batch's history the files that the sources lack. It spares those that could
	// not be looked for, that Include or Exclude pass over, and those of a source with no input at all.
	Sync bool
	// MaxExpansion is how many bytes an archive may expand to for each of its
	// own. Zero means 256, and less than zero no limit.
	MaxExpansion int64

	// Name is the batch's name. The default is the source's base name.
	Name string
	// Kind overrides the kind that each file's content suggests.
	Kind   solver.Kind
	Forget Forget
	Policy store.Policy
	// Reread reads every file. Otherwise a run into an existing batch passes over the files of a
	// folder, and the archives, that have not changed since the last run, which it knows from the user's cache folder.
	Reread bool
	// DryRun stores nothing and needs no Redis, but gives the same Summary.
	DryRun bool
	// DropEmpty deletes a batch that this run has made and left without a file, also after an error.
	// One that another run has touched meanwhile stays.
	DropEmpty bool
	// Caller is recorded with the run.
	Caller store.Caller
	// Solving records the run as the command "run" rather than "enqueue", for a program that has a worker of its own.
	Solving bool

	// RedisURL tells workers at once, and must answer. Without it, they find the files within seconds.
	RedisURL string
	// Started, if set, is called with the batch's name before the first file is read.
	Started func(batch string)
	// Reading, if set, is told how many files have been read, after each of them. A watch does not call it.
	Reading func(files int)
	// Wait, if set, is called once the files are queued, except in a dry run, with the id in
	// the view runs. The run is recorded as finished only when it has returned nil.
	Wait func(ctx context.Context, run int) error
	// Logger, if set, hears of each unreadable file, of an option that did not have its
	// effect, and of trouble that only costs time.
	Logger *slog.Logger
}

// A Summary accounts for every file of the sources.
type Summary struct {
	Batch string
	store.Tally
	// Settings are those that the sources were read by, given or remembered.
	Settings store.Settings
	// Dropped says that the batch is gone again; see [Options.DropEmpty].
	Dropped bool
}

// Validate reports mistakes in o without touching a server. For a path that
// does not exist, the error wraps [io/fs.ErrNotExist].
func (o Options) Validate() error {
	if len(o.Name) > maxNameLength || !utf8.ValidString(o.Name) || strings.ContainsFunc(o.Name, unicode.IsControl) {
		return fmt.Errorf("a batch's name is at most %d bytes of UTF-8 without control characters", maxNameLength)
	}
	if o.Kind != "" && !slices.Contains(solver.Kinds(), o.Kind) {
		return fmt.Errorf("there is no kind %q; the kinds are %v", o.Kind, solver.Kinds())
	}
	if err := cmp.Or(naming.CheckGlobs(slices.Concat(o.Include, o.Exclude)), o.Caller.Validate(), o.Policy.Validate()); err != nil {
		return err
	}
	spec, err := o.spec()
	if err != nil {
		return err
	}
	return spec.Validate()
}

func (o Options) spec() (source.Spec, error) {
	if o.FS != nil && len(o.Paths) == 0 && o.List == nil {
		o.Paths = []string{"."}
	}
	rules, err := naming.NewRules(o.Include, o.Exclude).WithAnswers(o.Answers)
	rules.SkipOthers = o.SkipOthers
	return source.Spec{
		Paths: o.Paths, FS: o.FS, Stdin: o.Stdin, List: o.List, Null: o.Null, Root: o.Root, Rules: rules,
		MaxFileSize: solver.MaxFileSize, MaxExpansion: o.MaxExpansion, Kind: o.Kind,
	}, err
}

// Run enqueues what is new or changed in the sources. Every file that it has
// counted when it returns will reach an outcome, whatever dies. After an error,
// the same call again goes on from there. If another process is enqueueing into
// the batch, Run waits for it.
func Run(ctx context.Context, db *store.Store, options Options) (Summary, error) {
	p, err := newProducer(ctx, db, options)
	if err != nil {
		return Summary{}, err
	}
	defer p.close()
	ctx = postgres.LogDelays(ctx, p.options.Logger)
	once := pass{read: func(ctx context.Context, spec source.Spec, isNew bool) (*source.List, error) {
		o := source.ReadOptions{OnlyList: options.DryRun, Progress: options.Reading}
		if dir, err := os.UserCacheDir(); err == nil {
			// A new batch needs the bytes of every file.
			o.Cache = &cache.Cache{Dir: filepath.Join(dir, "puzzleq", "sources"), Reread: options.Reread || isNew, Began: time.Now()}
		}
		return source.Read(ctx, spec, o)
	}}
	if options.DryRun {
		return p.preview(ctx, once)
	}
	summary, run, err := p.produce(ctx, once)
	if err == nil && options.Wait != nil {
		err = options.Wait(ctx, run)
	}
	if err == nil {
		err = finishRun(ctx, db, run)
	}
	if options.DropEmpty && summary.New == 0 && run != 0 && !errors.Is(err, store.ErrUnavailable) {
		summary.Dropped = dropIfEmpty(ctx, db, run, p.options.Logger)
	}
	return summary, err
}

// dropIfEmpty goes on after the end of ctx, which may be why the batch is empty.
func dropIfEmpty(ctx context.Context, db *store.Store, run int, log *slog.Logger) bool {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), leaseTerm)
	defer cancel()
	dropped, err := db.PruneIfEmpty(ctx, run)
	if err != nil {
		log.Warn("cannot delete an empty batch", "run", run, "error", err)
	}
	return dropped
}
