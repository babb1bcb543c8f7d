package naming

import (
	"path"
	"slices"

	"github.com/puzzleq/puzzleq/internal/label"
)

// A matcher finds the expected answer of each input: by the user's rules first,
// then by the table of layouts, then by the likeness of names.
type matcher struct {
	rules   Rules
	answers []answer
	repeats repeats
	// unread has the hashed keys and barest forms of the files that were not read, so that no other input takes their
	// expected answers.
	unread map[uint64]bool

	byRule, byLayout offers
	byLikeness       likeness
	ruleUsed         []bool
	// tests indexes the tests by the hash of their input's key. testOf builds it on first use.
	tests map[uint64]*Test
}

// An answer is a file that may be an expected answer.
type answer struct {
	*Entry
	fate fate
}

// newMatcher compares all the inputs with all the answers, so that choose can then be called for each input.
func newMatcher(inputs, answers []*Entry, unread map[string]bool, rules Rules) *matcher {
	m := &matcher{rules: rules, answers: make([]answer, len(answers)), unread: map[uint64]bool{}, ruleUsed: make([]bool, len(rules.answers))}
	if len(answers) == 0 {
		return m
	}
	for path := range unread {
		name := label.TrimCompression(path)
		m.unread[hash(label.Fold(name))], m.unread[hash(likenessKey(name))] = true, true
	}
	m.repeats = findRepeats(inputs, answers)
	m.byLayout.byKey.links = slices.Grow(m.byLayout.byKey.links, len(answers))
	for i, e := range answers {
		m.answers[i].Entry = e
		m.offer(e)
	}
	for _, e := range inputs {
		m.meet(m.input(e))
	}
	for index := range m.answers {
		m.closeOffers(index)
	}
	if len(m.byLikeness.leftovers) == 0 {
		return m
	}
	m.byLikeness.skipsOthers = rules.SkipOthers
	for _, e := range inputs {
		if in := m.input(e); in.last {
			m.byLikeness.meet(in, m.holdOn(in))
		}
	}
	m.byLikeness.settle()
	return m
}

// input returns the input for an entry. The last entry of a repeated name loses its number, as it would on unpacking.
func (m *matcher) input(e *Entry) input {
	name, nth := e.name()
	in := input{Entry: e, path: e.Path}
	if unpacked, last := m.repeats.unpackedName(e.Path); last {
		in.path, in.last, nth = unpacked, true, 1
	}
	in.key = label.Of(label.Fold(name), nth)
	return in
}

// offer indexes the next answer: by its targets for the layouts, and by its own name for the user's rules.
func (m *matcher) offer(e *Entry) {
	name, nth := e.name()
	m.byLayout.add(targets(name, nth)...)
	if len(m.rules.answers) == 0 {
		return
	}
	if _, last := m.repeats.unpackedName(e.Path); last {
		m.byRule.add(target{key: label.Fold(name), path: name})
	} else {
		m.byRule.add()
	}
}

func (m *matcher) meet(in input) {
	m.byLayout.meet(newProbe(in.path, in.key))
	for i := 0; in.last && i < len(m.rules.answers); i++ {
		if wanted, ok := m.rules.answers[i].probe(label.TrimCompression(in.path)); ok && m.byRule.meet(wanted) {
			m.ruleUsed[i] = true
		}
	}
}

// probe returns the probe that looks up the expected answer which the rule names for an input.
func (r *answerRule) probe(input string) (probe, bool) {
	name, ok := r.apply(input)
	return newProbe(name, label.Fold(name)), ok
}

// closeOffers sets an answer's provisional fate, once the rules and layouts have seen all inputs. An answer that fits
// no input is passed on to likeness.
func (m *matcher) closeOffers(index int) {
	a, first := &m.answers[index], m.repeats.firstOf(index)
	name, last := m.repeats.unpackedName(a.Path)
	if len(m.rules.answers) > 0 && m.byRule.best[index] != noFit {
		m.byLayout.best[index], m.byLayout.best[first] = reserved, reserved
	}
	switch name = label.TrimCompression(name); {
	case !last:
		a.fate = replaced
	case min(m.byLayout.best[index], m.byLayout.best[first]) != noFit:
		a.fate = outranked
	case len(m.unread) > 0 && slices.ContainsFunc(targets(name, 1), func(t target) bool { return m.unread[hash(t.key)] }):
		a.fate = ofUnread
	default:
		m.byLikeness.add(a, name)
	}
}

func (m *matcher) holdOn(in input) hold {
	if m.chooseByRule(in) != nil {
		return firm
	}
	chosen := m.chooseByLayout(in)
	if chosen == nil {
		return unanswered
	}
	name, _ := chosen.name()
	if ext := path.Ext(label.Fold(name)); ext == ".ans" || ext == ".a" || saysExpected(name, in.path) {
		return firm
	}
	return byOutput
}

// choose returns an input's expected answer, or nil. It asks likeness first, since likeness has already taken the
// rules and layouts into account.
func (m *matcher) choose(in input) (chosen *answer, byLikeness bool) {
	if chosen = m.byLikeness.choose(in); chosen != nil {
		return chosen, true
	}
	if chosen = m.chooseByRule(in); chosen != nil {
		return chosen, false
	}
	return m.chooseByLayout(in), false
}

func (m *matcher) chooseByRule(in input) *answer {
	for i := 0; in.last && i < len(m.rules.answers); i++ {
		if wanted, ok := m.rules.answers[i].probe(label.TrimCompression(in.path)); ok {
			if index, found := m.byRule.choose(wanted, m.answers); found {
				return &m.answers[index]
			}
		}
	}
	return nil
}

func (m *matcher) chooseByLayout(in input) *answer {
	index, found := m.byLayout.choose(newProbe(in.path, in.key), m.answers)
	if !found {
		return nil
	}
	if in.last {
		index = m.repeats.lastOf(index)
	}
	return &m.answers[index]
}

// isPointedAt reports whether a layout leads from any answer to the entry.
func (m *matcher) isPointedAt(e *Entry) bool {
	name, nth := e.name()
	return m.byLayout.byKey.hasMore(hash(label.Of(label.Fold(name), nth)), 0)
}

// hasOurAnswer reports whether the chosen answer, or another that is named for the input, starts in the judge format.
func (m *matcher) hasOurAnswer(in input, chosen *answer) bool {
	if chosen != nil && chosen.Kind != "" {
		return true
	}
	for index, f := range m.byLayout.fits(newProbe(in.path, in.key)) {
		if f == m.byLayout.best[index] && m.answers[index].Kind != "" {
			return true
		}
	}
	return m.byLikeness.contested[in.Entry]
}

func (m *matcher) idleRules() (idle []string) {
	for i, rule := range m.rules.answers {
		if !m.ruleUsed[i] {
			idle = append(idle, rule.text)
		}
	}
	return idle
}
