package source_test

import (
	"archive/zip"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"
	"testing"

	"github.com/bodgit/sevenzip"
	"github.com/ulikunitz/xz/lzma"

	"github.com/puzzleq/puzzleq/internal/source"
	"github.com/puzzleq/puzzleq/internal/test"
)

func hasErr(entries []source.File) bool {
	return slices.ContainsFunc(entries, func(e source.File) bool { return e.Err != nil })
}

func flip(data string, at int) string {
	changed := []byte(data)
	changed[at] ^= 0x55
	return string(changed)
}

// checkContent fails if a file of pair was handed over with other bytes.
func checkContent(t *testing.T, what string, at int, entries []source.File) {
	t.Helper()
	for _, e := range entries {
		for _, f := range pair {
			if e.Data != nil && e.Path == f.name && string(e.Data) != f.body {
				t.Errorf("%s at %d: %s was read as %q", what, at, e.Path, e.Data)
			}
		}
	}
}

func TestEveryTruncationIsReported(t *testing.T) {
	t.Parallel()
	tarball := tarOf(pair...)
	for name, data := range map[string]string{
		"tar": tarball, "gzip": gzipOf(tarball), "xz": xzOf(tarball), "zstd": zstdOf(tarball),
		"bzip2": fixture("v7.tar.bz2"), "zip": zipOf(pair...), "7z": fixture("solid.7z"),
		"lone xz": xzOf("text"), "lone gzip": gzipOf("text"), "lone zstd": zstdOf("text"),
		"lz4": lz4Of(tarball), "lzma": lzmaOf(tarball), "rar 5": rar5.of(pair...), "lone lz4": lz4Of("text"), "lone lzma": lzmaOf("text"),
	} {
		shortest, step := len("signature"), 1
		switch name {
		case "tar":
			shortest, step = 272, 8
		case "lzma", "lone lzma":
			shortest = lzma.HeaderLen + 1
		}
		for size := shortest; size < len(data); size += step {
			got := walk(t, onStdin(data[:size]))
			if !hasErr(got) {
				t.Errorf("%s cut to %d of %d bytes: no error", name, size, len(data))
			}
			checkContent(t, name, size, got)
		}
	}
}

func TestChangedBytesAreNeverHandedOver(t *testing.T) {
	t.Parallel()
	for name, data := range map[string]string{
		"zip": zipOf(pair...), "stored zip": zipWith(stored, pair...), "7z": fixture("solid.7z"), "stored 7z": fixture("stored.7z"),
		"rar 4": rar4.of(pair...), "rar 5": rar5.of(pair...),
	} {
		for at := range len(data) {
			checkContent(t, name, at, walk(t, onStdin(flip(data, at))))
		}
	}
}

func TestDamageToTheEndOfATar(t *testing.T) {
	t.Parallel()
	tarball := tarOf(plain("1.in", "x"))
	expectArchive(t, tarball[:1024], "1.in = x", "stdin ! is truncated")
	expectArchive(t, tarball+noise(20<<10), "1.in = x", "stdin ! is damaged")
	expectArchive(t, tarOf(plain("a.pdf", noise(200<<10)))[:100<<10], "a.pdf - document", "stdin ! is truncated")
	padded := tarball + strings.Repeat("\x00", 300<<10)
	for _, data := range []string{gzipOf(padded), xzOf(padded), zstdOf(padded)} {
		expectArchive(t, flip(data, len(data)-3), "1.in = x", "stdin ! is damaged")
	}
}

func TestWalkGoesOnAfterABadArchive(t *testing.T) {
	t.Parallel()
	encrypt := func(h *zip.FileHeader) {
		if h.Name != "open.in" {
			h.Flags |= 1
		}
	}
	files := []file{
		plain("a.rar", "Rar!\x1a\x07\x01\x00"),
		plain("b.zip", zipWith(encrypt, pair[0], plain("open.in", "x"), pair[1])),
		plain("c.7z", fixture("encrypted.7z")),
		plain("d.7z", fixture("encrypted-names.7z")),
		plain("e.zip", strings.Replace(zipWith(stored, pair...), "puzzle", "muzzle", 1)),
		plain("f.in", "fine"),
	}
	want := []string{
		"a.rar ! is truncated", "b.zip/open.in = x", "b.zip ! is encrypted", "c.7z ! is encrypted", "d.7z ! is encrypted",
		"e.zip/t/1.in ! is damaged", "e.zip/t/1.ans = first answer\n", "f.in = fine",
	}
	expect(t, paths(dirOf(t, files...)), want...)
	expectArchive(t, tarOf(files...), want...)
}

func checksum(data string) string {
	return string(binary.LittleEndian.AppendUint32(nil, crc32.ChecksumIEEE([]byte(data))))
}

func sevenZipWithIndex(index string) string {
	place := string(binary.LittleEndian.AppendUint64(make([]byte, 8), uint64(len(index)))) + checksum(index)
	return "7z\xbc\xaf\x27\x1c\x00\x04" + checksum(place) + place + index
}

func TestClaimsOnMemoryAreRefused(t *testing.T) {
	t.Parallel()
	const fourBillion, oneFile = "\xf0\xff\xff\xff\xff", "\x00\x00\x05\x01\x00\x00"
	const streams = "\x01\x04\x06\x00\x01\x09\x01\x00\x07\x0b\x01\x00\x01"
	expectArchive(t, sevenZipWithIndex("\x01\x05"+fourBillion), "stdin ! is damaged, or lists more")
	expectArchive(t, sevenZipWithIndex(streams+"\x01\x00\x0c\x01\x00\x08\x0d"+fourBillion+"\x09"), "stdin ! is damaged, or lists more")
	expectArchive(t, sevenZipWithIndex(streams+"\x23\x03\x04\x01\x05\x06\xff\xff\xff\x7f\x0c\x01"+oneFile), "stdin ! needs too much memory")
	expectArchive(t, sevenZipWithIndex(streams+"\x21\x21\x01\x28\x0c"+fourBillion+oneFile), `\? ! needs too much memory`)

	expectArchive(t, "\x28\xb5\x2f\xfd\x00\xa0\x01\x00\x00", "stdin ! needs too much memory")

	expectArchive(t, rarFormat{version: 5, dictionary: 12, claimedSize: 1 << 30}.of(pair...), "stdin ! needs too much memory")
	withLargestDictionary := func(data string) string { return data[:1] + "\xff\xff\xff\xff" + data[5:] }
	expect(t, onDisk(t, "a.lzma", withLargestDictionary(lzmaOf(noise(100<<10)))), "a.lzma ! needs too much memory")
	expect(t, onDisk(t, "a.lzma", withLargestDictionary(lzmaOf("small"))), "a.lzma = small")

	const largestDictionary = "\x02\x00\x21\x01\x28\x00\x00\x00"
	modest := xzOf("text")
	greedy := modest[:12] + largestDictionary + checksum(largestDictionary) + modest[24:]
	expectArchive(t, greedy, "stdin ! needs too much memory")
	expectArchive(t, modest+greedy, "stdin ! needs too much memory")
}

func TestOtherUsersOfThe7zLibraryKeepItsDecoders(t *testing.T) {
	t.Parallel()
	data := fixture("encrypted.7z")
	expect(t, onStdin(data), "stdin ! is encrypted")
	reader := test.Must(sevenzip.NewReaderWithPassword(strings.NewReader(data), int64(len(data)), "any"))
	if _, err := reader.File[0].Open(); strings.Contains(fmt.Sprint(err), "is encrypted; unpack") {
		t.Errorf("the library failed in our words: %v", err)
	}
}
