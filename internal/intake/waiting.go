package intake

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/puzzleq/puzzleq/internal/pack"
	"github.com/puzzleq/puzzleq/internal/spool"
	"github.com/puzzleq/puzzleq/solver"
)

const (
	// maxWaitingSize is the size from which pairing an input late costs little beside storing it.
	maxWaitingSize = 8 << 10
	// maxWaitingBytes bounds the temporary file.
	maxWaitingBytes = 1 << 30
	// waitingPerAnswer keeps inputs from waiting in a source that has few expected answers.
	waitingPerAnswer = 2
)

// A waitingRoom has new inputs whose expected answers may be yet to come, as half of them
// are in an unordered archive. Stored together, the two cost a third of what they do one after the other.
// The zero value is empty.
type waitingRoom struct {
	spool  spool.Spool
	byKey  map[uint64]seat
	used   int64 // of maxWaitingBytes
	buffer record
	closed bool
}

// A seat is a [spool.Extent] in half the room.
type seat struct{ offset, size int32 }

// admit reports whether the input now waits, given how many expected answers there have been.
func (w *waitingRoom) admit(in *hashedInput, answers int) bool {
	if w.closed || in.Size > maxWaitingSize || w.used > maxWaitingBytes || len(w.byKey) >= waitingPerAnswer*answers {
		return false
	}
	key := pathHash(in.Key)
	if _, taken := w.byKey[key]; taken {
		return false
	}
	r := w.buffer[:0]
	r.putNames(in.Path, in.Key)
	r.putText(string(in.Profile.Kind))
	r.putFlag(in.Profile.Foreign)
	r.putFlag(in.KindForced)
	r.putNumber(int64(in.Profile.Work))
	r.putNumber(in.Profile.Memory)
	w.buffer = append(append(r, in.sum[:]...), in.Data...)
	at, err := w.spool.Put(w.buffer)
	if err != nil {
		w.closed = true // waiting only saves time, so it is no reason to need a disk
		return false
	}
	if w.byKey == nil {
		w.byKey = map[uint64]seat{}
	}
	w.byKey[key], w.used = seat{int32(at.Offset), int32(at.Size)}, w.used+at.Size
	return true
}

// call lets out the input with this key, if it waits.
func (w *waitingRoom) call(key string) (at seat, found bool) {
	hash := pathHash(key)
	if at, found = w.byKey[hash]; found {
		delete(w.byKey, hash)
	}
	return at, found
}

// callAll lets out every input, in the order of arrival.
func (w *waitingRoom) callAll() []seat {
	all := slices.SortedFunc(maps.Values(w.byKey), func(a, b seat) int { return cmp.Compare(a.offset, b.offset) })
	w.byKey = nil
	return all
}

// mustGiveWay reports that the room has more than a chunk's worth of bytes, while the disk is nearly full.
func (w *waitingRoom) mustGiveWay() bool { return w.used > pack.MaxBytes && spool.Scarce() }

// sweep gives back the room on disk, once all inputs have been read.
func (w *waitingRoom) sweep() {
	w.spool.Close()
	w.spool, w.used = spool.Spool{}, 0
}

// read returns an input that was let out. Of its Profile, it has what is stored.
func (w *waitingRoom) read(at seat) (in hashedInput, err error) {
	var r record
	if r, err = w.spool.Get(spool.Extent{Offset: int64(at.offset), Size: int64(at.size)}); err != nil {
		return in, err
	}
	in.Path, in.Key = r.names()
	in.Profile.Kind, in.Profile.Foreign, in.KindForced = solver.Kind(r.text()), r.flag(), r.flag()
	in.Profile.Work, in.Profile.Memory = time.Duration(r.number()), r.number()
	copy(in.sum[:], r.take(len(in.sum)))
	in.Data, in.Size = r, int64(len(r))
	return in, nil
}
