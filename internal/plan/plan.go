// Package plan works out what must change for a batch to match its sources. It
// reads no files and knows no SQL: a dry run is a plan that is not applied.
package plan

import (
	"crypto/sha256"
	"slices"

	"github.com/puzzleq/puzzleq/internal/icpc"
	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/store"
)

// Options says how the sources were read, and what to do about missing files.
type Options struct {
	Rules naming.Rules
	// Sources has the label of each source: its paths have that label or lie under it.
	Sources map[string]bool
	// Elsewhere has the stored paths that were not looked for, since no source covers them, and that may well exist.
	Elsewhere map[string]bool
	// Sync removes the files that were looked for and not found.
	Sync bool

	// The rest is for a watch.

	// Repeated leaves cancelled files as they are, and forgets skipped files that are gone.
	Repeated bool
	// Unsettled has the files that are still being written. Whatever depends on them stays as it is.
	Unsettled map[string]bool
	// Incomplete has the folders in which a file that is gone may still come back. "" stands for all folders.
	Incomplete map[string]bool
}

// A Version is a test to store as the next version of its path.
type Version struct {
	*naming.Test
	Reason store.Reason
	// Move is set if the input came from another path. It points into Tally.Moves.
	Move *store.Move
}

// Changes bring a batch up to date. Each list is in order of path.
type Changes struct {
	Versions []Version
	Labels   []Label
	Mends    []Version // versions that stay current, but whose damaged bytes are stored again
	Requeues []string
	Removals []string
	// Skips has the skips that are new or have changed. StaleSkips has the paths of the stored skips to delete.
	Skips      []naming.Skip
	StaleSkips []string

	// Unreadable has every file that could not be read, whether or not the batch already records that.
	Unreadable []naming.Skip
	// Missing counts the files that were looked for and not found, removed or not.
	Missing int64
	// Partial says that the only source broke off.
	Partial bool
	// Idle says that the plan changes nothing, except perhaps the list of readable files that are skipped.
	Idle     bool
	Tally    store.Tally
	Warnings []string
}

// A planner makes one plan.
type planner struct {
	Options
	Changes
	sight
	// waiting has the changed inputs whose stored expected answers could not be read.
	waiting   []naming.Skip
	movedAway map[string]bool // see [Batch]
	vacated   []*File         // the stored files whose inputs have left their paths
	spared    map[string]bool // the sources that Sync leaves alone because they have no input
}

// Plan compares a batch with the tests of its sources. It depends on nothing but its arguments, and changes none.
func Plan(stored Batch, sources naming.Pairing, options Options) Changes {
	p := planner{Options: options, sight: newSight(sources, options), spared: map[string]bool{}, movedAway: stored.MovedAway}
	p.Partial = sources.Partial
	p.Versions = slices.Grow(p.Versions, max(len(sources.Tests)-len(stored.Files), 0))
	for tests, files := sources.Tests, stored.Files; len(tests)+len(files) > 0; {
		switch {
		case len(files) == 0 || len(tests) > 0 && tests[0].Input.Path < files[0].Path:
			p.add(&tests[0])
			tests = tests[1:]
		case len(tests) == 0 || files[0].Path < tests[0].Input.Path:
			p.leave(&files[0])
			files = files[1:]
		default:
			p.update(&files[0], &tests[0])
			tests, files = tests[1:], files[1:]
		}
	}
	p.Idle = len(p.Versions)+len(p.Labels)+len(p.Mends)+len(p.Requeues)+len(p.Removals) == 0
	p.findMoves()
	p.planSkips(stored.Skips, sources)
	p.Tally.Answers, p.Tally.Removed, p.Tally.RemovedPaths = int64(sources.Answers), int64(len(p.Removals)), p.Removals
	p.warn(sources)
	return p.Changes
}

// add plans for a test whose path the batch lacks.
func (p *planner) add(t *naming.Test) {
	if !p.isUnsettled(t) {
		p.Tally.New++
		p.store(t, store.NewPath)
	}
}

func (p *planner) store(t *naming.Test, reason store.Reason) {
	p.Versions = append(p.Versions, Version{Test: t, Reason: reason})
	if t.OtherProblem {
		p.Tally.OtherProblems++
	}
}

// update plans for a test whose path the batch has.
func (p *planner) update(f *File, t *naming.Test) {
	if p.isUnsettled(t) {
		p.Tally.Left++
		return
	}
	if p.isInDoubt(f, t) {
		p.keep(f, t)
		return
	}
	label := Label{Path: f.Path, OtherProblem: t.OtherProblem}
	if t.Expected != nil {
		label.ExpectedPath = t.Expected.Path
		// Keep the stricter stored comparison, since the settings file that asked for it may just be unread.
		if stricter := icpc.Stricter(t.Comparison, f.Comparison); stricter != t.Comparison && (p.mayBeUnread(f.Path) || p.settingsUnread) {
			t = new(*t)
			t.Comparison = stricter
		}
	}

	reason := whyNewInput(f, t)
	if reason == "" && (f.ExpectedSum != expectedSumOf(t) || f.Comparison != t.Comparison) {
		reason = store.AnswerChanged
	} else if reason == "" && f.Setback == Misjudged {
		reason = store.Retried
	}
	if reason == store.InputChanged {
		p.vacate(f)
	}
	if reason != "" {
		p.Tally.Changed++
		p.store(t, reason)
		return
	}
	// Requeue the file too, since a worker may fail it before its bytes are mended. That applies only if it has
	// failed.
	if f.Damaged || f.Setback == FailedOfDamage {
		p.Mends, p.Requeues = append(p.Mends, Version{Test: t}), append(p.Requeues, f.Path)
	}
	p.unchanged(f, label)
}

func expectedSumOf(t *naming.Test) (sum [sha256.Size]byte) {
	if t.Expected != nil {
		sum = t.Expected.Sum
	}
	return sum
}

// isInDoubt reports whether unread files make t's expected answer uncertain. They may include the stored expected
// answer, or an input that fits the new answer better.
func (p *planner) isInDoubt(f *File, t *naming.Test) bool {
	return p.isHidden(f.ExpectedPath, t) && p.Rules.Prefers(t, f.ExpectedPath) ||
		t.ByLikeness && t.Expected.Path != f.ExpectedPath && p.mayBeUnread(f.Path)
}

// whyNewInput returns "" if the test has the stored input.
func whyNewInput(f *File, t *naming.Test) store.Reason {
	switch {
	case f.Sum != t.Input.Sum, f.Size != t.Input.Size: // an input over the limit has no sum
		return store.InputChanged
	case f.Kind != t.Input.Kind:
		return store.KindChanged
	}
	return ""
}

// keep plans for a test whose expected answer is uncertain: the stored version stays. A changed input has to wait,
// since its answer may have changed too, and a verdict against the stored answer could be false.
func (p *planner) keep(f *File, t *naming.Test) {
	label := f.Label
	if label.Missing = false; whyNewInput(f, t) == "" {
		p.unchanged(f, label)
		return
	}
	skip := naming.Skip{Path: f.Path, Reason: "changed input whose expected answer was not read"}
	if p.elsewhere[f.ExpectedPath] {
		skip.Advice = "add " + f.ExpectedPath + " to the command" // advice fails the run, which nothing else would here
	}
	p.waiting = append(p.waiting, skip)
	p.Tally.Left++
	p.stay(f, label)
}

func (p *planner) unchanged(f *File, label Label) {
	if p.Tally.Unchanged++; label.OtherProblem {
		p.Tally.OtherProblems++
	}
	p.stay(f, label)
}

// stay plans for a version that remains current.
func (p *planner) stay(f *File, label Label) {
	if label != f.Label {
		p.Labels = append(p.Labels, label)
	}
	if f.Setback == Cancelled && !p.Repeated {
		p.Tally.Resumed++
		p.Requeues = append(p.Requeues, f.Path)
	}
}

// leave plans for a path that the batch has, but that is not an input in the sources.
func (p *planner) leave(f *File) {
	label := f.Label
	if p.skips[f.Path].Reason == naming.OtherInput && !p.isHidden(f.ExpectedPath, nil) && !p.mayBeUnread(f.Path) {
		p.Removals = append(p.Removals, f.Path)
		return
	}
	switch p.presenceOf(f.Path) {
	case present:
		label.Missing = false
	case unsought:
		// A busy watch stores a renamed file's new path several passes before it takes the old path for deleted.
		// Vacate the old path already, so that the move is detected.
		if p.Incomplete[""] && !p.movedAway[f.Path] && !naming.IsUnder(f.Path, p.Unsettled) && !p.Rules.PassesOver(f.Path) && !p.elsewhere[f.Path] {
			p.vacate(f)
		}
	case absent:
		p.Missing++
		p.vacate(f)
		source, isEmpty := p.emptySourceOf(f.Path)
		if p.Sync && !isEmpty {
			p.Removals = append(p.Removals, f.Path)
			return
		}
		if p.Sync {
			p.spared[source] = true
		}
		label.Missing, p.Tally.MissingPaths = true, append(p.Tally.MissingPaths, f.Path)
	}
	p.Tally.Left++
	p.stay(f, label)
}
