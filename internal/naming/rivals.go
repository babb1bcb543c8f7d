package naming

import (
	"cmp"
	"slices"

	"github.com/puzzleq/puzzleq/internal/label"
	"github.com/puzzleq/puzzleq/solver"
)

// rivals predicts whether [Pair] would give an answer to an input other than the intended one.
type rivals struct {
	forms  []inputForm
	sorted bool
}

// An inputForm is one form of an input's outline.
type inputForm struct {
	key   uint64
	level int32
	kind  int32 // see kindNumber
}

func kindNumber(kind solver.Kind) int32 { return int32(slices.Index(solver.Kinds(), kind)) }

func formsOf(input string, kind solver.Kind) (forms []inputForm) {
	o, number := outlineOf(input), kindNumber(kind)
	o.distinct(wholeName, func(level int, key, _ uint64) { forms = append(forms, inputForm{key, int32(level), number}) })
	return forms
}

func (r *rivals) add(input string, kind solver.Kind) {
	r.forms, r.sorted = append(r.forms, formsOf(input, kind)...), false
}

// from returns the sorted forms, starting at the first with this key. Forms with the same key are ordered by level.
func (r *rivals) from(key uint64) []inputForm {
	order := func(a, b inputForm) int { return cmp.Or(cmp.Compare(a.key, b.key), cmp.Compare(a.level, b.level)) }
	if !r.sorted {
		slices.SortFunc(r.forms, order)
		r.sorted = true
	}
	first, _ := slices.BinarySearchFunc(r.forms, inputForm{key: key}, order)
	return r.forms[first:]
}

// byLayout reports whether a layout points from the answer to its own input, and to another.
func (r *rivals) byLayout(p Names) (own, other bool) {
	for _, target := range traitsOf(p.Answer).targets {
		if target.key == label.Fold(p.Input) {
			own = true
		} else if forms := r.from(hash(target.key)); len(forms) > 0 && forms[0].key == hash(target.key) && forms[0].level == wholeName {
			other = true
		}
	}
	return own, other
}

// byLikeness reports whether another input's name is at least as near to the answer as its own input's. added says
// that its own input is among r.forms. If kind is set, only inputs of that kind count, since content weighs more than
// names.
func (r *rivals) byLikeness(p Names, added bool, kind solver.Kind) bool {
	answer, own, number := outlineOf(p.Answer), formsOf(p.Input, kind), kindNumber(kind)
	var offers []inputForm
	nearest := int32(levels)
	answer.offers(func(level int, key, _ uint64) {
		offers = append(offers, inputForm{key: key, level: int32(level)})
		for _, form := range own {
			if form.key == key {
				nearest = min(nearest, max(form.level, int32(level)))
			}
		}
	})
	for _, offer := range offers {
		others := 0
		for _, form := range own {
			if added && form.key == offer.key && form.level <= nearest {
				others--
			}
		}
		for _, form := range r.from(offer.key) {
			if form.key != offer.key || max(form.level, offer.level) > nearest {
				break
			}
			if kind == "" || form.kind == number {
				if others++; others > 0 {
					return true
				}
			}
		}
	}
	return false
}
