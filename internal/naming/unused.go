package naming

import (
	"slices"

	"github.com/puzzleq/puzzleq/internal/label"
)

const (
	noInput       = "answer without an input"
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
		return noInput, false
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
	return noInput, a.Kind != "" && !a.Beside && a.fate != ofUnread && !slices.ContainsFunc(likenessKeys(label.TrimCompression(a.Path)), isUnread)
}
