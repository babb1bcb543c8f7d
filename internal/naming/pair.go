package naming

import (
	"slices"
	"strings"

	"github.com/puzzleq/puzzleq/internal/icpc"
	"github.com/puzzleq/puzzleq/internal/label"
	"github.com/puzzleq/puzzleq/solver"
)

// The reasons for skipping the tests of other puzzles.
const (
	OtherInput  = "another problem's input"
	otherAnswer = "another problem's answer"
)

// A Test is an input with its expected answer.
type Test struct {
	Input    *Entry
	Expected *Entry // nil for none
	// OfOutputs is how strictly a program's output is compared, according to the settings of the test's ICPC package.
	// Comparison is the same, for the expected answer. It is zero if there is none.
	OfOutputs, Comparison solver.Comparison
	// OtherProblem says that the files look like a test of another puzzle.
	OtherProblem bool
	// ByLikeness says that neither a rule nor a layout names the expected answer.
	ByLikeness bool
}

// A Skip is a file that is not used.
type Skip struct {
	Path, Reason string
	Unreadable   bool
	// Advice is set for an unused answer that may mean a lost check, and says what to do about it. Such an answer is
	// in the judge format but has no input, or could be paired in more than one way.
	Advice string
}

// IsFault reports whether the user has to fix something about the file.
func (s Skip) IsFault() bool { return s.Unreadable || s.Advice != "" }

// A Pairing accounts for every entry: as part of a test, or as a skip.
type Pairing struct {
	Tests []Test // by the input's path
	Skips []Skip // by path
	// Answers counts the files that are used as expected answers.
	Answers int
	// Unread has the paths that were unreadable or filtered out, but that may be inputs or contain some.
	Unread map[string]bool
	// Partial says that the only source broke off, so that any path may be unread.
	Partial bool
	// IdleRules lists the user's rules that paired nothing.
	IdleRules []string
}

// Pair decides which entries are inputs, and which expected answer belongs to each. The
// result depends on nothing but its arguments, and not on the order of the entries.
func Pair(entries []*Entry, rules Rules) Pairing {
	p := Pairing{Unread: map[string]bool{}}
	// Most entries belong to tests. Growing these lists by appending would leave five times their size as garbage.
	inputs, answers := make([]*Entry, 0, len(entries)/2), make([]*Entry, 0, len(entries)/2)
	var settings icpc.Settings
	for _, e := range entries {
		switch e.Role {
		case AsInput, AsUndecided:
			inputs = append(inputs, e)
		case AsExpected:
			answers = append(answers, e)
		case AsSkip:
			p.Skips = append(p.Skips, Skip{Path: e.Path, Reason: e.Reason, Unreadable: e.Unreadable})
		}
		for _, path := range e.Unread {
			p.Unread[path], p.Partial = true, p.Partial || e.Root
		}
		if e.Setting != nil {
			settings.Add(e.Setting)
		}
	}
	slices.SortFunc(inputs, func(a, b *Entry) int { return strings.Compare(a.Path, b.Path) })

	m := newMatcher(inputs, answers, p.Unread, rules)
	p.Tests = make([]Test, 0, len(inputs))
	for _, e := range inputs {
		p.addInput(m, m.input(e), &settings)
	}
	advise := adviser{tests: p.Tests}
	for i := range m.answers {
		p.addAnswer(m, &m.answers[i], &advise)
	}
	slices.SortFunc(p.Skips, func(a, b Skip) int { return strings.Compare(a.Path, b.Path) })
	p.IdleRules = m.idleRules()
	return p
}

// addInput makes a test or a skip of a file that may be an input.
func (p *Pairing) addInput(m *matcher, in input, settings *icpc.Settings) {
	chosen, byLikeness := m.choose(in)
	// If the source broke off, do not trust likeness: an unread file may fit the expected answer better.
	if in.Role == AsUndecided && (chosen == nil || byLikeness && p.Partial) && !m.isPointedAt(in.Entry) {
		p.Skips = append(p.Skips, Skip{Path: in.Path, Reason: whyNoInput(in.Path)})
		return
	}
	foreignAnswer := chosen != nil && chosen.Foreign && chosen.Refusal == ""
	other := !in.Whole && (in.Foreign && !in.Blank && !in.Binary || foreignAnswer) && !m.hasOurAnswer(in, chosen)
	if other && m.rules.SkipOthers {
		p.Skips = append(p.Skips, Skip{Path: in.Path, Reason: OtherInput})
		chosen.meets(ofOtherProblem)
		return
	}
	if in.Refusal != "" {
		p.Skips = append(p.Skips, Skip{Path: in.Path, Reason: in.Refusal, Unreadable: true})
		chosen.meets(ofRefused)
		return
	}

	// An input that is only "0 0" is valid, so a foreign answer makes it a mismatch and not a test of another puzzle.
	test := Test{Input: in.Entry, OtherProblem: other && (in.Kind != "" || !in.Puzzle)}
	if !settings.Empty() {
		name, _ := in.name()
		test.OfOutputs = settings.Comparison(label.Fold(name))
	}
	if chosen.meets(used); chosen != nil && chosen.Refusal == "" {
		test.Expected, test.ByLikeness, test.Comparison = chosen.Entry, byLikeness, test.OfOutputs
	}
	p.Tests = append(p.Tests, test)
}

// addAnswer counts or skips a file that may be an expected answer, once all inputs have chosen.
func (p *Pairing) addAnswer(m *matcher, a *answer, advise *adviser) {
	input := m.byLikeness.nearest[a.Entry]
	if a.fate == outranked && a.Kind != "" {
		if t := m.contradicted(a, input, p.Tests); t != nil {
			a.fate, input = manyAnswers, t.Input
		}
	}
	switch {
	case a.fate != used:
		reason, unpaired := m.whyUnused(a)
		skip := Skip{Path: a.Path, Reason: reason}
		if unpaired {
			skip.Advice = advise.on(a.Entry, input)
		}
		p.Skips = append(p.Skips, skip)
	case a.Refusal != "":
		p.Skips = append(p.Skips, Skip{Path: a.Path, Reason: a.Refusal, Unreadable: true})
	default:
		p.Answers++
	}
}

// Prefers reports whether the input of t might have taken the expected answer at path, if that file had been read.
func (r Rules) Prefers(t *Test, path string) bool {
	if t.Expected == nil || t.ByLikeness {
		return true
	}
	own := r.fitOf(t.Input, t.Expected.Path)
	return r.fitOf(t.Input, path) <= own || own >= 0 && saysExpected(path, t.Input.Path) && !saysExpected(t.Expected.Path, t.Input.Path)
}

// fitOf returns how well the expected answer at path fits an input. It is negative if a user's rule names that answer.
func (r Rules) fitOf(in *Entry, path string) fit {
	input, _ := in.name()
	answer, _ := label.Unnumbered(path)
	answer = label.TrimCompression(answer)
	for i, rule := range r.answers {
		if wanted, ok := rule.probe(input); ok && wanted.key == hash(label.Fold(answer)) {
			return fit(i - len(r.answers))
		}
	}
	var alone offers
	alone.add(targets(answer, 1)...)
	alone.meet(newProbe(input, label.Fold(input)))
	return alone.best[0]
}
