package source_test

import (
	"archive/tar"
	"archive/zip"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/pierrec/lz4/v4"

	"github.com/puzzleq/puzzleq/internal/test"
)

var pair = []file{plain("t/1.in", "first puzzle\n"), plain("t/1.ans", "first answer\n")}

func noise(size int) string {
	data := make([]byte, size)
	test.Must(rand.NewChaCha8([32]byte{}).Read(data))
	return string(data)
}

func TestFormatsAreRecognisedByContent(t *testing.T) {
	t.Parallel()
	tarball, padding := tarOf(pair...), strings.Repeat("\x00", 1000)
	for name, data := range map[string]string{
		"gnu":             tarball,
		"ustar":           tarInFormat(tar.FormatUSTAR, pair...),
		"pax":             tarInFormat(tar.FormatPAX, pair...),
		"v7 in bzip2":     fixture("v7.tar.bz2"),
		"padded bzip2":    fixture("v7.tar.bz2") + padding,
		"gzip":            gzipOf(tarball),
		"padded gzip":     gzipOf(tarball) + padding,
		"joined gzip":     gzipOf(tarball[:700]) + gzipOf(tarball[700:]),
		"xz":              xzOf(tarball),
		"padded xz":       xzOf(tarball) + padding,
		"zstd":            zstdOf(tarball),
		"skippable zstd":  "\x50\x2a\x4d\x18\x01\x00\x00\x00x" + zstdOf(tarball),
		"skippable lz4":   "\x50\x2a\x4d\x18\x01\x00\x00\x00x" + lz4Of(tarball),
		"lz4":             lz4Of(tarball),
		"joined lz4":      lz4Of(tarball[:700]) + lz4Of(tarball[700:]),
		"legacy lz4":      lz4With(lz4.LegacyOption(true), tarball),
		"lzma":            lzmaOf(tarball),
		"snappy":          snappyOf(tarball),
		"rar 4":           rar4.of(pair...),
		"rar 5":           rar5.of(pair...),
		"solid rar":       rarFormat{version: 5, solid: true}.of(pair...),
		"rar in gzip":     gzipOf(rar5.of(pair...)),
		"joined tars":     tarOf(pair[0]) + padding[:512] + tarOf(pair[1]),
		"zip":             zipOf(pair...),
		"zip from a pipe": zipWith(func(h *zip.FileHeader) { h.SetMode(fs.ModeNamedPipe) }, pair...),
		"zip in gzip":     gzipOf(zipOf(pair...)),
	} {
		t.Run(name, func(t *testing.T) {
			expectArchive(t, data, "t/1.in = first puzzle\n", "t/1.ans = first answer\n")
			expectAnywhere(t, plain("a", data), pairIn("a")...)
		})
	}
}

func TestSevenZip(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"solid.7z", "stored.7z", "ppmd.7z", "lzma.7z"} {
		expectArchive(t, fixture(name), "t/empty.in = ", "t/0.cpp - program code",
			"t/1.ans = first answer\n", "t/1.in = first puzzle\n", "t/link.in = first puzzle\n")
	}
}

func rawZip(method uint16, body, packed string) string {
	var out strings.Builder
	w := zip.NewWriter(&out)
	test.Must(io.WriteString(test.Must(w.CreateRaw(&zip.FileHeader{
		Name: "rows.in", Method: method, CRC32: crc32.ChecksumIEEE([]byte(body)),
		CompressedSize64: uint64(len(packed)), UncompressedSize64: uint64(len(body)),
	})), packed))
	err := w.Close()
	return test.Must(out.String(), err)
}

func TestZipMethods(t *testing.T) {
	t.Parallel()
	rows := strings.Repeat("a row\n", 100)
	for _, data := range []string{fixture("lzma.zip"), fixture("bzip2.zip"), rawZip(93, rows, zstdOf(rows)), rawZip(95, rows, xzOf(rows))} {
		expectArchive(t, data, "rows.in = "+rows)
	}
	expectArchive(t, rawZip(9, rows, "deflate64"),
		"rows.in ! uses an unsupported compression method, Deflate64; unpack the zip with unzip or 7z x, and use the unpacked folder")
}

func TestSparseTar(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"sparse-gnu.tar.gz", "sparse-pax.tar.gz"} {
		got := walk(t, onStdin(fixture(name)))
		if len(got) != 1 || got[0].Path != "holes.in" || string(got[0].Data) != "start"+strings.Repeat("\x00", 3<<20-5) {
			t.Errorf("%s: wrong name or content", name)
		}
	}
}

func TestEmptyArchives(t *testing.T) {
	t.Parallel()
	expect(t, onDisk(t, "a.tar.gz", gzipOf(tarOf())))
	expect(t, onStdin(zipOf()))
	expect(t, onStdin(sevenZipWithIndex("")))
}

func TestMisleadingNames(t *testing.T) {
	t.Parallel()
	archive := zipOf(plain("1.in", "x"))
	expect(t, paths(dirOf(t,
		plain("empty.tar", ""), plain("really-zip.in", archive), plain("report.docx", archive),
		plain("self-extracting.zip", "MZ\x00\x00"+archive), plain("text.zip", "2 2\n"), plain("text2.in", "BZh9 is a title"),
	)), "empty.tar ! is damaged", "really-zip.in/1.in = x", "report.docx - document",
		"self-extracting.zip/1.in = x", "text.zip = 2 2\n", "text2.in = BZh9 is a title")
	expect(t, onDisk(t, "report.docx", archive), "report.docx = "+archive)
}

func TestNesting(t *testing.T) {
	t.Parallel()
	third := zipOf(plain("4.tgz", gzipOf(tarOf(
		plain("1.in.gz", gzipOf("deep")), plain("5.zip", zipOf(pair...)), plain("2.in", "after")))))
	data := zstdOf(tarOf(plain("2.tar", tarOf(plain("3.zip", third)))))
	expectArchive(t, data, "2.tar/3.zip/4.tgz/1.in.gz = deep",
		"2.tar/3.zip/4.tgz/5.zip ! is an archive nested more than 4 deep", "2.tar/3.zip/4.tgz/2.in = after")

	layered := "x"
	for range 6 {
		layered = gzipOf(layered)
	}
	expectArchive(t, layered, "stdin ! is an archive nested")
}

func TestLargeStreamedZipIsSpooledWithoutAName(t *testing.T) {
	data := zipWith(stored, plain("big.pdf", noise(5<<20)), plain("1.in", "x"))
	temp := t.TempDir()
	t.Setenv("TMPDIR", temp)
	expect(t, onStdin(data), "big.pdf - document", "1.in = x")
	if left := test.Must(os.ReadDir(temp)); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
	t.Setenv("TMPDIR", temp+"/missing")
	expect(t, onStdin(data), "stdin ! needs a temporary file")
}

func TestZip64(t *testing.T) {
	t.Parallel()
	files := make([]file, 1<<16+5)
	for i := range files {
		files[i] = plain(fmt.Sprint(i, ".in"), fmt.Sprint(i))
	}
	got := walk(t, onDisk(t, "many.zip", zipWith(stored, files...)))
	if len(got) != len(files) {
		t.Fatalf("got %d entries, want %d; the last is %+v", len(got), len(files), got[len(got)-1])
	}
	for i, e := range got {
		if e.Path != files[i].name || string(e.Data) != files[i].body {
			t.Fatalf("entry %d is %+v", i, e)
		}
	}
}
