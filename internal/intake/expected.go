package intake

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"

	"github.com/puzzleq/puzzleq/internal/blob"
	"github.com/puzzleq/puzzleq/internal/ledger"
	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/internal/spool"
)

// An offeredExpected is an expected answer of this scan. It reaches the database only with a file that takes it.
type offeredExpected struct {
	used    bool
	ofOther bool // its input was skipped as another problem's
	orphan  bool // its input was refused
}

// contents has the bytes of the expected answers. Many are equal, and those are kept once.
type contents struct {
	all     []content
	byStart map[uint32]int32 // by how their sums start, or else by the next number that is free
}

type content struct {
	sum blob.Sum
	at  spool.Extent
}

// add returns the index of data, which it puts into a spool, unless that is nil.
func (c *contents) add(data []byte, into *spool.Spool) (index int32, err error) {
	next := content{sum: sha256.Sum256(data)}
	start := binary.BigEndian.Uint32(next.sum[:])
	for ; ; start++ {
		index, taken := c.byStart[start]
		if !taken {
			break
		}
		if c.all[index].sum == next.sum {
			return index, nil
		}
	}
	if into != nil {
		if next.at, err = into.Put(data); err != nil {
			return 0, err
		}
	}
	index = int32(len(c.all))
	c.byStart[start], c.all = index, append(c.all, next)
	return index, nil
}

func (s *Scan) contentOf(expected int) *content { return &s.contents.all[s.pairing.Content(expected)] }

// addExpected needs s.mu.
func (s *Scan) addExpected(answers []Expected) error {
	into := &s.spool
	if s.dryRun != nil {
		into = nil
	}
	for _, a := range answers {
		index, err := s.contents.add(a.Data, into)
		if err != nil {
			return err
		}
		if s.pairing.Offer(naming.Answer{
			Path: a.Path, Targets: a.Targets, Kind: a.Kind, Doubtful: a.Doubtful,
			Blank: len(bytes.TrimSpace(a.Data)) == 0, Content: index,
		}) {
			s.expected = append(s.expected, offeredExpected{})
		}
		if !s.isFirst() {
			s.offered.add(a.Path)
		}
	}
	return nil
}

// guessExpected gives new versions their likely expected answers, which spares
// the seal from rewriting most files and verdicts.
func (s *Scan) guessExpected(versions []ledger.Version, bundler *blob.Bundler) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.expected) == 0 {
		return nil
	}
	room := int64(ledger.MaxExpectedBytes)
	for i := range versions {
		v := &versions[i]
		index, found := s.pairing.Guess(v.Path, v.Key)
		// Only the seal can tell whether the one from the version before has gone.
		if !found || s.isRefused(s.pairing.Path(index)) || v.Expected.Path != "" && v.Expected.Path != s.pairing.Path(index) || s.contentOf(index).at.Size > room {
			continue
		}
		room -= s.contentOf(index).at.Size
		v.OtherProblem = v.Profile.Foreign && !s.pairing.IsOurs(index)
		if err := s.attach(&v.Expected, index, bundler); err != nil {
			return err
		}
	}
	return nil
}

// attach replaces a file's expected answer by the one at index. Bytes that the file does not have yet go to bundler.
func (s *Scan) attach(e *ledger.Expected, index int, bundler *blob.Bundler) error {
	e.Path = s.pairing.Path(index)
	next := s.contentOf(index)
	if e.Sum == next.sum && !s.mending.blobs.Damaged(e.At.Blob) {
		return nil
	}
	data, err := s.spool.Get(next.at)
	if err != nil {
		return err
	}
	e.Sum = next.sum
	bundler.Add(next.sum, data, &e.At)
	return nil
}
