package naming

import "github.com/puzzleq/puzzleq/internal/label"

// NoInput is the reason for skipping an expected answer whose input is absent, or was not read.
const NoInput = "answer without an input"

// A fate is why an expected answer is not used, unless an input chooses it.
type fate uint8

const (
	orphan fate = iota
	passedOver
	outranked
	replaced
	manyInputs
	manyAnswers
	ownOutput
)

// WhyUnused returns the reason for skipping an expected answer that no input
// chose, and whether the user should hear of it because a check may be lost.
func (p *Pairing) WhyUnused(index int) (reason string, unpaired bool) {
	e := p.expected.at(index)
	switch {
	case e.fate == outranked:
		return "its input has a better-named answer", false
	case e.fate == manyInputs:
		return "answer that fits several inputs", true
	case e.fate == manyAnswers:
		return "one of several answers that fit its input", true
	case e.fate == ownOutput:
		return "named like a solution's own output", true
	case e.doubtful:
		return NotAPuzzle, false
	case e.fate == replaced:
		return "answer replaced later in its archive", false
	}
	return NoInput, e.kind() != "" && e.fate != passedOver && !p.isLikePassedOver(e.path)
}

func (p *Pairing) isLikePassedOver(path string) bool {
	for _, key := range likenessKeys(label.TrimCompression(path)) {
		if _, found := p.passedOver[hash(key)]; found {
			return true
		}
	}
	return false
}
