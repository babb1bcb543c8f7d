package naming

import (
	"cmp"
	"slices"

	"github.com/puzzleq/puzzleq/internal/label"
	"github.com/puzzleq/puzzleq/solver"
)

// A Pairing decides which expected answer belongs to which input, with the same
// result in any order of either. A user's rules come first, then the table of
// layouts, then the likeness of names.
//
// Call [Pairing.Offer] for every expected answer, then [Pairing.Settle], then
// [Pairing.Choose]. Inputs are not kept, so they can be streamed.
type Pairing struct {
	rules    Rules
	expected pages[expected]
	repeats  repeats
	// passedOver has the keys and the barest forms of files that were not read, and may be inputs.
	passedOver map[uint64]struct{}

	byRule, byLayout offers
	byLikeness       likeness
	ruleUsed         []bool
}

// NewPairing returns an empty Pairing.
func NewPairing(rules Rules) *Pairing {
	return &Pairing{rules: rules, passedOver: map[uint64]struct{}{}, ruleUsed: make([]bool, len(rules.answers))}
}

// An Answer is a file that may be an expected answer.
type Answer struct {
	Path    string
	Targets []Target
	// Kind is that of the judge format which it opens like, if any.
	Kind            solver.Kind
	Blank, Doubtful bool
	// Content is equal for equal bytes, and only for those.
	Content int32
}

// An expected is kept small, since there may be millions.
type expected struct {
	path            string
	content         int32
	kindIndex       uint8
	blank, doubtful bool
	fate            fate
}

var answerKinds = append([]solver.Kind{""}, solver.Kinds()...)

func (e *expected) kind() solver.Kind { return answerKinds[e.kindIndex] }

// An Input is what a [Pairing] needs to know of an input.
type Input struct {
	Path, Key string
	// Kind and Foreign are as in a [solver.Profile].
	Kind    solver.Kind
	Foreign bool
	// Missing says that the source no longer has it.
	Missing bool
	// Undecided says that it is an input only if it gets an expected answer.
	Undecided bool
}

// Offer adds an expected answer under the next index, and reports true, unless it has been added before.
func (p *Pairing) Offer(a Answer) bool {
	if len(a.Targets) > 0 {
		for index := range p.byLayout.fits(probe{key: hash(a.Targets[0].Key)}) {
			if p.Path(index) == a.Path {
				return false
			}
		}
	}
	p.repeats.note(a.Path)
	p.byLayout.add(a.Targets...)
	p.expected.add(expected{
		path: a.Path, kindIndex: uint8(slices.Index(answerKinds, a.Kind)), content: a.Content, blank: a.Blank, doubtful: a.Doubtful,
	})
	return true
}

// Announce must be given the path of every input in the source, before [Pairing.Settle].
func (p *Pairing) Announce(path string) { p.repeats.note(path) }

// PassOver notes a file that was excluded or could not be read, so that no other input gets its expected answer.
func (p *Pairing) PassOver(path string) {
	name := label.TrimCompression(path)
	p.passedOver[hash(label.Fold(name))] = struct{}{}
	p.passedOver[hash(likenessKey(name))] = struct{}{}
}

// Path returns the path of an expected answer.
func (p *Pairing) Path(index int) string { return p.expected.at(index).path }

// Content returns what an expected answer was offered with.
func (p *Pairing) Content(index int) int32 { return p.expected.at(index).content }

// IsOurs reports whether an expected answer opens like our judge's output.
func (p *Pairing) IsOurs(index int) bool { return p.expected.at(index).kind() != "" }

// IsBlank reports whether an expected answer is only white space.
func (p *Pairing) IsBlank(index int) bool { return p.expected.at(index).blank }

// Wants reports whether a layout points at key.
func (p *Pairing) Wants(key string) bool { return p.byLayout.byKey.hasMore(hash(key), 0) }

// Guess predicts [Pairing.Choose] from the layouts and the offers so far.
func (p *Pairing) Guess(path, key string) (index int, found bool) {
	return p.byLayout.first(newProbe(path, key, false), &p.expected, func(_ int, f fit) bool { return f&otherCase == 0 })
}

// Settle lets the inputs compete. It calls eachInput twice at most, and may be called again after an error.
func (p *Pairing) Settle(eachInput func(visit func(Input)) error) error {
	if p.expected.len == 0 {
		return nil
	}
	p.repeats.link(&p.expected)
	p.offerToRules()
	if err := eachInput(p.meet); err != nil {
		return err
	}
	p.byLikeness = likeness{}
	for index := range p.expected.len {
		p.closeOffers(index)
	}
	if len(p.byLikeness.leftovers) == 0 {
		return nil
	}
	err := eachInput(func(in Input) {
		if in, last := p.repeats.asUnpacked(in); last {
			_, answered := p.chooseByName(in, last)
			p.byLikeness.meet(in, label.TrimCompression(in.Path), answered, &p.expected)
		}
	})
	if err == nil {
		p.byLikeness.settle(&p.expected)
	}
	return err
}

// offerToRules lets each expected answer be found by its own name.
func (p *Pairing) offerToRules() {
	if p.byRule = (offers{}); len(p.rules.answers) == 0 {
		return
	}
	for index := range p.expected.len {
		if name, last := p.repeats.unpackedName(p.Path(index)); last {
			name = label.TrimCompression(name)
			p.byRule.add(Target{Key: label.Fold(name), Path: name})
		} else {
			p.byRule.add()
		}
	}
}

func (p *Pairing) meet(in Input) {
	in, last := p.repeats.asUnpacked(in)
	p.byLayout.meet(newProbe(in.Path, in.Key, in.Missing))
	for i := 0; last && i < len(p.rules.answers); i++ {
		if wanted, ok := p.rules.answers[i].probe(in); ok && p.byRule.meet(wanted) {
			p.ruleUsed[i] = true
		}
	}
}

// probe stands for the expected answer that the rule names for an input.
func (r *answerRule) probe(in Input) (probe, bool) {
	name, ok := r.apply(label.TrimCompression(in.Path))
	return newProbe(name, label.Fold(name), in.Missing), ok
}

// closeOffers sums up whom an expected answer has met, and leaves it to likeness if that is no input of the source.
func (p *Pairing) closeOffers(index int) {
	e, first := p.expected.at(index), p.repeats.firstOf(index)
	name, last := p.repeats.unpackedName(e.path)
	best := min(p.byLayout.best[index], p.byLayout.best[first])
	if len(p.rules.answers) > 0 {
		if best = min(best, p.byRule.best[index]); p.byRule.best[index] < isMissing {
			p.byLayout.best[index], p.byLayout.best[first] = reserved, reserved
		}
	}
	switch {
	case !last:
		e.fate = replaced
	case best < isMissing:
		e.fate = outranked
	case p.isForPassedOver(name):
		e.fate = passedOver
	default:
		if best != noFit {
			e.fate = outranked
		}
		p.byLikeness.add(index, label.TrimCompression(name))
	}
}

func (p *Pairing) isForPassedOver(name string) bool {
	if len(p.passedOver) > 0 {
		for _, t := range targets(label.TrimCompression(name), 1) {
			if _, found := p.passedOver[hash(t.Key)]; found {
				return true
			}
		}
	}
	return false
}

// A Choice is an input's expected answer.
type Choice struct {
	Index int
	// ByLikeness says that neither a rule nor a layout names it.
	ByLikeness bool
}

// Choose returns an input's expected answer.
func (p *Pairing) Choose(in Input) (c Choice, found bool) {
	if p.expected.len == 0 {
		return c, false
	}
	in, last := p.repeats.asUnpacked(in)
	if c.Index, found = p.chooseByName(in, last); !found && last {
		c.Index, found = p.byLikeness.choose(label.TrimCompression(in.Path))
		c.ByLikeness = found
	}
	return c, found
}

func (p *Pairing) chooseByName(in Input, last bool) (index int, found bool) {
	for i := 0; last && i < len(p.rules.answers); i++ {
		if wanted, ok := p.rules.answers[i].probe(in); ok {
			if index, found = p.byRule.choose(wanted, &p.expected); found {
				return index, true
			}
		}
	}
	if index, found = p.byLayout.choose(newProbe(in.Path, in.Key, in.Missing), &p.expected); found && last {
		index = p.repeats.lastOf(index)
	}
	return index, found
}

// HasOurAnswer reports whether an input's expected answer, or another that is named for it, opens like our judge's output.
func (p *Pairing) HasOurAnswer(in Input) bool {
	if c, found := p.Choose(in); found && p.IsOurs(c.Index) {
		return true
	}
	in, _ = p.repeats.asUnpacked(in)
	for index, f := range p.byLayout.fits(newProbe(in.Path, in.Key, in.Missing)) {
		if f == p.byLayout.best[index] && p.IsOurs(index) {
			return true
		}
	}
	return p.byLikeness.contested[hash(label.TrimCompression(in.Path))]
}

// Prefers reports whether an input would keep the expected answer at this path, had that been offered too.
func (p *Pairing) Prefers(in Input, path string) bool {
	chosen, found := p.Choose(in)
	if !found || chosen.ByLikeness {
		return true
	}
	in, _ = p.repeats.asUnpacked(in)
	other := p.Path(chosen.Index)
	return cmp.Or(cmp.Compare(p.fitOf(in, path), p.fitOf(in, other)), cmp.Compare(path, other)) < 0
}

// fitOf is less than zero where a rule names the expected answer.
func (p *Pairing) fitOf(in Input, path string) fit {
	name, _ := label.Unnumbered(path)
	name = label.TrimCompression(name)
	for i, rule := range p.rules.answers {
		if wanted, ok := rule.probe(in); ok && wanted.key == hash(label.Fold(name)) {
			return fit(i - len(p.rules.answers))
		}
	}
	var alone offers
	alone.add(targets(name, 1)...)
	alone.meet(newProbe(in.Path, in.Key, false))
	return alone.best[0]
}

// IdleRules lists the user's rules that paired nothing.
func (p *Pairing) IdleRules() (idle []string) {
	for i, rule := range p.rules.answers {
		if !p.ruleUsed[i] {
			idle = append(idle, rule.text)
		}
	}
	return idle
}
