package naming

import (
	"slices"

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
	chosen    map[uint64]int32 // by input, an index of leftovers
}

type likeOffer struct {
	form     uint64 // in its own letter case
	leftover int32
	level    int32
}

// A leftover is an expected answer with the input that it is most like so far.
type leftover struct {
	index      int
	plainWords int
	trust      sense
	polygon    bool // named *.a
	mayBeAny   bool // the extension allows an expected answer that is not in our judge's format

	distance distance
	input    uint64
	tied     bool // another input is as near
	wanted   bool // one of the nearest has no expected answer yet
}

// A distance orders the inputs that an expected answer is like; lower is nearer. Content weighs more than names.
type distance uint16

const (
	inOtherCase distance = 1
	perLevel    distance = 2
	ofOtherKind distance = 1 << 8
	toForeign   distance = 1 << 9
	toMissing   distance = 1 << 10
	unlike      distance = 1 << 11
)

// distinct calls visit for each level of an outline whose form is new.
func (o *outline) distinct(from int, visit func(level int, key, form uint64)) {
	for level := from; level < levels; level++ {
		if form := o.forms[level]; !slices.Contains(o.forms[from:level], form) {
			visit(level, hash(label.Fold(form)), hash(form))
		}
	}
}

func (l *likeness) add(index int, name string) {
	o := outlineOf(name)
	o.distinct(withoutExt, func(level int, key, form uint64) {
		if level == withoutExt {
			level = wholeName // its stem may be the input's whole name
		}
		l.byForm.add(key, likeOffer{form, int32(len(l.leftovers)), int32(level)})
	})
	l.leftovers = append(l.leftovers, leftover{
		index: index, plainWords: o.plainWords, trust: o.trust, mayBeAny: o.mayBeAnswer(),
		polygon: label.Fold(name[len(o.forms[withoutExt]):]) == ".a", distance: unlike,
	})
}

// meet lets an input compete. One that has its expected answer still does, so that a second does not go to a stranger.
func (l *likeness) meet(in Input, name string, answered bool, all []expected) {
	o, input := outlineOf(name), hash(name)
	if in.Undecided && in.Foreign && !o.mayBeInput() {
		return
	}
	o.distinct(wholeName, func(level int, key, form uint64) {
		if l.byForm.count(key) > maxAlike {
			return
		}
		for offer := range l.byForm.at(key) {
			left := &l.leftovers[offer.leftover]
			d := left.distanceTo(in, &o, &all[left.index], max(level, int(offer.level)))
			if form != offer.form {
				d += inOtherCase
			}
			switch {
			case d < left.distance:
				left.distance, left.input, left.tied, left.wanted = d, input, false, !answered
			case d == left.distance && d < unlike:
				left.tied, left.wanted = left.tied || input != left.input, left.wanted || !answered
			}
		}
	})
}

func (left *leftover) distanceTo(in Input, name *outline, e *expected, level int) distance {
	d := distance(level) * perLevel
	if e.kind == "" {
		marked := left.mayBeAny && left.plainWords > name.plainWords && level < bare || left.polygon && level == wholeName
		// Many problems have a test that is only "0 0".
		if !marked || in.Foreign || in.Kind == "" && !e.blank {
			return unlike
		}
	}
	switch {
	case in.Foreign:
		d += toForeign
	case e.kind != in.Kind:
		d += ofOtherKind
	}
	if in.Missing {
		d += toMissing
	}
	return d
}

// settle gives each input the best of the expected answers that are nearest to it alone, and tells the others why not.
func (l *likeness) settle(all []expected) {
	l.chosen = map[uint64]int32{}
	for i, left := range l.leftovers {
		if left.distance == unlike {
			continue
		}
		if all[left.index].fate = outranked; left.tied && left.wanted {
			all[left.index].fate = manyInputs
		} else if at, taken := l.chosen[left.input]; left.wanted && (!taken || left.precedes(&l.leftovers[at], all)) {
			l.chosen[left.input] = int32(i)
		}
	}
	contested := map[uint64]bool{}
	for _, left := range l.leftovers {
		if best, even := l.evenWithChosen(&left); even && all[left.index].digest != all[best.index].digest {
			contested[left.input] = true
		}
	}
	for _, left := range l.leftovers {
		if _, even := l.evenWithChosen(&left); even && contested[left.input] {
			all[left.index].fate = manyAnswers
		}
	}
	for input := range contested {
		delete(l.chosen, input)
	}
	l.byForm = chains[likeOffer]{}
}

func (l *likeness) evenWithChosen(left *leftover) (best *leftover, even bool) {
	at, found := l.chosen[left.input]
	if !found || left.tied {
		return nil, false
	}
	return &l.leftovers[at], left.rank() == l.leftovers[at].rank()
}

// rank orders the expected answers of one input; lower is better. The name comes
// first, as in the layouts, so that a wrong 1.ans is not hidden by a right 1.out.
func (left *leftover) rank() int {
	trust := min(left.trust, ofSolution)
	return int(ofSolution-trust)*int(unlike) + int(left.distance)
}

func (left *leftover) precedes(other *leftover, all []expected) bool {
	return left.rank() < other.rank() || left.rank() == other.rank() && all[left.index].path < all[other.index].path
}

func (l *likeness) choose(name string) (index int, found bool) {
	at, found := l.chosen[hash(name)]
	if !found {
		return 0, false
	}
	return l.leftovers[at].index, true
}
