package source_test

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/puzzleq/puzzleq/internal/source"
	"github.com/puzzleq/puzzleq/internal/test"
)

func TestMaxFileSize(t *testing.T) {
	t.Parallel()
	const limit = 200 << 10
	body := noise(2 * limit)
	files := []file{plain("a.in", body[:limit]), plain("b.in", body), plain("c.in.gz", gzipOf(body)), plain("d.in", "x")}
	for _, spec := range []source.Spec{paths(dirOf(t, files...)), onDisk(t, "t", tarOf(files...)), onStdin(tarOf(files...)), onStdin(zipOf(files...))} {
		spec.MaxFileSize = limit
		got := walk(t, spec)
		for i, want := range []struct {
			data     string
			size     int64
			tooLarge bool
		}{{body[:limit], limit, false}, {body[:64<<10], 2 * limit, true}, {body[:64<<10], limit + 1, true}, {"x", 1, false}} {
			if e := got[i]; string(e.Data) != want.data || e.Size != want.size || e.TooLarge != want.tooLarge {
				t.Errorf("%s: %d bytes of %d, too large: %v, error: %v", e.Path, len(e.Data), e.Size, e.TooLarge, e.Err)
			}
		}
	}
}

func TestTooLargeStreamIsNotReadToItsEnd(t *testing.T) {
	t.Parallel()
	stdin := io.MultiReader(strings.NewReader(strings.Repeat("/", 1<<20)), iotest.ErrReader(io.ErrClosedPipe))
	got := walk(t, source.Spec{Paths: []string{"-"}, Stdin: stdin, MaxFileSize: 100 << 10})
	if len(got) != 1 || !got[0].TooLarge {
		t.Errorf("got %+v", got)
	}
}

func TestExpansionCap(t *testing.T) {
	t.Parallel()
	megabyte := plain("1.in", strings.Repeat("/", 1<<20))
	inner := plain("inner.zip", zipOf(megabyte))
	greedyLZMA := "\x5d" + littleEndian(4, 8<<20) + lzmaOf("x")[5:] + string(make([]byte, 600))
	for name, bomb := range map[string]string{
		"gzip":            strings.Repeat(gzipOf(megabyte.body), 3),
		"tar":             zstdOf(tarOf(megabyte, megabyte, megabyte)),
		"skipped member":  zstdOf(tarOf(plain("a.pdf", strings.Repeat(megabyte.body, 3)))),
		"zeros after tar": gzipOf(tarOf(pair...)) + strings.Repeat(gzipOf(string(make([]byte, 1<<20))), 3),
		"lz4":             lz4Of(tarOf(megabyte, megabyte, megabyte)),
		"lzma":            lzmaOf(tarOf(megabyte, megabyte, megabyte)),
		"lzma dictionary": zipOf(slices.Repeat([]file{plain("1.in.lzma", greedyLZMA)}, 100)...),
		"snappy":          snappyOf(tarOf(megabyte, megabyte, megabyte)),
		"brotli":          zipOf(plain("a.tar.br", brotliOf(tarOf(megabyte, megabyte, megabyte)))),
		"rar":             rar5.of(megabyte, megabyte, megabyte),
		"skipped in rar":  rarFormat{version: 5, solid: true}.of(plain("a.pdf", strings.Repeat(megabyte.body, 3))),
		"long rar header": rarFormat{version: 5, solid: true, headerPadding: 600}.of(plain("a.pdf", strings.Repeat(megabyte.body, 3))),
		"rar dictionary":  rar5.of(append([]file{megabyte}, slices.Repeat([]file{plain("2.in", "")}, 400)...)...),
		"nested zips":     zipOf(inner, inner, inner),
		"sparse":          fixture("sparse-pax.tar.gz"),
		"links":           gzipOf(tarOf(megabyte, hardLink("2.in", "1.in"), hardLink("3.in", "1.in"))),
	} {
		spec := paths(dirOf(t, plain("bomb", bomb), plain("next.in.gz", gzipOf("x"))))
		spec.MaxExpansion = 1
		got := walk(t, spec)
		before, refusal, next := got[:len(got)-2], got[len(got)-2], got[len(got)-1]
		if hasErr(before) || refusal.Path != "bomb" || !strings.Contains(fmt.Sprint(refusal.Err), "--max-expansion") || string(next.Data) != "x" {
			t.Errorf("%s: ended with %s (%v) and %s (%v)", name, refusal.Path, refusal.Err, next.Path, next.Err)
		}
		for _, spec.MaxExpansion = range []int64{0, -1} {
			if hasErr(walk(t, spec)) {
				t.Errorf("%s: refused with MaxExpansion %d", name, spec.MaxExpansion)
			}
		}
	}
}

func TestStreamedBombIsNotReadToItsEnd(t *testing.T) {
	t.Parallel()
	zeros := strings.Repeat(gzipOf(string(make([]byte, 1<<20))), 1000)
	for _, start := range []string{tarOf(pair...), zipOf(pair...)} {
		stdin := strings.NewReader(gzipOf(start) + zeros)
		got := walk(t, source.Spec{Paths: []string{"-"}, Stdin: stdin, MaxExpansion: 1})
		if last := got[len(got)-1]; !strings.Contains(fmt.Sprint(last.Err), "--max-expansion") || stdin.Len() < len(zeros)/2 {
			t.Errorf("ended with %v, and left %d of %d bytes", last.Err, stdin.Len(), len(zeros))
		}
	}
}

func TestHonestArchivesPassALowCap(t *testing.T) {
	t.Parallel()
	tiny := make([]file, 4000)
	for i := range tiny {
		tiny[i] = plain(fmt.Sprint(i, ".in"), "0 0\n")
	}
	incompressible := plain("1.in", noise(3<<20))
	for name, data := range map[string]string{
		"tiny files": zstdOf(tarOf(tiny...)), "large tar": zstdOf(tarOf(incompressible)), "large zip": zipWith(stored, incompressible),
		"large rar": rar4.of(incompressible),
	} {
		for _, spec := range []source.Spec{onDisk(t, "a", data), onStdin(data)} {
			if spec.MaxExpansion = 1; hasErr(walk(t, spec)) {
				t.Errorf("%s was refused", name)
			}
		}
	}
}

func TestOverlappingZip(t *testing.T) {
	t.Parallel()
	body := noise(1000)
	data := zipWith(stored, plain("1.in", body))
	indexAt, endAt := strings.LastIndex(data, "PK\x01\x02"), strings.LastIndex(data, "PK\x05\x06")
	record, end := data[indexAt:endAt], []byte(data[endAt:])
	end[8], end[10], end[12] = 2, 2, byte(2*len(record))
	expectArchive(t, data[:endAt]+record+string(end), "1.in = "+body, "stdin ! has entries that overlap")
}

// gap is as large as the largest index of a zip.
const gap = 256 << 20

// zipWithGap writes data with a hole at an offset, which takes no room on disk.
func zipWithGap(t *testing.T, data string, at int) source.Spec {
	spec := onDisk(t, "a.zip", data[:at])
	f := test.Must(os.OpenFile(spec.Paths[0], os.O_WRONLY, 0))
	test.Must(f.WriteAt([]byte(data[at:]), int64(at)+gap))
	test.Check(t, f.Close())
	return spec
}

func TestZipIndexIsBounded(t *testing.T) {
	t.Parallel()
	data := []byte(zipOf(plain("1.in", "x")))
	endAt := bytes.LastIndex(data, []byte("PK\x05\x06"))
	data[endAt+15] += gap >> 24 // the top byte of the index's size
	expect(t, zipWithGap(t, string(data), endAt), "a.zip ! is damaged, or lists more than can be read from a zip")
}

func TestZipMayBeLargerThanTheBoundOnItsIndex(t *testing.T) {
	t.Parallel()
	data := []byte(zipOf(plain("1.in", "x")))
	indexAt, endAt := bytes.LastIndex(data, []byte("PK\x01\x02")), bytes.LastIndex(data, []byte("PK\x05\x06"))
	expect(t, zipWithGap(t, string(data), 0), "1.in = x")
	data[endAt+19] += gap >> 24 // the top byte of the index's offset
	expect(t, zipWithGap(t, string(data), indexAt), "1.in = x")
}
