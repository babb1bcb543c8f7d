package naming

import (
	"cmp"
	"hash/maphash"
	"iter"
	"math"
	"path"
	"strings"
)

// A Pairing decides which expected answer belongs to which input, with the same
// result in any order of either:
//
//  1. An expected answer goes only to the inputs that its name fits best, so
//     A.ans is not taken for that of a.in while there is an A.in.
//  2. Of the expected answers that go to it, an input takes the one whose name
//     fits best, and among equals the first by path.
//
// Call [Pairing.Offer] for every expected answer, then [Pairing.Meet] for every
// input, then [Pairing.Choose]. Inputs are not kept, so they can be streamed.
// The zero value is empty.
type Pairing struct {
	expected []candidate
	offers   []offer
	last     map[uint64]int32 // by key, 1 + the index of its latest offer
}

type candidate struct {
	path string
	best fit // among the inputs met so far
}

// An offer is one target of one expected answer.
type offer struct {
	path     uint64
	rank     int32
	expected int32
	previous int32 // 1 + the index of the key's offer before this one
}

// A fit says how well the name of an expected answer suits an input; lower is
// better. Being missing from the source weighs most, then rank, then letter case.
type fit int64

const (
	otherCase fit = 1
	perRank   fit = 2
	isMissing fit = 1 << 40
	noFit     fit = math.MaxInt64
)

// Names are compared by hash, so that a million take little memory.
var seed = maphash.MakeSeed()

func hash(name string) uint64 { return maphash.String(seed, name) }

// An Input is what a [Pairing] needs to know of an input.
type Input struct {
	key, path, uncompressedPath uint64
	missing                     bool
}

// NewInput takes an input's path and key, and whether it is missing from the source.
func NewInput(name, key string, missing bool) Input {
	return Input{hash(key), hash(name), hash(strings.TrimSuffix(name, path.Ext(name))), missing}
}

// Offer adds an expected answer under the next index, and reports true, unless it has been added before.
func (p *Pairing) Offer(name string, targets []Target) bool {
	if len(targets) > 0 && p.Offered(Input{key: hash(targets[0].Key)}, name) {
		return false
	}
	if p.last == nil {
		p.last = map[uint64]int32{}
	}
	for _, t := range targets {
		key := hash(t.Key)
		p.offers = append(p.offers, offer{hash(t.Path), int32(t.Rank), int32(len(p.expected)), p.last[key]})
		p.last[key] = int32(len(p.offers))
	}
	p.expected = append(p.expected, candidate{name, noFit})
	return true
}

// Path returns the path of an expected answer.
func (p *Pairing) Path(index int) string { return p.expected[index].path }

// HasInput reports whether an expected answer points at any input that was met.
func (p *Pairing) HasInput(index int) bool { return p.expected[index].best != noFit }

// Wants reports whether any expected answer points at key.
func (p *Pairing) Wants(key string) bool { return p.last[hash(key)] != 0 }

// Offered reports whether the expected answer at this path points at the input.
func (p *Pairing) Offered(in Input, name string) bool {
	for index := range p.fits(in) {
		if p.Path(index) == name {
			return true
		}
	}
	return false
}

// Meet lets an input compete for the expected answers that point at it.
func (p *Pairing) Meet(in Input) {
	for index, f := range p.fits(in) {
		p.expected[index].best = min(p.expected[index].best, f)
	}
}

// Choose returns the index of an input's expected answer.
func (p *Pairing) Choose(in Input) (index int, found bool) {
	return p.best(in, func(index int, f fit) bool { return f == p.expected[index].best })
}

// Prefers reports whether an input would keep the expected answer at this path, had that been offered too.
func (p *Pairing) Prefers(in Input, name string) bool {
	if chosen, found := p.Choose(in); found {
		var alone Pairing
		alone.Offer(name, traitsOf(name, 1).targets)
		for _, f := range alone.fits(in) {
			return cmp.Or(cmp.Compare(f, p.expected[chosen].best), cmp.Compare(name, p.Path(chosen))) < 0
		}
	}
	return true
}

// Guess predicts [Pairing.Choose] from the offers so far, before any input is met.
func (p *Pairing) Guess(in Input) (index int, found bool) {
	return p.best(in, func(_ int, f fit) bool { return f&otherCase == 0 })
}

func (p *Pairing) best(in Input, eligible func(int, fit) bool) (chosen int, found bool) {
	best := noFit
	for index, f := range p.fits(in) {
		if eligible(index, f) && (f < best || f == best && p.Path(index) < p.Path(chosen)) {
			chosen, best = index, f
		}
	}
	return chosen, best != noFit
}

// fits yields the expected answers that point at an input.
func (p *Pairing) fits(in Input) iter.Seq2[int, fit] {
	return func(yield func(int, fit) bool) {
		for next := p.last[in.key]; next != 0; next = p.offers[next-1].previous {
			o := p.offers[next-1]
			f := fit(o.rank) * perRank
			if o.path != in.path && o.path != in.uncompressedPath {
				f += otherCase
			}
			if in.missing {
				f += isMissing
			}
			if !yield(int(o.expected), f) {
				return
			}
		}
	}
}
