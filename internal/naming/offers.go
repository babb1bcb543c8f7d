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
	best  []fit // of each expected answer, among the inputs met so far
}

// An offer is one target of one expected answer.
type offer struct {
	path     uint32 // it need only tell apart the paths of one key
	rank     int32
	expected int32
}

// A fit says how well the name of an expected answer suits an input; lower is
// better. Being missing from the source weighs most, then rank, then letter case.
type fit int32

const (
	reserved  fit = -1 // for an input that a user's rule chose
	otherCase fit = 1
	perRank   fit = 2
	isMissing fit = 1 << 30
	noFit     fit = math.MaxInt32

	maxRank = int(isMissing/perRank) - 1
)

// Names are compared by hash, so that a million take little memory.
var seed = maphash.MakeSeed()

func hash(name string) uint64 { return maphash.String(seed, name) }

// A probe is an input as offers sees it.
type probe struct {
	key                    uint64
	path, uncompressedPath uint32
	missing                bool
}

func newProbe(name, key string, missing bool) probe {
	return probe{hash(key), uint32(hash(name)), uint32(hash(strings.TrimSuffix(name, path.Ext(name)))), missing}
}

// add takes the targets of the expected answer with the next index.
func (o *offers) add(targets ...Target) {
	for _, t := range targets {
		o.byKey.add(hash(t.Key), offer{uint32(hash(t.Path)), int32(min(t.Rank, maxRank)), int32(len(o.best))})
	}
	o.best = append(o.best, noFit)
}

// meet lets an input compete for the expected answers that point at it, and reports whether there are any.
func (o *offers) meet(in probe) (met bool) {
	for index, f := range o.fits(in) {
		o.best[index], met = min(o.best[index], f), true
	}
	return met
}

// choose needs every input to have been met.
func (o *offers) choose(in probe, all *pages[expected]) (index int, found bool) {
	return o.first(in, all, func(index int, f fit) bool { return f == o.best[index] })
}

func (o *offers) first(in probe, all *pages[expected], eligible func(int, fit) bool) (chosen int, found bool) {
	best := noFit
	for index, f := range o.fits(in) {
		if eligible(index, f) && (f < best || f == best && all.at(index).path < all.at(chosen).path) {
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
			if in.missing {
				f += isMissing
			}
			if !yield(int(offer.expected), f) {
				return
			}
		}
	}
}
