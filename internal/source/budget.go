package source

import (
	"errors"
	"fmt"
	"io"
)

// DefaultMaxExpansion is the default of [Spec.MaxExpansion]. Puzzle archives
// seldom pass 50 for long, while a bomb gets 1,000 from deflate alone.
const DefaultMaxExpansion = 256

const (
	// freeBytes is added to every archive's size, so that by default a small
	// one may expand to 512 MiB however repetitive it is.
	freeBytes = 2 << 20
	// memberCost is charged for each member, so that empty ones are not free.
	memberCost = 128
	// wipeDiscount is how much faster a dictionary is wiped than filled.
	wipeDiscount = 256
)

var errBudgetSpent = errors.New("expansion cap reached")

// budget caps the expansion of one outermost archive, with all that is nested
// in it. It counts the archive's bytes as they are read, so a long bomb is
// refused as early as a short one.
type budget struct {
	ratio    int64 // negative for no cap
	packed   int64
	expanded int64
	spent    bool
}

func (b *budget) reset() { *b = budget{ratio: b.ratio} }

func (b *budget) charge(size int64) error {
	if b.ratio < 0 {
		return nil
	}
	b.expanded += min(size, 1<<60) // a declared size must not overflow the sum
	if b.spent = b.spent || b.expanded/b.ratio > b.packed+freeBytes; b.spent {
		return errBudgetSpent
	}
	return nil
}

// chargeDictionary keeps many tiny members from each having a large dictionary wiped for free.
func (b *budget) chargeDictionary(size int64) error { return b.charge(size / wipeDiscount) }

func (b *budget) refusal() error {
	return &problem{message: fmt.Sprintf(
		"expands to more than %d times its size, so the rest was not read; if you trust it, raise --max-expansion", b.ratio)}
}

// credited counts what is read from r as the archive's own bytes, if it is
// the outermost one.
func (w *walker) credited(it item, r io.Reader) io.Reader {
	if it.depth > 0 {
		return r
	}
	return &creditReader{r, &w.budget}
}

type creditReader struct {
	r      io.Reader
	budget *budget
}

func (c *creditReader) Read(p []byte) (int, error) {
	n, err := c.r.Read(p)
	c.budget.packed += int64(n)
	return n, err
}

// meter wraps every decoder: it charges the output to the budget, stops with
// the walk, survives a panic and keeps its first error.
type meter struct {
	w       *walker
	decoder io.Reader
	err     error
}

func (w *walker) metered(decoder io.Reader) *meter {
	return &meter{w: w, decoder: decoder}
}

// maxDecodeStep bounds the work between two looks at the budget and the context.
const maxDecodeStep = 1 << 20

func (m *meter) Read(p []byte) (int, error) {
	if m.err == nil {
		m.err = m.w.halted()
	}
	if m.err != nil {
		return 0, m.err
	}
	var n int
	n, m.err = m.decode(p[:min(len(p), maxDecodeStep)])
	if err := m.w.budget.charge(int64(n)); err != nil {
		m.err = err
	}
	return n, m.err
}

func (m *meter) decode(p []byte) (n int, err error) {
	defer recoverAsError(&err)
	return m.decoder.Read(p)
}
