// Package enqueue stores puzzle files in Postgres and queues them for workers to solve. It solves nothing itself. To
// store, solve and check files with one call, use package [github.com/puzzleq/puzzleq].
//
// Files go into a batch: a named set of inputs with their results and history. They come from sources: folders,
// archives, files, streams or lists of paths. Each call that changes a batch is recorded as a run.
//
//   - [Run] brings a batch up to date with its sources, and [Watch] does so again whenever they change.
//   - [Retry] queues stored files again, and [Cancel] stops unfinished ones.
//   - [Pause], [Resume] and [SetPriority] control when workers take a batch's files.
//
// Run has four stages, and each ends before the next begins. It reads the sources, pairs each input with its expected
// answer (the file that says what the result should be), plans what must change, and applies the plan. Files are
// stored in groups called packs, and each pack gets one task in Redis.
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
	// Paths names the sources: files, directories, archives, and "-" to read Stdin.
	Paths []string
	Stdin io.Reader
	// FS, if set, is read instead of the disk: Paths, Root and the lines of List are names in it, and without Paths
	// or List all of it is read. An FS cannot be watched. Run cannot recognise an FS that it has read before, so each
	// run makes a new batch unless Name is set. The default name for a whole FS is "fs".
	FS fs.FS
	// List names further paths, one a line or, with Null, separated by NUL bytes.
	List io.Reader
	Null bool
	// Root is the directory that paths in the batch are relative to. The default is the source itself if
	// there is only one, or else the sources' common parent. A source that the batch has read before
	// keeps the paths that it had.
	Root string
	// Include and Exclude are globs that choose the files to read. A glob without a slash matches base names.
	Include, Exclude []string
	// Answers are rules that name an input's expected answer, as in "q/*.dat=key/r*.txt". Each * or ** on the right
	// stands for what the same wildcard matched on the left. These rules are tried before the built-in ones.
	Answers []string
	// SkipOthers skips the inputs of other puzzles (neither Slash Maze nor The Game) and their expected answers. The
	// default is to store such inputs as invalid. Any that the batch already has move to its history.
	SkipOthers bool
	// Sync removes from the batch the files that are missing from the sources; the history keeps them. It
	// spares files that could not be looked for, files that Include or Exclude leave out, and the files
	// of a source that has no input at all.
	Sync bool
	// MaxExpansion limits an archive's unpacked size to this many times its own size. Zero means 256, and a negative
	// value means no limit.
	MaxExpansion int64

	// Name is the batch's name. The default is the source's base name.
	Name string
	// Kind, if set, is the puzzle that every input is read as. By default each file's content decides.
	Kind solver.Kind
	// Forget clears settings that the batch remembers from earlier runs.
	Forget Forget
	// Policy sets the batch's priority, and the timeout and attempt limit of the files that this run queues.
	Policy store.Policy
	// Reread reads every file. Without it, a run into an existing batch does not read the archives, and the files in
	// folders, that are unchanged since the last run. It knows them from a cache under [os.UserCacheDir].
	Reread bool
	// DryRun stores nothing and needs no Redis, but gives the same Summary.
	DryRun bool
	// DropEmpty deletes the batch if this run created it and stored no file in it, even if the run fails. The batch
	// stays if another run has touched it meanwhile.
	DropEmpty bool
	// Caller is recorded with the run.
	Caller store.Caller
	// Solving records the run's command as "run" rather than "enqueue". Set it if the program also solves the files
	// with a worker of its own. It changes nothing else.
	Solving bool

	// RedisURL, if set, is used to tell workers of the files at once, and the call fails if that Redis cannot be
	// reached. Without it, workers find the files within seconds.
	RedisURL string
	// Started, if set, is called with the batch's name before the first file is read.
	Started func(batch string)
	// Reading, if set, is called during reading with the number of files so far. The number can jump: an unchanged
	// archive that the cache knows is counted in one call. [Watch] does not call Reading.
	Reading func(files int)
	// Wait, if set, is called once the files are queued, with the run's id (see [store.Run]), so that the caller can
	// wait for workers. The run is recorded as finished only after Wait returns nil. A dry run does not call it.
	Wait func(ctx context.Context, run int) error
	// Logger, if set, gets a warning for each unreadable file, for an option that did not have its effect, and for
	// trouble that only causes a delay.
	Logger *slog.Logger
}

// A Summary says what a run did with every file of the sources.
type Summary struct {
	// Batch is the batch's name.
	Batch string
	store.Tally
	// Settings are the settings that the sources were read with, whether given in [Options] or remembered
	// by the batch.
	Settings store.Settings
	// Dropped says that the batch was empty and has been deleted; see [Options.DropEmpty].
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

// Run stores and queues the inputs that are new or changed in the sources. It creates the batch if need be, and does
// not wait for workers unless [Options.Wait] does.
//
// Once Run returns, every input that it has counted will reach an outcome, even if a process crashes.
// After an error, call Run again with the same options to continue. If another process is enqueueing into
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

// dropIfEmpty deletes the run's batch if it is empty. It ignores the cancellation of ctx, since that may
// be why the batch is empty.
func dropIfEmpty(ctx context.Context, db *store.Store, run int, log *slog.Logger) bool {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), leaseTerm)
	defer cancel()
	dropped, err := db.PruneIfEmpty(ctx, run)
	if err != nil {
		log.Warn("cannot delete an empty batch", "run", run, "error", err)
	}
	return dropped
}
