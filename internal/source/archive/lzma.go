package archive

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"

	"github.com/ulikunitz/xz/lzma"

	"github.com/puzzleq/puzzleq/internal/source/problem"
)

const (
	// maxDictionary is what 7-Zip's highest level uses.
	maxDictionary      = 256 << 20
	lzmaPropertiesSize = 5
)

var (
	errCoder     = errors.New("bad LZMA properties")
	errAfterLZMA = errors.New("data after the end of the LZMA stream")
)

// dictionaryFor returns the dictionary size to allocate: the size claimed, but no more than the data can use.
func dictionaryFor(claimed int64, dataSize uint64) (int, error) {
	needed := max(min(claimed, declaredSize(dataSize)), lzma.MinDictCap)
	if needed > maxDictionary {
		return 0, errWindow
	}
	return int(needed), nil
}

func lzmaDictionary(properties []byte, size uint64) (int, error) {
	if len(properties) != lzmaPropertiesSize {
		return 0, errCoder
	}
	return dictionaryFor(int64(binary.LittleEndian.Uint32(properties[1:])), size)
}

func lzma2Dictionary(properties []byte, size uint64) (int, error) {
	if len(properties) != 1 {
		return 0, errCoder
	}
	claimed, err := lzma.DecodeDictCap(properties[0])
	if err != nil {
		return 0, err
	}
	return dictionaryFor(claimed, size)
}

func newLZMAReader(properties []byte, size uint64, packed io.Reader) (io.Reader, error) {
	dictionary, err := lzmaDictionary(properties, size)
	if err != nil {
		return nil, err
	}
	header := binary.LittleEndian.AppendUint32([]byte{properties[0]}, uint32(dictionary))
	header = binary.LittleEndian.AppendUint64(header, size)
	return lzma.ReaderConfig{DictCap: dictionary}.NewReader(bufio.NewReader(io.MultiReader(bytes.NewReader(header), packed)))
}

// lzmaFile reads a .lzma file. The format has no checksum, so data after the end of the stream is the only sign that
// damage has made the stream end early.
type lzmaFile struct {
	decoder *lzma.Reader
	packed  *bufio.Reader
}

func (u *Unpacker) newLZMAFileReader(packed *bufio.Reader) (io.Reader, error) {
	const maxRatio = 1 << 14 // twice what the format can reach
	start, err := packed.Peek(packed.Size())
	if len(start) < lzma.HeaderLen || problem.IgnoreEOF(err) != nil {
		return nil, err
	}
	size := binary.LittleEndian.Uint64(start[lzmaPropertiesSize:])
	if problem.IsEOF(err) { // Most headers give no size, so bound it: a small file needs no large dictionary.
		size = min(size, uint64(len(start))*maxRatio)
	}
	dictionary, err := lzmaDictionary(start[:lzmaPropertiesSize], size)
	if err != nil {
		return nil, err
	}
	if err := u.chargeDictionary(int64(dictionary)); err != nil {
		return nil, err
	}
	binary.LittleEndian.PutUint32(start[1:], uint32(dictionary)) // The decoder reads it from the buffer next.
	decoder, err := lzma.ReaderConfig{DictCap: dictionary}.NewReader(packed)
	return lzmaFile{decoder, packed}, err
}

func (f lzmaFile) Read(p []byte) (int, error) {
	n, err := f.decoder.Read(p)
	if problem.IsEOF(err) {
		if err = skipZeros(f.packed); err == nil {
			err = errAfterLZMA
		}
	}
	return n, err
}
