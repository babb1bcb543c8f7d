package archive

import (
	"bufio"
	"encoding/binary"
	"io"

	"github.com/ulikunitz/xz/lzma"
)

// The 7z library's decoders allocate whatever memory an archive asks for, and try an empty password. Replacing the
// decoders would affect the whole process. So the library gets an edited index that asks for no more than is needed.

const (
	methodCopy  = "\x00"
	methodPPMd  = "\x03\x04\x01"
	methodLZMA  = "\x03\x01\x01"
	methodLZMA2 = "\x21"
	methodAES   = "\x06\xf1\x07\x01"
)

// coder is one step in decoding a block of a 7z.
type coder struct {
	block      int
	method     string
	properties []byte // a slice of the index, so writing to it edits the index
	size       uint64 // of its output
}

// limitCoders trims the dictionaries in the index, and returns the blocks that must not be decoded.
func limitCoders(coders []coder) (refused map[int]error) {
	refused = map[int]error{}
	for _, c := range coders {
		if err := c.limit(); err != nil && refused[c.block] == nil {
			refused[c.block] = err
		}
	}
	return refused
}

func (c coder) limit() error {
	switch c.method {
	case methodAES:
		return ErrEncrypted
	case methodLZMA:
		dictionary, err := lzmaDictionary(c.properties, c.size)
		if err != nil {
			return err
		}
		binary.LittleEndian.PutUint32(c.properties[1:], uint32(dictionary))
	case methodLZMA2:
		dictionary, err := lzma2Dictionary(c.properties, c.size)
		if err != nil {
			return err
		}
		c.properties[0] = lzma.EncodeDictCap(int64(dictionary))
	}
	return nil
}

// decode7zIndex decompresses an index that was packed by coders.
func decode7zIndex(coders []coder, packed io.Reader) (io.Reader, error) {
	for _, c := range coders {
		switch {
		case c.method == methodAES:
			return nil, ErrEncrypted
		case c.size > max7zIndexSize:
			return nil, err7zTooBig
		}
	}
	if len(coders) != 1 {
		return nil, errMethod
	}
	switch c := coders[0]; c.method {
	case methodCopy:
		return packed, nil
	case methodLZMA:
		return newLZMAReader(c.properties, c.size, packed)
	case methodLZMA2:
		dictionary, err := lzma2Dictionary(c.properties, c.size)
		if err != nil {
			return nil, err
		}
		return lzma.Reader2Config{DictCap: dictionary}.NewReader2(bufio.NewReader(packed))
	}
	return nil, errMethod
}
