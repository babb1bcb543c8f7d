package naming

import (
	"cmp"
	"iter"
	"path"
	"slices"
	"strings"
	"unique"

	"github.com/puzzleq/puzzleq/internal/label"
	"github.com/puzzleq/puzzleq/solver"
)

// maxHabits limits the habits that are counted per neighbourhood, since names may follow no pattern at all.
const maxHabits = 8

// Names are the labels of an input and of its expected answer, which is empty for none.
type Names struct{ Input, Answer string }

// unpacked returns the names as unpacking would leave them: without compression suffixes or repeat numbers.
func (p Names) unpacked() Names {
	input, _ := label.Unnumbered(p.Input)
	answer, _ := label.Unnumbered(p.Answer)
	return Names{label.TrimCompression(input), label.TrimCompression(answer)}
}

// Neighbours is the reverse of [Pair]: it names the answers of inputs so that Pair will find them, in the style of the
// tests nearby. Call Note for every input first. The zero value is ready to use.
type Neighbours struct {
	votes  map[uint64][]vote // by neighbourhood
	rivals rivals
}

type vote struct {
	habit  unique.Handle[habit]
	pairs  int32
	byRule bool // only a user's own rule pairs such names
}

// Note records an input, and how its expected answer is named.
func (n *Neighbours) Note(p Names, kind solver.Kind) {
	p = p.unpacked()
	n.rivals.add(p.Input, kind)
	if p.Answer == "" {
		return
	}
	if n.votes == nil {
		n.votes = map[uint64][]vote{}
	}
	h, places := habitOf(p), neighbourhoods(p.Input)
	v := vote{habit: unique.Make(h), byRule: n.needsRule(p, h, places)}
	if h.folder.from == "" {
		places = places[:len(places)-1]
	}
	for _, place := range places {
		n.votes[place] = addVote(n.votes[place], v)
	}
}

// needsRule reports whether only a user's own rule pairs the two names. Finding out is slow, so it reuses the result
// for the same habit in a similar folder.
func (n *Neighbours) needsRule(p Names, h habit, places []uint64) bool {
	for _, v := range n.votes[places[1]] {
		if v.habit.Value() == h {
			return v.byRule
		}
	}
	return !p.pairs(false)
}

// neighbourhoods returns the keys of three groups of tests, nearest first: the input's folder, the folders that differ
// from it only in numbers, and the whole batch. The last group counts only habits that replace a folder, such as
// input/ with output/.
func neighbourhoods(input string) []uint64 {
	folder, _ := path.Split(input)
	numberless := strings.Join(strings.FieldsFunc(folder, func(r rune) bool { return '0' <= r && r <= '9' }), "")
	return []uint64{hash(folder), hash("\x00" + numberless), hash("\x01")}
}

// addVote counts one use of a habit. It keeps the commonest habit first, and among equals the earliest.
func addVote(votes []vote, cast vote) []vote {
	i := slices.IndexFunc(votes, func(v vote) bool { return v.habit == cast.habit })
	if i < 0 {
		i = min(len(votes), maxHabits-1)
		votes = append(votes[:i], cast)
	}
	votes[i].pairs++
	slices.SortStableFunc(votes, func(a, b vote) int { return cmp.Compare(b.pairs, a.pairs) })
	return votes
}

// Answers yields possible names for a test's answer, best first: in the test's own style, in the style of its
// neighbours, and with .ans. With each name comes whether it needs a user's rule. was holds the names passed to Note,
// and input is the input's new name. kind is empty for an empty answer.
func (n *Neighbours) Answers(was Names, input string, kind solver.Kind) iter.Seq2[string, bool] {
	return func(yield func(string, bool) bool) {
		was := was.unpacked()
		places := neighbourhoods(was.Input)
		offer := func(h habit, byRule bool) (more bool) {
			answer, exact := h.apply(input)
			if byRule && exact && answer != input {
				return yield(answer, true)
			}
			return answer == "" || !n.suits(Names{input, answer}, was.Input, kind == "") || yield(answer, false)
		}
		if was.Answer != "" {
			own := habitOf(was)
			switch byRule := n.needsRule(was, own, places); {
			case input != was.Input && !offer(own, byRule):
				return
			case input == was.Input && (byRule || n.stays(was, kind)) && !yield(was.Answer, byRule):
				return
			}
		}
		for _, place := range places {
			for _, v := range n.votes[place] {
				if !offer(v.habit.Value(), v.byRule) {
					return
				}
			}
		}
		if !offer(habit{toExt: ".ans"}, false) {
			return
		}
		// These names are nearest to this input, unless a layout leads elsewhere: 1.ans is for 1.in, if that exists,
		// not for 1.
		for _, answer := range []string{input + ".ans", input + ".a"} {
			if _, other := n.rivals.byLayout(Names{input, answer}); !other && !yield(answer, false) {
				return
			}
		}
	}
}

// suits reports whether Pair would give a new answer name to its input. noted is the input's name as passed to Note.
func (n *Neighbours) suits(p Names, noted string, blank bool) bool {
	own, other := n.rivals.byLayout(p)
	// If the input was renamed with a number, others may be too, and their names are unknown. So do not rely on
	// likeness.
	numbered := path.Base(p.Input) != path.Base(noted)
	return !other && (own || !numbered && !n.rivals.byLikeness(p, p.Input == noted, "")) && p.pairs(blank)
}

// stays reports whether an answer would still be paired under its old name. Its content may have changed, and some
// names are paired only because of their content.
func (n *Neighbours) stays(p Names, kind solver.Kind) bool {
	own, _ := n.rivals.byLayout(p)
	return own || (kind != "" || p.pairs(true)) && !n.rivals.byLikeness(p, true, kind)
}

// IsOverlooked reports whether a puzzle of this name is an input only when the user names it.
func IsOverlooked(name string) bool {
	return Rules{}.Clutter("", name) != "" || isExpectedExt(strings.ToLower(path.Ext(name)))
}

// pairs reports whether the two would be paired if they were alone in a source, without a user's rule.
func (p Names) pairs(blank bool) bool {
	var rules Rules
	var kind solver.Kind
	if !blank {
		kind = solver.Kinds()[0]
	}
	decided := rules.Decide(File{Name: p.Answer, Nth: 1, Profile: solver.Profile{Answer: !blank, Foreign: blank}})
	if decided.Role != AsExpected || rules.Clutter(path.Split(p.Answer)) != "" {
		return false
	}
	input := Entry{Path: p.Input, Role: AsInput, Note: NoteOf(kind)}
	answer := Entry{Path: p.Answer, Role: AsExpected, Blank: blank, Doubtful: decided.Doubtful, Note: NoteOf(kind)}
	return Pair([]*Entry{&input, &answer}, rules).Answers > 0
}
