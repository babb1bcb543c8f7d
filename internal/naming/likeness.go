package naming

import (
	"path"
	"slices"
	"strings"

	"github.com/puzzleq/puzzleq/internal/label"
)

// maxAlike is how many expected answers may share a form of their names. A form that more share is ignored: it
// identifies nothing, and trying each answer with each input would take quadratic time.
const maxAlike = 64

// likeness pairs by similarity of names the expected answers that no rule or layout gave an input. Names can be
// similar by chance, so the content of one of the two files must belong to Slash Maze or The Game. A tie pairs
// nothing.
type likeness struct {
	byForm    chains[likeOffer]
	leftovers []leftover
	chosen    map[*Entry]int32 // for each input, its answer's index in leftovers
	contested map[*Entry]bool  // inputs with equally good answers that differ
	// nearest maps each expected answer that resembles an input, but was not chosen, to one such input.
	nearest map[*Entry]*Entry
	// skipsOthers is [Rules.SkipOthers]. It lets an input that is only "0 0" take any text as its expected answer, so
	// that both are skipped as a test of another puzzle.
	skipsOthers bool
}

type likeOffer struct {
	form     uint64 // the hash of the form, in its original letter case
	leftover int32
	level    int32
}

// A leftover is an expected answer that no rule or layout has paired, with the nearest input found so far.
type leftover struct {
	*answer
	plainWords  int
	answerWords int
	trust       sense
	polygon     bool // named *.a
	ownOutput   bool // named like the output of a solution under test
	mayBeAny    bool // its extension allows an answer that is not in the judge format

	distance distance
	input    *Entry
	tied     bool // another input is as near
	wanted   bool // a nearest input has no expected answer yet, or one with a weaker name
	expected bool // its name has more words like "expected" or "answer" than the input's
	akin     bool // its content suits a nearest input
}

// A distance says how unlike an input and an expected answer are; lower is nearer. Content weighs more than names.
type distance uint16

const (
	inOtherCase distance = 1
	perLevel    distance = 2
	ofOtherKind distance = 1 << 8
	toForeign   distance = 1 << 9
	unlike      distance = 1 << 10
)

// distinct calls visit for each level, starting at from, whose form differs from the earlier ones. key is the hash of
// the form with its letter case folded, and form is the hash of the form as it is.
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

// A hold says how firmly a rule or a layout has paired an input with its expected answer.
type hold uint8

const (
	unanswered hold = iota
	byOutput        // the answer is only named "output"; one named "expected" or "answer" may replace it
	firm
)

// meet compares an input with the leftovers, and updates the nearest input of each. An input that already has an
// expected answer takes part too, so that its second answer does not go to an unrelated input.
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
			// A foreign input never takes a foreign answer, but it keeps that answer from a puzzle that is no nearer.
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

// mayBeWritten reports whether "results --out" could have written a computed answer under this name. Such a file must
// not replace the real expected answer.
func mayBeWritten(answer, input string) bool {
	return path.Ext(answer) == ".ans" && path.Dir(answer) != path.Dir(input) && !strings.Contains(label.Fold(answer), "expected")
}

func (l *likeness) distance(left *leftover, in input, name *outline, level int) distance {
	d := distance(level) * perLevel
	switch {
	case left.Kind == "":
		// Many other puzzles also have a test that is only "0 0", and answers.txt may be anyone's notes.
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

// isMarkedFor reports whether the names alone, whatever the content, mark left as the input's expected answer.
func (left *leftover) isMarkedFor(input *outline, level int) bool {
	return left.mayBeAny && left.plainWords > input.plainWords && level < bare || left.polygon && level == wholeName
}

// settle gives each input the best expected answer among those that have it as their only nearest input. It sets the
// fate of the other answers.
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

// rivalsChosen returns the answer that was chosen for left's input, and whether left is named just as well.
func (l *likeness) rivalsChosen(left *leftover) (best *leftover, rival bool) {
	at, found := l.chosen[left.input]
	if !found || !left.wanted || left.tied || left.ownOutput {
		return nil, false
	}
	best = &l.leftovers[at]
	// An unknown extension rivals a mere output such as 1.stdout, since it may well be the judge's answer.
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
