package source_test

import (
	"os"
	"testing"

	"github.com/puzzleq/puzzleq/internal/test"
)

func FuzzWalk(f *testing.F) {
	files := append([]file{symlink("a.in", "t/1.in"), plain("b.zip", zipOf(pair...))}, pair...)
	tarball := tarOf(append(files, hardLink("c.in", "t/1.ans"))...)
	for _, seed := range []string{
		"0 0\n", tarball, gzipOf(tarball), xzOf(tarball), zstdOf(tarball), lz4Of(tarball), lzmaOf(tarball),
		zipWith(stored, files...), rar4.of(pair...), rar5.of(files...),
	} {
		f.Add([]byte(seed), false)
	}
	for _, entry := range test.Must(os.ReadDir("testdata")) {
		if !entry.IsDir() {
			f.Add([]byte(fixture(entry.Name())), false)
		}
	}
	sevenZip := fixture("stored.7z")
	f.Add([]byte(sevenZip[32+int(sevenZip[12]):]), true)

	// Bytes can also stand for a 7z index, whose checksum would turn mutations away.
	f.Fuzz(func(t *testing.T, data []byte, asIndex bool) {
		spec := onStdin(string(data))
		if asIndex {
			spec = onStdin(sevenZipWithIndex(string(data)))
		}
		spec.MaxFileSize, spec.MaxExpansion = 100<<10, 1
		entries := walk(t, spec)
		checkLabels(t, entries)
		for _, e := range entries {
			if e.Data != nil && !e.TooLarge && (e.Size != int64(len(e.Data)) || e.Size > spec.MaxFileSize) {
				t.Errorf("%s has %d bytes, and the size %d", e.Path, len(e.Data), e.Size)
			}
		}
	})
}
