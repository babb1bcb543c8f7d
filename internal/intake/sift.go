package intake

import (
	"context"
	"crypto/sha256"

	"github.com/puzzleq/puzzleq/internal/blob"
)

// A hashedInput is an input that has been held against the census.
type hashedInput struct {
	Input
	sum blob.Sum // zero over the size limit
	// known says that its path was in the batch.
	known bool
}

// sift deals with all of a chunk that needs no writing, and returns the inputs that do.
func (s *Scan) sift(ctx context.Context, chunk Chunk) ([]hashedInput, error) {
	if err := chunk.validate(); err != nil {
		return nil, err
	}
	inputs, err := s.setAside(chunk)
	if err != nil {
		return nil, err
	}
	return s.dropUnchanged(ctx, inputs)
}

// dropUnchanged counts the inputs that are stored as they are, in bytes that are whole, and returns the others.
func (s *Scan) dropUnchanged(ctx context.Context, inputs []Input) (rest []hashedInput, err error) {
	if err := s.census.await(ctx); err != nil {
		return nil, err
	}
	if s.isFirst() {
		rest = make([]hashedInput, 0, len(inputs))
	}
	type match struct {
		in    *Input
		index int // in the census
	}
	var same []match
	var blobs []int64
	for i := range inputs {
		in := &inputs[i]
		sum, index := in.hash(), s.census.find(in.Path)
		if index < 0 || s.census.files[index].content != contentHash(in.Profile.Kind, sum) {
			rest = append(rest, hashedInput{*in, sum, index >= 0})
		} else {
			same, blobs = append(same, match{in, index}), append(blobs, s.census.files[index].blob)
		}
	}
	if err := s.checkBlobs(ctx, blobs); err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, m := range same {
		if f := &s.census.files[m.index]; s.mending.blobs.Damaged(f.blob) {
			rest = append(rest, hashedInput{*m.in, m.in.hash(), true})
		} else if !s.census.met[m.index] { // as it is when a call that failed is repeated
			s.tally.Unchanged++
			s.noteMet(m.in, m.index)
			s.roster.add(m.in, f.storedAs)
		}
	}
	return rest, nil
}

func (in *Input) hash() (sum blob.Sum) {
	if !in.oversize() {
		sum = sha256.Sum256(in.Data)
	}
	return sum
}
