// Package spool keeps bytes for later: in memory up to 4 MiB, and in a temporary file beyond that.
package spool

import (
	"bytes"
	"fmt"
	"os"
	"sync/atomic"
)

const (
	// maxMemory is how much a spool takes before it needs a temporary file.
	maxMemory = 4 << 20
	// tailSize is the size of the write buffer once there is a file.
	tailSize = 256 << 10
	// blockSize is how much it reads at a time for a caller that goes through it in order.
	blockSize = 16 << 10
)

// A Spool is an append-only store of bytes. The zero value is empty.
type Spool struct {
	file    *os.File
	written int64
	tail    []byte // what follows the file's content
	latest  atomic.Pointer[block]
}

// A block is the part of the file in which the latest Get began. Its data is loaded only when a second Get falls in
// it, so that random access reads no more than it needs.
type block struct {
	offset int64
	data   []byte
}

// An Extent is where bytes lie in a spool.
type Extent struct{ Offset, Size int64 }

// Put adds a copy of data.
func (s *Spool) Put(data []byte) (Extent, error) {
	at := Extent{s.written + int64(len(s.tail)), int64(len(data))}
	if s.written == 0 && len(s.tail)+len(data) <= maxMemory || len(s.tail)+len(data) <= cap(s.tail) {
		s.tail = append(s.tail, data...)
		return at, nil
	}
	reusable := s.written > 0 // before the first flush, Get returns slices of the tail itself
	if err := s.flush(data, at.Offset); err != nil {
		return Extent{}, fmt.Errorf("write a temporary file (TMPDIR chooses where): %w", err)
	}
	if s.written, s.tail = at.Offset+at.Size, s.tail[:0]; !reusable {
		s.tail = make([]byte, 0, tailSize)
	}
	return at, nil
}

func (s *Spool) flush(data []byte, offset int64) (err error) {
	if s.file == nil {
		if s.file, err = os.CreateTemp("", "puzzleq-"); err != nil {
			return err
		}
		// Without a name, the file goes away however the process ends.
		if err := os.Remove(s.file.Name()); err != nil {
			return err
		}
	}
	if _, err := s.file.WriteAt(s.tail, s.written); err != nil {
		return err
	}
	_, err = s.file.WriteAt(data, offset)
	return err
}

// Get returns bytes that were put, which the caller must not change.
func (s *Spool) Get(at Extent) ([]byte, error) {
	if from := at.Offset - s.written; from >= 0 {
		data := s.tail[from : from+at.Size : from+at.Size]
		if s.written > 0 {
			return bytes.Clone(data), nil // copied, since the tail is reused once there is a file
		}
		return data, nil
	}
	b, start := s.latest.Load(), at.Offset-at.Offset%blockSize
	if b == nil || b.offset != start || at.Offset+at.Size > start+blockSize || start+blockSize > s.written {
		s.latest.Store(&block{offset: start})
		return s.read(at)
	}
	if b.data == nil {
		data, err := s.read(Extent{start, blockSize})
		if err != nil {
			return nil, err
		}
		b = &block{start, data}
		s.latest.Store(b)
	}
	return bytes.Clone(b.data[at.Offset-start:][:at.Size]), nil
}

func (s *Spool) read(at Extent) ([]byte, error) {
	data := make([]byte, at.Size)
	if _, err := s.file.ReadAt(data, at.Offset); err != nil {
		// Not wrapped, or a caller would take an EOF here for a lost connection and repeat its transaction.
		return nil, fmt.Errorf("read a temporary file: %s", err.Error())
	}
	return data, nil
}

// Close frees the temporary file.
func (s *Spool) Close() {
	if s.file != nil {
		_ = s.file.Close()
	}
}
