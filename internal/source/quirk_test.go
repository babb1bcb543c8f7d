package source_test

import (
	"archive/tar"
	"archive/zip"
	"io"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/internal/test"
)

func TestZerosAfterACompressedTar(t *testing.T) {
	t.Parallel()
	tarball := tarOf(pair...)
	for _, data := range []string{zstdOf(tarball), lz4Of(tarball), lzmaOf(tarball), gzipOf(tarball), fixture("v7.tar.bz2")} {
		for _, zeros := range []int{1, 2, 3, 4, 5, 10240 - len(data)} {
			expectAnywhere(t, plain("a", data+strings.Repeat("\x00", zeros)), pairIn("a")...)
		}
		expectAnywhere(t, plain("a", data+strings.Repeat("\x00", 100)+"and something else"), append(pairIn("a"), "a ! is damaged")...)
	}
}

func TestArchiveBehindAPrefix(t *testing.T) {
	t.Parallel()
	program := "MZ\x00\x00Rar!\x1a\x07\x00" + noise(100<<10)
	for _, prefix := range []string{"a line of text\n", "#!/bin/sh\n" + strings.Repeat("# more\n", 100), program} {
		data := prefix + zipOf(pair...)
		expectArchive(t, data, "t/1.in = first puzzle\n", "t/1.ans = first answer\n")
		expectAnywhere(t, plain("a.zip", data), pairIn("a.zip")...)
		expectAnywhere(t, plain("a.run", data), pairIn("a.run")...)
	}
	commented := strings.TrimSuffix(zipOf(pair...), "\x00\x00") + "\x02\x00hi"
	expectAnywhere(t, plain("a.run", program+commented), pairIn("a.run")...)
	expectAnywhere(t, plain("a.run", program+rar5.of(pair...)), pairIn("a.run")...)
	expectAnywhere(t, plain("a.run", program), "a.run = "+program)
	expectAnywhere(t, plain("a.rar", program+rar5.of(pair...)), pairIn("a.rar")...)
	expectAnywhere(t, plain("a.7z", program+fixture("encrypted.7z")), "a.7z ! is encrypted")
}

func TestIncrementalTar(t *testing.T) {
	t.Parallel()
	const listing = "Y1.in\x00Y1.ans\x00Nunchanged.in\x00\x00"
	var folder strings.Builder
	w := tar.NewWriter(&folder)
	test.Check(t, w.WriteHeader(&tar.Header{Name: "t/", Typeflag: 'D', Size: int64(len(listing)), Format: tar.FormatGNU}))
	test.Must(io.WriteString(w, listing))
	test.Check(t, w.Flush())
	data := folder.String() + tarOf(pair...)
	const endMarker, member = 1024, 1024
	expectAnywhere(t, plain("a.tar", data), pairIn("a.tar")...)
	expectAnywhere(t, plain("a.tar", data[:len(data)-endMarker]), pairIn("a.tar")...)
	expectAnywhere(t, plain("a.tar", data[:len(data)-endMarker-member]), pairIn("a.tar")[0], "a.tar ! is truncated")
}

func TestZipUnicodePath(t *testing.T) {
	t.Parallel()
	const inGBK = "\xb2\xe2.in"
	withField := func(madeFor, name string) file {
		field := "\x01" + checksum(madeFor) + name
		return plain("a.zip", zipWith(func(h *zip.FileHeader) {
			h.Extra = []byte("\xfe\xca\x00\x00" + "\x75\x70" + littleEndian(2, uint64(len(field))) + field)
		}, plain(inGBK, "x")))
	}
	expectAnywhere(t, withField(inGBK, "测.in"), "a.zip/测.in = x")
	expectAnywhere(t, withField(inGBK, `t\测.in`), "a.zip/t/测.in = x")
	expectAnywhere(t, withField("before renaming", "测.in"), `a.zip/\xb2\xe2.in = x`)
	expectAnywhere(t, withField(inGBK, "\xff"), `a.zip/\xb2\xe2.in = x`)
}
