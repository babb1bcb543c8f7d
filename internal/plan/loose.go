package plan

import (
	"cmp"
	"maps"
	"slices"

	"github.com/puzzleq/puzzleq/internal/icpc"
	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/solver"
)

// A Loan says where in the batch the bytes of an entry are: in the input at a path, or in its expected answer.
type Loan struct {
	Path     string
	Expected bool
}

// An overlay combines a stored batch with loose files, which were uploaded individually rather than as a whole source.
type overlay struct {
	stored Batch
	tests  []naming.Test // one for each stored file
	loans  map[*naming.Entry]Loan
	loose  []*naming.Entry
	sent   map[string]bool // the paths of loose
}

// PairOver pairs loose files as if they had been copied into the batch's sources. The Pairing has only the tests and
// skips that involve a loose file. The map has the entries that stand for stored files, and says where their bytes
// are. If kind is set, all files are read as that kind.
func PairOver(stored Batch, loose []*naming.Entry, rules naming.Rules, kind solver.Kind) (naming.Pairing, map[*naming.Entry]Loan) {
	o := overlay{stored: stored, loans: map[*naming.Entry]Loan{}, loose: slices.Clone(loose), sent: map[string]bool{}}
	for _, e := range loose {
		o.sent[e.Path] = true
	}
	for _, f := range stored.Files {
		t := naming.Test{Input: &naming.Entry{
			Path: f.Path, Size: f.Size, Sum: f.Sum, Role: naming.AsInput,
			Puzzle: !f.OtherProblem, Whole: !f.OtherProblem, Foreign: f.OtherProblem, Note: naming.NoteOf(cmp.Or(kind, f.Kind)),
		}}
		if o.loans[t.Input] = (Loan{Path: f.Path}); f.ExpectedPath != "" {
			t.Expected = &naming.Entry{Path: f.ExpectedPath, Sum: f.ExpectedSum, Role: naming.AsExpected, Foreign: f.OtherProblem, Note: naming.NoteOf("")}
			if o.loans[t.Expected] = (Loan{f.Path, true}); !f.OtherProblem {
				t.Expected.Note = naming.NoteOf(f.Kind)
			}
		}
		if !f.Missing || o.sent[f.Path] {
			o.tests = append(o.tests, t)
		}
	}
	p := o.pair(rules)
	if strays := o.strays(p); len(strays) > 0 {
		ambiguous := o.rehome(rules.Home(strays, o.tests))
		p = o.pair(rules)
		p.Skips = append(p.Skips, ambiguous...)
	}
	for i, skip := range p.Skips {
		if skip.Reason == naming.NoInput && skip.Advice != "" {
			p.Skips[i].Advice = "send it again with its input, or " + skip.Advice
		}
	}
	return p, o.loans
}

// pair runs [naming.Pair] on the loose and the stored files, and keeps the tests and skips that involve a loose file.
func (o *overlay) pair(rules naming.Rules) naming.Pairing {
	entries, laid := slices.Clone(o.loose), maps.Clone(o.sent)
	answers := map[string]*naming.Entry{} // by the path of their input
	for _, t := range o.tests {
		for _, e := range []*naming.Entry{t.Input, t.Expected} {
			if e != nil && !laid[e.Path] {
				entries, laid[e.Path] = append(entries, e), true
			}
		}
		if t.Expected != nil && o.sent[t.Input.Path] && !o.sent[t.Expected.Path] {
			answers[t.Input.Path] = t.Expected
		}
	}
	p := naming.Pair(entries, rules)
	p.Skips = slices.DeleteFunc(p.Skips, func(s naming.Skip) bool { return !o.sent[s.Path] })
	p.Tests = slices.DeleteFunc(p.Tests, func(t naming.Test) bool { return !o.sent[t.Input.Path] && !o.hasLooseAnswer(t) })
	used := map[*naming.Entry]bool{}
	for i := range p.Tests {
		t := &p.Tests[i]
		if o.hasLooseAnswer(*t) {
			used[t.Expected] = true
		} else if own := answers[t.Input.Path]; own != nil {
			t.Expected, t.ByLikeness = own, false
		}
		// The batch stores each test's comparison but not the package's settings files, so carry the comparison over.
		if f := o.stored.Find(t.Input.Path); f != nil && t.Expected != nil {
			t.Comparison = icpc.Stricter(t.Comparison, f.Comparison)
		}
	}
	p.Answers = len(used)
	return p
}

func (o *overlay) hasLooseAnswer(t naming.Test) bool {
	return t.Expected != nil && o.sent[t.Expected.Path]
}

// strays returns the loose answers whose input is not certain. A match by likeness with a stored input is not certain,
// since likeness would overlook a stored input in another folder.
func (o *overlay) strays(p naming.Pairing) []*naming.Entry {
	settled := map[*naming.Entry]bool{}
	for _, t := range p.Tests {
		settled[t.Expected] = settled[t.Expected] || !t.ByLikeness || o.sent[t.Input.Path]
	}
	return slices.DeleteFunc(slices.Clone(o.loose), func(e *naming.Entry) bool { return e.Role != naming.AsExpected || settled[e] })
}

// rehome moves loose answers to their paths in the batch, and takes the ambiguous ones out.
func (o *overlay) rehome(paths map[*naming.Entry]string, ambiguous []naming.Skip) []naming.Skip {
	for i, e := range o.loose {
		if home, found := paths[e]; found && !o.sent[home] {
			o.loose[i] = new(*e)
			o.loose[i].Path, o.sent[home] = home, true
			delete(o.sent, e.Path)
		}
	}
	for _, skip := range ambiguous {
		delete(o.sent, skip.Path)
	}
	o.loose = slices.DeleteFunc(o.loose, func(e *naming.Entry) bool { return !o.sent[e.Path] })
	return ambiguous
}
