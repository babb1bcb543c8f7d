package archive

import (
	"errors"
	"fmt"
	"io"

	"github.com/puzzleq/puzzleq/internal/source/problem"
)

const (
	// freeBytes is added to every archive's size, so that by default a small
	// one may expand to 512 MiB however repetitive it is.
	freeBytes = 2 << 20
	// wipeDiscount is how many times faster it is to clear a decoder's dictionary than to decode as many bytes.
	wipeDiscount = 256
)

// budget caps the expansion of one outermost archive, with all that is nested
// in it. It counts the archive's bytes as they are read, so a long bomb is
// refused as early as a short one.
type budget struct {
	ratio    int64 // negative for no cap
	packed   int64
	expanded int64
	refusal  error
}

// Reset starts the count for the next outermost archive.
func (b *budget) Reset() { *b = budget{ratio: b.ratio} }

// Refusal returns an error once the cap has been passed.
func (b *budget) Refusal() error { return b.refusal }

// Credit counts bytes of the outermost archive itself, which raises the cap.
func (b *budget) Credit(size int64) { b.packed += size }

// Charge counts expanded bytes, and returns an error once they exceed the cap.
func (b *budget) Charge(size int64) error {
	if b.ratio < 0 || b.refusal != nil {
		return b.refusal
	}
	b.expanded += min(size, 1<<60) // a declared size must not overflow the sum
	if b.expanded/b.ratio > b.packed+freeBytes {
		b.refusal = problem.New(fmt.Sprintf(
			"expands to more than %d times its size, so the rest was not read; if you trust it, raise --max-expansion", b.ratio))
	}
	return b.refusal
}

// chargeDictionary charges for clearing a dictionary. Otherwise many tiny members with large dictionaries could take
// unlimited time.
func (b *budget) chargeDictionary(size int64) error { return b.Charge(size / wipeDiscount) }

// Credited returns a reader that calls Credit for the bytes read from r. It can seek if r can.
func (b *budget) Credited(r io.Reader) io.Reader { return &creditReader{r, b} }

type creditReader struct {
	r      io.Reader
	budget *budget
}

func (c *creditReader) Read(p []byte) (int, error) {
	n, err := c.r.Read(p)
	c.budget.Credit(int64(n))
	return n, err
}

func (c *creditReader) Seek(offset int64, whence int) (int64, error) {
	if seeker, ok := c.r.(io.Seeker); ok {
		return seeker.Seek(offset, whence)
	}
	return 0, errors.ErrUnsupported
}
