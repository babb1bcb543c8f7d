// Package intake brings a batch up to date with its sources. A [Scan] stores new
// and changed inputs as they arrive, so that workers start at once. What depends
// on files yet to come, such as who pairs with whom, waits for [Scan.Seal].
//
// A scan that dies leaves nothing half done: the next one reads the sources
// again, and writes only what differs.
package intake

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/puzzleq/puzzleq/internal/icpc"
	"github.com/puzzleq/puzzleq/internal/journal"
	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/internal/pack"
	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/internal/spool"
	"github.com/puzzleq/puzzleq/solver"
)

// Options says which batch a [Scan] writes to, and how.
type Options struct {
	// Name is the batch's name. Unless Exact is set, it is only where the search
	// for a free name starts, and a batch with the same Origin is preferred.
	Name  string
	Exact bool
	// Origin identifies the sources. Empty matches no batch.
	Origin string
	// Vague says that other sources can have that Origin too, so it matches only a batch that was never sealed.
	Vague  bool
	Policy pack.Policy
	// DryRun only reads the database, and gives the [Tally] that a real scan would.
	DryRun bool
	Rules  naming.Rules
	// SkipOthers skips the inputs of other problems, and takes out of the batch those that it has.
	SkipOthers bool
	// Sync takes out of the batch the paths that the scan looked for and did not find.
	Sync bool
	// Folders maps the folder that the paths of each of several sources are in to that source, as
	// Run has it. It maps to "" where the source's paths would be the same were it the only one.
	Folders map[string]string
	// Run is what the journal says of the scan.
	Run journal.Entry

	// The rest is for a producer that scans again and again.
	Narrowing Narrowing
	// Repeated leaves what an operator has done to the batch: its priority, and its cancelled files.
	Repeated bool
	// DropIdleRun records no run if the scan changes nothing but the skipped files.
	DropIdleRun bool
}

// A Scan is one producer's pass over a batch's sources: any number of calls to
// [Scan.Add] or through a [Feed], which may overlap, then [Scan.Seal], and always [Scan.Close].
// Its caller finishes the [Scan.Run].
type Scan struct {
	lease                      *lease
	packer                     *pack.Packer
	census                     *census
	stopCensus                 func()
	dryRun                     *dryRun // nil in a real scan
	rules                      naming.Rules
	folders                    map[string]string
	skipOthers, sync           bool
	keepCancelled, dropIdleRun bool

	mu                       sync.Mutex
	sealing, settled, closed bool
	tally                    Tally
	roster                   roster
	met                      pathSet // the inputs so far, except in a first scan
	foreign                  pathSet // those that show no trace of our puzzles
	offered                  pathSet // the expected answers, except in a first scan
	passedOver               pathSet // see [Chunk.PassedOver]
	skipped                  pathSet // only if it tidies
	newcomers                newcomers
	empty                    emptySources // only with sync
	synced                   int64        // how many paths sync has removed
	wasAlone                 string       // see [Scan.findOnceAlone]
	warnings                 []string
	settings                 icpc.Settings
	skips                    skipTally
	refused                  map[string]Skip // by path; see [Chunk.Refused]
	mending                  mending
	spool                    spool.Spool
	undecided                []undecided
	pairing                  *naming.Pairing
	expected                 []offeredExpected // by the indexes of pairing
	contents                 contents
	unusedSkipped            int  // how many of those an earlier call to Seal has skipped
	amended                  bool // it has changed a file in place
	partial, hollow          bool // as in a [Chunk]
}

var errEnded = errors.New("the scan has ended; begin another")

// Begin takes the lease on a batch, which it creates if need be. It returns
// ledger.ErrBusy while another producer's lease lasts.
func Begin(ctx context.Context, db *postgres.DB, options Options) (*Scan, error) {
	packer, err := pack.NewPacker(options.Policy)
	if err != nil {
		return nil, err
	}
	s := &Scan{
		packer: packer, rules: options.Rules, folders: options.Folders,
		skipOthers: options.SkipOthers, sync: options.Sync, pairing: naming.NewPairing(options.Rules),
		keepCancelled: options.Repeated, dropIdleRun: options.DropIdleRun, skips: skipTally{withheld: map[string]bool{}},
		contents: contents{byStart: map[uint32]int32{}}, refused: map[string]Skip{},
	}
	if options.DryRun {
		s.dryRun = &dryRun{superseded: map[int64]solver.Kind{}, removed: map[int64]bool{}}
		s.lease, err = previewLease(ctx, db, options)
	} else {
		s.lease, err = takeLease(ctx, db, options, packer)
	}
	if err != nil {
		return nil, err
	}
	if s.sync && !s.IsNarrow() {
		s.empty = newEmptySources(options.Folders)
	}
	// The scan may outlive the context that began it.
	ctx, s.stopCensus = context.WithCancel(context.WithoutCancel(ctx))
	s.census = beginCensus(ctx, s.lease)
	return s, nil
}

// Batch returns the name of the batch.
func (s *Scan) Batch() string { return s.lease.name }

// Run returns the scan's run, which is 0 in a dry run, and once it has been dropped.
func (s *Scan) Run() journal.ID { return s.lease.run }

// Moved returns the tasks of the waiting packs that the scan's priority has moved, for its caller to dispatch.
func (s *Scan) Moved() []pack.Task { return s.lease.moved }

// Warnings lists, after the seal, what went otherwise than the user may expect.
func (s *Scan) Warnings() (warnings []string) {
	for _, path := range slices.Sorted(maps.Keys(s.refused)) {
		if s.skips.unreadable[path] {
			warnings = append(warnings, "cannot read "+path+": "+s.refused[path].Reason)
		}
	}
	if s.IsNarrow() {
		return append(warnings, s.mending.warnings()...) // the others take all the paths to tell
	}
	for _, rule := range s.pairing.IdleRules() {
		warnings = append(warnings, fmt.Sprintf("the rule %q paired no input with an answer; it is matched against the paths in the batch", rule))
	}
	return slices.Concat(warnings, s.warnings, s.mending.warnings())
}

// isFirst reports that no path needs looking up, because the batch is new.
func (s *Scan) isFirst() bool { return s.lease.scan == 1 }

// Add stores a chunk, with its new and changed inputs as one pack. It returns
// ledger.ErrLost if the batch was cancelled or taken over.
func (s *Scan) Add(ctx context.Context, chunk Chunk) ([]pack.Task, error) {
	inputs, err := s.sift(ctx, chunk)
	if err != nil {
		return nil, err
	}
	return s.Store(ctx, Parcel{inputs: inputs, skips: chunk.Skips})
}

// setAside keeps for the seal what cannot be decided before the sources end, and returns the inputs that can.
func (s *Scan) setAside(chunk Chunk) ([]Input, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.sealing || s.closed {
		return nil, errEnded
	}
	s.partial, s.hollow = s.partial || chunk.Partial, s.hollow || chunk.Hollow
	for _, path := range chunk.PassedOver {
		if s.pairing.PassOver(path); !s.isFirst() {
			s.passedOver.add(path)
		}
	}
	for _, path := range chunk.Withheld {
		s.pairing.PassOver(path)
		s.skips.withheld[path] = true
	}
	for _, skip := range chunk.Refused {
		s.refused[skip.Path] = skip
	}
	s.skips.unreadableSettings = s.skips.unreadableSettings || chunk.HidesSettings
	for _, setting := range chunk.Settings {
		s.settings.Add(setting)
	}
	if err := s.addExpected(chunk.Answers); err != nil {
		return nil, err
	}
	return s.addUndecided(chunk)
}

// Close gives up the lease. A batch that was not sealed then shows as interrupted.
func (s *Scan) Close() {
	s.mu.Lock()
	s.closed = true
	s.spool.Close()
	s.roster.spool.Close()
	s.mu.Unlock()
	s.stopCensus()
	<-s.census.taken
	s.lease.release()
}
