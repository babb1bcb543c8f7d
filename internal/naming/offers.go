package naming

import (
	"hash/maphash"
	"iter"
	"math"
	"path"
	"strings"
)

// offers matches the targets of expected answers with inputs, in any order of either:
//
//  1. An expected answer goes only to the inputs that its name fits best, so
//     A.ans is not taken for that of a.in while there is an A.in.
//  2. Of the expected answers that go to it, an input takes the one whose name
//     fits best, and among equals the first by path.
type offers struct {
	byKey chains[offer]
	best  []fit // for each expected answer, its best fit among the inputs met so far
}

// An offer is one target of one expected answer.
type offer struct {
	path     uint32 // a short hash: it need only tell apart the paths of one key
	rank     int32
	expected int32
}

// A fit says how well the name of an expected answer suits an input; lower is
// better. The layout's rank weighs more than letter case.
type fit int32

const (
	reserved  fit = -1 // a user's rule has taken the answer, so no layout may
	otherCase fit = 1
	perRank   fit = 2
	noFit     fit = math.MaxInt32
)

// Names are compared by hash, so that a million take little memory.
var seed = maphash.MakeSeed()

func hash(name string) uint64 { return maphash.String(seed, name) }

// A probe holds the hashes by which an input is looked up in offers.
type probe struct {
	key                    uint64
	path, uncompressedPath uint32
}

func newProbe(name, key string) probe {
	return probe{hash(key), uint32(hash(name)), uint32(hash(strings.TrimSuffix(name, path.Ext(name))))}
}

// add registers the targets of the next expected answer. Answers are indexed in the order of the calls.
func (o *offers) add(targets ...target) {
	for _, t := range targets {
		o.byKey.add(hash(t.key), offer{uint32(hash(t.path)), int32(t.rank), int32(len(o.best))})
	}
	o.best = append(o.best, noFit)
}

// meet updates the best fit of each expected answer that points at an input, and reports whether there are any.
func (o *offers) meet(in probe) (met bool) {
	for index, f := range o.fits(in) {
		o.best[index], met = min(o.best[index], f), true
	}
	return met
}

// choose returns the index of an input's expected answer. meet must have been called for every input first.
func (o *offers) choose(in probe, all []answer) (chosen int, found bool) {
	best := noFit
	for index, f := range o.fits(in) {
		if f == o.best[index] && (f < best || f == best && all[index].Path < all[chosen].Path) {
			chosen, best = index, f
		}
	}
	return chosen, best != noFit
}

// fits yields the expected answers that point at an input.
func (o *offers) fits(in probe) iter.Seq2[int, fit] {
	return func(yield func(int, fit) bool) {
		for offer := range o.byKey.at(in.key) {
			f := fit(offer.rank) * perRank
			if offer.path != in.path && offer.path != in.uncompressedPath {
				f += otherCase
			}
			if !yield(int(offer.expected), f) {
				return
			}
		}
	}
}
