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

// A spooledExpected is an expected answer of this scan. It reaches the database only with a file that takes it.
type spooledExpected struct {
	sum     blob.Sum
	at      spool.Extent
	used    bool
	ofOther bool // its input was skipped as another problem's
}

// addExpected needs s.mu.
func (s *Scan) addExpected(answers []Expected) (err error) {
	for _, a := range answers {
		e := spooledExpected{sum: sha256.Sum256(a.Data)}
		if s.dryRun == nil {
			if e.at, err = s.spool.Put(a.Data); err != nil {
				return err
			}
		}
		if s.pairing.Offer(naming.Answer{
			Path: a.Path, Targets: a.Targets, Kind: a.Kind, Doubtful: a.Doubtful,
			Blank: len(bytes.TrimSpace(a.Data)) == 0, Digest: binary.BigEndian.Uint64(e.sum[:]),
		}) {
			s.expected = append(s.expected, e)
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
		if !found || v.Expected.Path != "" && v.Expected.Path != s.pairing.Path(index) || s.expected[index].at.Size > room {
			continue
		}
		room -= s.expected[index].at.Size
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
	next := s.expected[index]
	if e.Sum == next.sum && !s.mending.blobs.Damaged(e.At) {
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
