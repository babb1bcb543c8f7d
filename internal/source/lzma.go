package source

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"sync"

	"github.com/bodgit/sevenzip"
	"github.com/ulikunitz/xz/lzma"
)

const (
	// maxDictionary is what 7-Zip's highest level uses.
	maxDictionary      = 256 << 20
	lzmaPropertiesSize = 5
)

var errCoder = errors.New("bad LZMA properties")

// limitSevenZipDecoders replaces those decoders of the 7z library that take
// whatever memory an archive asks for, and the one that would try an empty
// password. The library has one table for the whole process.
var limitSevenZipDecoders = sync.OnceFunc(func() {
	register := func(method string, open func([]byte, uint64, io.Reader) (io.Reader, error)) {
		sevenzip.RegisterDecompressor([]byte(method), func(properties []byte, size uint64, inputs []io.ReadCloser) (io.ReadCloser, error) {
			if len(inputs) != 1 {
				return nil, errCoder
			}
			r, err := open(properties, size, inputs[0])
			return io.NopCloser(r), err
		})
	}
	register(methodLZMA, newLZMAReader)
	register(methodLZMA2, newLZMA2Reader)
	register(methodAES, func([]byte, uint64, io.Reader) (io.Reader, error) { return nil, errEncrypted })
})

const (
	methodCopy  = "\x00"
	methodPPMd  = "\x03\x04\x01"
	methodLZMA  = "\x03\x01\x01"
	methodLZMA2 = "\x21"
	methodAES   = "\x06\xf1\x07\x01"
)

// dictionaryFor trims a claim to the size of the data, beyond which a
// dictionary is never used.
func dictionaryFor(claimed int64, dataSize uint64) (int, error) {
	needed := max(min(claimed, declaredSize(dataSize)), lzma.MinDictCap)
	if needed > maxDictionary {
		return 0, errWindow
	}
	return int(needed), nil
}

func newLZMAReader(properties []byte, size uint64, packed io.Reader) (io.Reader, error) {
	if len(properties) != lzmaPropertiesSize {
		return nil, errCoder
	}
	dictionary, err := dictionaryFor(int64(binary.LittleEndian.Uint32(properties[1:])), size)
	if err != nil {
		return nil, err
	}
	header := binary.LittleEndian.AppendUint32([]byte{properties[0]}, uint32(dictionary))
	header = binary.LittleEndian.AppendUint64(header, size)
	return lzma.ReaderConfig{DictCap: dictionary}.NewReader(bufio.NewReader(io.MultiReader(bytes.NewReader(header), packed)))
}

func newLZMA2Reader(properties []byte, size uint64, packed io.Reader) (io.Reader, error) {
	if len(properties) != 1 {
		return nil, errCoder
	}
	claimed, err := lzma.DecodeDictCap(properties[0])
	if err != nil {
		return nil, err
	}
	dictionary, err := dictionaryFor(claimed, size)
	if err != nil {
		return nil, err
	}
	return lzma.Reader2Config{DictCap: dictionary}.NewReader2(packed)
}
