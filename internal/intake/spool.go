package intake

import (
	"fmt"
	"os"
)

// spoolMemory is how much a spool takes before it needs a temporary file.
const spoolMemory = 4 << 20

// A spool keeps bytes until the seal. The zero value is empty.
type spool struct {
	file    *os.File
	written int64
	tail    []byte // what follows the file's content
}

type extent struct{ offset, size int64 }

func (s *spool) put(data []byte) (extent, error) {
	at := extent{s.written + int64(len(s.tail)), int64(len(data))}
	if len(s.tail)+len(data) <= spoolMemory {
		s.tail = append(s.tail, data...)
		return at, nil
	}
	if err := s.flush(data, at.offset); err != nil {
		return extent{}, fmt.Errorf("keep expected answers in a temporary file (TMPDIR chooses where): %w", err)
	}
	// The tail is not reused, since get has handed out parts of it.
	s.written, s.tail = at.offset+at.size, nil
	return at, nil
}

func (s *spool) flush(data []byte, offset int64) (err error) {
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

func (s *spool) get(at extent) ([]byte, error) {
	if from := at.offset - s.written; from >= 0 {
		return s.tail[from : from+at.size : from+at.size], nil
	}
	data := make([]byte, at.size)
	if _, err := s.file.ReadAt(data, at.offset); err != nil {
		// Not wrapped: an EOF here is no lost connection, and must not repeat the transaction.
		return nil, fmt.Errorf("read a temporary file: %s", err.Error())
	}
	return data, nil
}

func (s *spool) close() {
	if s.file != nil {
		_ = s.file.Close()
	}
}
