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

// A fate says whether an answer was used, or why not.
type fate uint8

const (
	orphan      fate = iota // no input fits it
	ofUnread                // its input was not read
	outranked               // its input took a better-named answer
	replaced                // a later file in its archive has the same name
	manyInputs              // it fits several inputs equally well
	manyAnswers             // a different answer fits its input as well
	ownOutput               // it is named like the output of a solution under test
	// The fates from here on mean that an input chose the answer. If several inputs did, the highest fate counts.
	ofRefused
	ofOtherProblem
	used
)

// meets records the fate that an input gives to its chosen answer a, which may be nil.
func (a *answer) meets(f fate) {
	if a != nil {
		a.fate = max(a.fate, f)
	}
}

// whyUnused returns the reason for skipping an answer, and whether the user needs advice on it; see [Skip.Advice].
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

// contradicted checks an answer that lost to a better-named one. It returns the test if the two answers differ and the
// loser's name also marks it as the expected answer, since either could then be right. It returns nil if the loser is
// only named "output", as a program's own output may be, or if a user's rule chose the winner. input is the one that
// likeness found nearest, or nil.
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

// testOf returns the test of an input. If input is nil, it returns the test that a layout finds from the answer's
// name.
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
