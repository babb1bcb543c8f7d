package source_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestRARLinks(t *testing.T) {
	t.Parallel()
	expectArchive(t, rar5.of(symlink("t/2.in", "1.in"), pair[0], hardLink("3.in", "t/1.in")),
		"t/1.in = first puzzle\n", "t/2.in = first puzzle\n", "3.in = first puzzle\n")
}

func TestEncryptedRAR(t *testing.T) {
	t.Parallel()
	for _, data := range []string{
		rarFormat{version: 4, encrypted: true}.of(pair...),
		rarFormat{version: 5, encrypted: true, solid: true}.of(pair...),
		// These two hide their names as well.
		"Rar!\x1a\x07\x00" + rar4Block(0x73, 0x80, "\x00\x00\x00\x00\x00\x00") + noise(100),
		"Rar!\x1a\x07\x01\x00" + rar5Block(varints(4, 0, 0, 0, 15)+noise(16)) + noise(100),
	} {
		expectAnywhere(t, plain("a.rar", data), "a.rar ! is encrypted")
	}
}

func TestRARCutInASkippedMember(t *testing.T) {
	t.Parallel()
	data := rar4.of(plain("a.pdf", noise(20<<10)), pair[0])
	expectArchive(t, data[:10<<10], "a.pdf - document", "stdin ! is truncated")
}

func TestRARsCountTowardsNesting(t *testing.T) {
	t.Parallel()
	data := rar5.of(pair...)
	for range 4 {
		data = rar4.of(plain("a", data))
	}
	expectArchive(t, data, "a/a/a/a ! is an archive nested more than 4 deep")
}

func named(bodies []string, names ...string) []file {
	files := make([]file, len(bodies))
	for i, body := range bodies {
		files[i] = plain(names[i], body)
	}
	return files
}

func TestRARVolumes(t *testing.T) {
	t.Parallel()
	const later = " - later part of a split archive"
	old := named(rar4.volumes(10, pair...), "a.rar", "a.r00", "a.r01")
	expect(t, paths(dirOf(t, old...)), append([]string{"a.r00" + later, "a.r01" + later}, pairIn("a.rar")...)...)

	volumes := named(rar5.volumes(200, pair...), "a.part01.rar", "a.part02.rar", "a.part03.rar")
	dir := dirOf(t, volumes...)
	expect(t, paths(dir), append(pairIn("a.part01.rar"), "a.part02.rar"+later, "a.part03.rar"+later)...)
	expect(t, paths(filepath.Join(dir, "a.part01.rar")), "t/1.in = first puzzle\n", "t/1.ans = first answer\n")
	expect(t, paths(filepath.Join(dir, "a.part02.rar")), "a.part02.rar ! is a later part of a split archive; give the first instead, a.part01.rar")
	expectNested(t, volumes[:2], "a.part01.rar ! is part of a split archive", "a.part02.rar ! is part of a split archive")

	for _, all := range [][]file{old, volumes} {
		for i, gone := range all {
			got := walk(t, paths(dirOf(t, slices.Delete(slices.Clone(all), i, i+1)...)))
			if !strings.Contains(fmt.Sprint(got), "split archive that lacks "+gone.name) {
				t.Errorf("without %s: got %v", gone.name, got)
			}
		}
	}
}
