package archive

import (
	"fmt"
	"hash/crc32"
	"io"

	"github.com/puzzleq/puzzleq/internal/source/problem"
)

// maxDecodeStep limits how many bytes are decoded between two checks of the budget and of halted.
const maxDecodeStep = 1 << 20

// Metered wraps a decoder, and every decoder must go through it. It charges the output to the budget, stops when
// halted, turns a panic into an error, and repeats its first error.
func (u *Unpacker) Metered(decoder io.Reader) io.Reader { return &meter{u: u, decoder: decoder} }

type meter struct {
	u       *Unpacker
	decoder io.Reader
	err     error
}

func (m *meter) Read(p []byte) (int, error) {
	if m.err == nil {
		m.err = m.u.halted()
	}
	if m.err != nil {
		return 0, m.err
	}
	var n int
	n, m.err = m.decode(p[:min(len(p), maxDecodeStep)])
	if err := m.u.Charge(int64(n)); err != nil {
		m.err = err
	}
	return n, m.err
}

func (m *meter) decode(p []byte) (n int, err error) {
	defer recoverAsError(&err)
	return m.decoder.Read(p)
}

// recoverAsError stops a decoder's panic on bad data from ending the program.
func recoverAsError(err *error) {
	if value := recover(); value != nil {
		*err = fmt.Errorf("decoder failed: %v", value)
	}
}

// haltingReader fails once the Unpacker is halted. That stops a library that reads for a long time within one call.
type haltingReader struct {
	u *Unpacker
	r io.ReaderAt
}

func (h haltingReader) ReadAt(p []byte, offset int64) (int, error) {
	if err := h.u.halted(); err != nil {
		return 0, err
	}
	return h.r.ReadAt(p, offset)
}

// verified fails at the end of a member whose size or checksum is wrong.
type verified struct {
	r         io.Reader
	left      int64
	sum, want uint32
	// sumOptional says that a checksum of 0 means none.
	sumOptional bool
}

func (v *verified) Read(p []byte) (int, error) {
	n, err := v.r.Read(p)
	v.left -= int64(n)
	v.sum = crc32.Update(v.sum, crc32.IEEETable, p[:n])
	switch {
	case v.left < 0:
		return 0, errChecksum
	case !problem.IsEOF(err):
	case v.left > 0:
		err = io.ErrUnexpectedEOF
	case v.sum != v.want && (v.want != 0 || !v.sumOptional):
		err = errChecksum
	}
	return n, err
}
