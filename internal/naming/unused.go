package naming

import (
	"slices"

	"github.com/puzzleq/puzzleq/internal/label"
)

// Two of the reasons for skipping an expected answer.
const (
	NoInput       = "answer without an input"
	severalInputs = "answer that fits several inputs"
)

// A fate is what has become of an answer.
type fate uint8

const (
	orphan fate = iota
	ofUnread
	outranked
	replaced
	manyInputs
	manyAnswers
	ownOutput
	// An input has chosen it. Of several, the last of these counts.
	ofRefused
	ofOtherProblem
	used
)

// meets notes the fate of an input that has chosen a, which may be nil.
func (a *answer) meets(f fate) {
	if a != nil {
		a.fate = max(a.fate, f)
	}
}

// whyUnused returns the reason for skipping an answer, and whether it is unpaired.
func (m *matcher) whyUnused(a *answer) (reason string, unpaired bool) {
	switch {
	case a.fate == ofOtherProblem:
		return otherAnswer, false
	case a.fate == ofRefused:
		return NoInput, false
	case a.fate == outranked:
		return "its input has a better-named answer", false
	case a.fate == manyInputs:
		return severalInputs, true
	case a.fate == manyAnswers:
		return "one of several answers that fit its input", true
	case a.fate == ownOutput:
		return "named like a solution's own output", true
	case a.Doubtful:
		return notAPuzzle, false
	case a.fate == replaced:
		return "answer replaced later in its archive", false
	}
	isUnread := func(key string) bool { return m.unread[hash(key)] }
	return NoInput, a.Kind != "" && !a.Beside && a.fate != ofUnread && !slices.ContainsFunc(likenessKeys(label.TrimCompression(a.Path)), isUnread)
}

// contradicted returns the test that has taken other bytes than those of an outranked answer, if the name of that is
// as much an expected answer's. A name that says only "output" may be a program's own, and a user's rule settles any doubt.
// The input is the one that likeness has found, or nil.
func (m *matcher) contradicted(a *answer, input *Entry, tests []Test) *Test {
	name, _ := a.name()
	own := outlineOf(name)
	if own.trust < ofSolution && own.answerWords == 0 {
		return nil
	}
	t := m.testOf(name, input, tests)
	if t == nil || t.Expected == nil || t.Expected.Sum == a.Sum {
		return nil
	}
	in := m.input(t.Input)
	saysCorrect := own.trust > outlineOf(label.TrimCompression(in.path)).trust
	if m.chooseByRule(in) == nil && (saysExpected(name, in.path) || saysCorrect && !t.ByLikeness && m.holdOn(in) == byOutput) {
		return t
	}
	return nil
}

// testOf returns the test of an input or, for nil, the one that a layout leads to from the name of an answer.
func (m *matcher) testOf(answer string, input *Entry, tests []Test) *Test {
	if m.tests == nil {
		m.tests = make(map[uint64]*Test, len(tests))
		for i := range tests {
			m.tests[hash(m.input(tests[i].Input).key)] = &tests[i]
		}
	}
	if input != nil {
		return m.tests[hash(m.input(input).key)]
	}
	for _, target := range targets(answer, 1) {
		if t := m.tests[hash(target.key)]; t != nil {
			return t
		}
	}
	return nil
}
