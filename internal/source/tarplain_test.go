package source

import (
	"archive/tar"
	"bytes"
	"fmt"
	"strings"
	"testing"
)

func FuzzPlainHeader(f *testing.F) {
	for _, format := range []tar.Format{tar.FormatUSTAR, tar.FormatGNU} {
		for _, header := range []tar.Header{
			{Name: "a.in", Size: 1<<33 - 1},
			{Name: strings.Repeat("n", nameEnd)},
			{Name: "t/", Typeflag: tar.TypeDir},
			{Name: strings.Repeat("long/", 25) + "a.in"},
			{Name: "b.in", Typeflag: tar.TypeSymlink, Linkname: "a.in"},
		} {
			var block bytes.Buffer
			header.Format = format
			if err := tar.NewWriter(&block).WriteHeader(&header); err != nil {
				f.Fatal(err)
			}
			wantPlain := len(header.Name) <= nameEnd && header.Linkname == ""
			if _, plain := plainHeader(block.Bytes()); plain != wantPlain {
				f.Errorf("plain is %v for the %v header of %s", plain, format, header.Name)
			}
			f.Add(block.Bytes()[:blockSize])
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		block := make([]byte, blockSize)
		copy(block, data)
		copy(block[sumStart:sumEnd], fmt.Sprintf("%06o\x00 ", headerSum(block)))
		if !isTarHeader(block) {
			t.Fatal("the checksum is wrong")
		}
		m, plain := plainHeader(block)
		header, err := tar.NewReader(bytes.NewReader(block)).Next()
		// The library also refuses a malformed mode, owner or time, which a walk has no use for.
		if plain && err == nil && (m.name != header.Name || m.size != header.Size || m.kind != tarKind(header)) {
			t.Errorf("read %+v, and the library %+v", m, header)
		}
	})
}
