package intake

import (
	"bytes"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/internal/pack"
)

// A Parcel is what one transaction stores: a pack's worth of inputs at most, and skips.
type Parcel struct {
	inputs []hashedInput
	skips  []Skip
	load   pack.Load
	// owned says that nobody will change the inputs' Data.
	owned bool
}

// A Feed does for a series of chunks what [Scan.Add] does for one, in fewer and cheaper transactions. It
// keeps files back until they fill a pack, and inputs until their expected answers come. It is for one goroutine.
type Feed struct {
	scan    *Scan
	send    func(Parcel) error
	sentAt  time.Time
	parcel  Parcel
	kept    int // how many of its inputs have their own copy of Data
	waiting waitingRoom
	answers int // those so far that a layout gives a target
}

// Feed returns a feed whose parcels go to send, which must see that they reach [Scan.Store].
// Its caller ends it with [Feed.Flush], and always [Feed.Close].
func (s *Scan) Feed(send func(Parcel) error) *Feed {
	return &Feed{scan: s, send: send, sentAt: time.Now()}
}

// Add takes a chunk, and keeps its Data.
func (f *Feed) Add(ctx context.Context, chunk Chunk) error {
	if f.waiting.mustGiveWay() {
		f.waiting.closed = true
		if err := f.Flush(); err != nil {
			return err
		}
	}
	inputs, err := f.scan.sift(ctx, chunk)
	if err != nil {
		return err
	}
	for i := range chunk.Answers {
		if err := f.call(chunk.Answers[i].Targets); err != nil {
			return err
		}
	}
	for i := range inputs {
		if in := &inputs[i]; !f.keepWaiting(in) {
			if err := f.put(in); err != nil {
				return err
			}
		}
	}
	f.parcel.skips = append(f.parcel.skips, chunk.Skips...)
	if pack.HalfFull(f.parcel.load) || len(f.parcel.skips) >= pack.MaxFiles/2 {
		return f.sendParcel()
	}
	// A few changed files must not keep all their chunks in memory.
	for ; f.kept < len(f.parcel.inputs); f.kept++ {
		f.parcel.inputs[f.kept].Data = bytes.Clone(f.parcel.inputs[f.kept].Data)
	}
	if time.Since(f.sentAt) < leaseRenewal {
		return nil
	}
	// Only a write finds out that the scan was cancelled.
	f.sentAt = time.Now()
	return f.send(Parcel{})
}

// keepWaiting reports whether the input is new, lacks an expected answer, and has found room to wait for one.
func (f *Feed) keepWaiting(in *hashedInput) bool {
	s := f.scan
	if in.known || f.answers == 0 || s.dryRun != nil {
		return false
	}
	s.mu.Lock()
	answered := s.pairing.Wants(in.Key)
	s.mu.Unlock()
	return !answered && f.waiting.admit(in, f.answers)
}

// call lets out the inputs that an expected answer points at.
func (f *Feed) call(targets []naming.Target) error {
	f.answers += min(len(targets), 1)
	for _, target := range targets {
		if at, found := f.waiting.call(target.Key); found {
			if err := f.putWaiting(at); err != nil {
				return err
			}
		}
	}
	return nil
}

func (f *Feed) putWaiting(at seat) error {
	in, err := f.waiting.read(at)
	if err != nil {
		return err
	}
	return f.put(&in)
}

func (f *Feed) put(in *hashedInput) error {
	for !f.parcel.load.Add(int64(len(in.Data)), in.Profile.Work) {
		if err := f.sendParcel(); err != nil {
			return err
		}
	}
	f.parcel.inputs = append(f.parcel.inputs, *in)
	return nil
}

func (f *Feed) sendParcel() error {
	full := f.parcel
	full.owned = true
	// In this order, their entries in the index of paths lie closest together.
	slices.SortFunc(full.inputs, func(a, b hashedInput) int { return strings.Compare(a.Path, b.Path) })
	f.parcel, f.kept, f.sentAt = Parcel{inputs: make([]hashedInput, 0, min(2*len(full.inputs), pack.MaxFiles))}, 0, time.Now()
	return f.send(full)
}

// Flush sends all that is kept back. More chunks may follow.
func (f *Feed) Flush() error {
	for _, at := range f.waiting.callAll() {
		if err := f.putWaiting(at); err != nil {
			return err
		}
	}
	f.waiting.sweep()
	if len(f.parcel.inputs)+len(f.parcel.skips) == 0 {
		return nil
	}
	return f.sendParcel()
}

// Close gives back the room on disk.
func (f *Feed) Close() { f.waiting.sweep() }
