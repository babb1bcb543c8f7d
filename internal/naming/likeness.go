package naming

import (
	"path"
	"slices"
	"strings"

	"github.com/puzzleq/puzzleq/internal/label"
)

// maxAlike is how many expected answers may share a form. So many tell nothing,
// and trying each with each input would take quadratic time.
const maxAlike = 64

// likeness pairs the expected answers that no rule or layout gave an input. Any
// name may be like another, so one of the two files must show by its content
// that it is ours, and a tie pairs nothing.
type likeness struct {
	byForm    chains[likeOffer]
	leftovers []leftover
	chosen    map[*Entry]int32 // by input, an index of leftovers
	contested map[*Entry]bool  // the inputs with several expected answers that differ
	// nearest has, for each expected answer that is like some input but is not chosen, one such input.
	nearest map[*Entry]*Entry
	// skipsOthers lets any text be the expected answer of a file that is only "0 0", which is then skipped.
	skipsOthers bool
}

type likeOffer struct {
	form     uint64 // in its own letter case
	leftover int32
	level    int32
}

// A leftover is an expected answer with the input that it is most like so far.
type leftover struct {
	*answer
	plainWords  int
	answerWords int
	trust       sense
	polygon     bool // named *.a
	ownOutput   bool // named like the output of a solution on trial
	mayBeAny    bool // the extension allows an expected answer that is not in our judge's format

	distance distance
	input    *Entry
	tied     bool // another input is as near
	wanted   bool // one of the nearest has no expected answer yet, or one with a weaker name
	expected bool // its name says so, unlike that of input
	akin     bool // the content of one of the nearest suits it
}

// A distance orders the inputs that an expected answer is like; lower is nearer. Content weighs more than names.
type distance uint16

const (
	inOtherCase distance = 1
	perLevel    distance = 2
	ofOtherKind distance = 1 << 8
	toForeign   distance = 1 << 9
	unlike      distance = 1 << 10
)

// distinct calls visit for each level of an outline whose form is new.
func (o *outline) distinct(from int, visit func(level int, key, form uint64)) {
	for level := from; level < levels; level++ {
		if form := o.forms[level]; !slices.Contains(o.forms[from:level], form) {
			visit(level, hash(label.Fold(form)), hash(form))
		}
	}
}

// offers calls visit for each form under which an expected answer looks for its input.
func (o *outline) offers(visit func(level int, key, form uint64)) {
	o.distinct(withoutExt, func(level int, key, form uint64) {
		if level == withoutExt {
			level = wholeName // its stem may be the input's whole name
		}
		visit(level, key, form)
	})
	if input, found := cutAnswerLetter(o.forms[wholeName]); found {
		visit(wholeName, hash(label.Fold(input)), hash(input))
	}
}

func (l *likeness) add(a *answer, name string) {
	o := outlineOf(name)
	o.offers(func(level int, key, form uint64) {
		l.byForm.add(key, likeOffer{form, int32(len(l.leftovers)), int32(level)})
	})
	_, ext := cutWordExt(name)
	l.leftovers = append(l.leftovers, leftover{
		answer: a, plainWords: o.plainWords, answerWords: o.answerWords, trust: o.trust, mayBeAny: o.mayBeAnswer(),
		polygon: label.Fold(ext) == "a", ownOutput: isOwnOutputExt(ext), distance: unlike,
	})
}

// A hold is how firmly a rule or a layout has given an input its expected answer.
type hold uint8

const (
	unanswered hold = iota
	byOutput        // the name says only "output", so one that says "expected" or "answer" takes its place
	firm
)

// meet lets an input compete. One that has its expected answer still does, so that a second does not go to a stranger.
func (l *likeness) meet(in input, has hold) {
	o := outlineOf(label.TrimCompression(in.path))
	if in.Role == AsUndecided && in.Foreign && !o.mayBeInput() {
		return
	}
	o.distinct(wholeName, func(level int, key, form uint64) {
		if l.byForm.hasMore(key, maxAlike) {
			return
		}
		for offer := range l.byForm.at(key) {
			left := &l.leftovers[offer.leftover]
			d := l.distance(left, in, &o, max(level, int(offer.level)))
			if form != offer.form {
				d += inOtherCase
			}
			// A foreign input takes no foreign answer, but keeps it from a puzzle that is no nearer.
			strangers := in.Foreign && left.Kind == ""
			akin, expected := !strangers && d < ofOtherKind, left.answerWords > o.answerWords
			wanted := has == unanswered && !strangers || has == byOutput && akin && expected && !left.ownOutput && !mayBeWritten(left.Path, in.Path)
			switch {
			case d < left.distance:
				left.distance, left.input, left.tied, left.wanted, left.akin, left.expected = d, in.Entry, false, wanted, akin, expected
			case d == left.distance && d < unlike:
				left.tied, left.wanted, left.akin = left.tied || in.Entry != left.input, left.wanted || wanted, left.akin || akin
			}
		}
	})
}

// mayBeWritten reports a name that "results --out" could have given to a computed answer, which must not hide the expected one.
func mayBeWritten(answer, input string) bool {
	return path.Ext(answer) == ".ans" && path.Dir(answer) != path.Dir(input) && !strings.Contains(label.Fold(answer), "expected")
}

func (l *likeness) distance(left *leftover, in input, name *outline, level int) distance {
	d := distance(level) * perLevel
	switch {
	case left.Kind == "":
		// Many problems have a test that is only "0 0", and answers.txt may be anyone's notes.
		vague := in.Kind == "" && !in.Foreign && !l.skipsOthers || name.forms[bare] == ""
		if !left.isMarkedFor(name, level) || vague && !left.Blank {
			return unlike
		}
	case in.Foreign:
		d += toForeign
	case left.Kind != in.Kind:
		d += ofOtherKind
	}
	return d
}

// isMarkedFor reports whether the names alone make it an input's expected answer.
func (left *leftover) isMarkedFor(input *outline, level int) bool {
	return left.mayBeAny && left.plainWords > input.plainWords && level < bare || left.polygon && level == wholeName
}

// settle gives each input the best of the expected answers that are nearest to it alone, and tells the others why not.
func (l *likeness) settle() {
	l.chosen, l.contested, l.nearest = map[*Entry]int32{}, map[*Entry]bool{}, map[*Entry]*Entry{}
	for i, left := range l.leftovers {
		at, taken := l.chosen[left.input]
		if left.wanted && !left.tied && !left.ownOutput && (!taken || left.precedes(&l.leftovers[at])) {
			l.chosen[left.input] = int32(i)
		}
	}
	for _, left := range l.leftovers {
		if best, rival := l.rivalsChosen(&left); rival && left.Sum != best.Sum {
			l.contested[left.input] = true
		}
	}
	for _, left := range l.leftovers {
		if left.fate = l.fateOf(&left); left.fate != orphan && (left.fate != outranked || l.choose(input{Entry: left.input}) != left.answer) {
			l.nearest[left.Entry] = left.input
		}
	}
	for input := range l.contested {
		delete(l.chosen, input)
	}
	l.byForm = chains[likeOffer]{}
}

func (l *likeness) fateOf(left *leftover) fate {
	_, taken := l.chosen[left.input]
	_, rival := l.rivalsChosen(left)
	switch {
	case left.wanted && left.tied:
		return manyInputs
	case left.wanted && !taken:
		return ownOutput
	case rival && l.contested[left.input]:
		return manyAnswers
	case left.akin:
		return outranked
	}
	return orphan
}

// rivalsChosen reports whether a name has as good a claim as the one that its input chose.
func (l *likeness) rivalsChosen(left *leftover) (best *leftover, rival bool) {
	at, found := l.chosen[left.input]
	if !found || !left.wanted || left.tied || left.ownOutput {
		return nil, false
	}
	best = &l.leftovers[at]
	// Beside 1.stdout, an ending that we do not know may well be the judge's.
	return best, left.rank() == best.rank() || left.trust == ofNothing && best.trust < ofSolution && !best.expected && left.distance <= best.distance
}

// rank orders the expected answers of one input; lower is better. The name comes
// first, as in the layouts, so that a wrong 1.ans is not hidden by a right 1.out.
func (left *leftover) rank() int {
	trust := min(left.trust, ofSolution)
	if left.expected {
		trust = ofSolution
	}
	return int(ofSolution-trust)*int(unlike) + int(left.distance)
}

func (left *leftover) precedes(other *leftover) bool {
	return left.rank() < other.rank() || left.rank() == other.rank() && left.Path < other.Path
}

func (l *likeness) choose(in input) *answer {
	if at, found := l.chosen[in.Entry]; found {
		return l.leftovers[at].answer
	}
	return nil
}
