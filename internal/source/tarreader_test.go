package source

import (
	"archive/tar"
	"bufio"
	"bytes"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/puzzleq/puzzleq/internal/source/format"
	"github.com/puzzleq/puzzleq/internal/test"
)

func TestTarReaderAgreesWithTheLibrary(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		data := drawTar(t)
		wanted := rapid.SliceOfN(rapid.SampledFrom([]int64{0, 1, 5000}), 3, 3).Draw(t, "bytes read of each member")
		bufferSize := rapid.SampledFrom([]int{512, 1300, streamBufferSize}).Draw(t, "buffer")
		seekable, end := rapid.Bool().Draw(t, "seekable"), rapid.SampledFrom([]error{io.EOF, io.ErrClosedPipe}).Draw(t, "end")
		from := func(offset int64) io.Reader {
			return io.MultiReader(bytes.NewReader(data[min(int(offset), len(data)):]), iotest.ErrReader(end))
		}
		newStream := func() *tarStream {
			stream := &tarStream{buffer: bufio.NewReaderSize(from(0), bufferSize)}
			if seekable {
				stream.from = from
			}
			return stream
		}
		ours, theirs := newStream(), newStream()
		if diff := cmp.Diff(tarTranscript(tar.NewReader(theirs), theirs, wanted), tarTranscript(&tarReader{stream: ours}, ours, wanted)); diff != "" {
			t.Fatalf("(-library +ours):\n%s", diff)
		}
	})
}

// A header may have any one byte changed, with or without a checksum that fits.
func TestPlainHeaderMeansTheSameToTheLibrary(t *testing.T) {
	t.Parallel()
	for _, f := range []tar.Format{tar.FormatUSTAR, tar.FormatGNU} {
		var out bytes.Buffer
		test.Check(t, tar.NewWriter(&out).WriteHeader(&tar.Header{Name: "t/1.in", Size: 430, Mode: 0o644, Uname: "ada", Format: f}))
		if _, _, ok := parsePlainHeader(out.Bytes()); !ok {
			t.Errorf("a plain %v header is left to the library", f)
		}
		for at := range format.BlockSize {
			for _, b := range []byte("\x00 /078x\x80\xff") {
				damaged := bytes.Clone(out.Bytes())
				damaged[at] = b
				for _, block := range [][]byte{damaged, withChecksum(bytes.Clone(damaged))} {
					name, size, ok := parsePlainHeader(block)
					if !ok {
						continue
					}
					want, err := tar.NewReader(bytes.NewReader(block)).Next()
					if err != nil || want.Name != name || want.Size != size || want.Typeflag != tar.TypeReg || want.Linkname != "" {
						t.Fatalf("%q at %d: got %q of %d bytes, want %+v, %v", b, at, name, size, want, err)
					}
				}
			}
		}
	}
}

func withChecksum(block []byte) []byte {
	copy(block[148:], "        ")
	sum := 0
	for _, b := range block {
		sum += int(b)
	}
	copy(block[148:], fmt.Sprintf("%06o\x00", sum))
	return block
}

// drawTar mixes plain files with other members, and may damage the result or cut it short.
func drawTar(t *rapid.T) []byte {
	var out bytes.Buffer
	w := tar.NewWriter(&out)
	for i := range rapid.IntRange(0, 8).Draw(t, "members") {
		header := &tar.Header{
			Name:     rapid.SampledFrom([]string{"1.in", "é.in", strings.Repeat("n", 100), strings.Repeat("d/", 60) + "1.in"}).Draw(t, "name"),
			Typeflag: rapid.SampledFrom([]byte{tar.TypeReg, tar.TypeReg, tar.TypeDir, tar.TypeSymlink, tar.TypeCont}).Draw(t, "type"),
			Format:   rapid.SampledFrom([]tar.Format{tar.FormatUnknown, tar.FormatGNU}).Draw(t, "format"),
			Size:     rapid.SampledFrom([]int64{0, 1, 2, 511, 512, 513, 3000}).Draw(t, "size"),
		}
		if err := w.WriteHeader(header); err != nil {
			t.Fatal(err)
		}
		_, _ = w.Write(bytes.Repeat([]byte{'a' + byte(i)}, int(header.Size))) // A folder or a link takes none.
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	data := out.Bytes()
	switch at := rapid.IntRange(1, len(data)).Draw(t, "place"); rapid.IntRange(0, 2).Draw(t, "damage") {
	case 1:
		data[len(data)-at]++
	case 2:
		data = data[:len(data)-at]
	}
	return data
}

// tarTranscript notes all that a scan can see of a reader.
func tarTranscript(r interface {
	io.Reader
	Next() (*tar.Header, error)
}, stream *tarStream, wanted []int64,
) (lines []string) {
	for i := 0; ; i++ {
		h, err := r.Next()
		if err != nil {
			return append(lines, fmt.Sprint(err, stream.offset, stream.ended))
		}
		data, err := io.ReadAll(io.LimitReader(r, wanted[i%len(wanted)]))
		lines = append(lines, fmt.Sprintf("%q %c %d %q %v %d", h.Name, h.Typeflag, h.Size, data, err, stream.offset))
	}
}
