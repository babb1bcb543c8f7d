package source_test

import (
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/internal/label"
)

func TestCompressionsUnderTheirSuffixes(t *testing.T) {
	t.Parallel()
	for suffix, pack := range map[string]func(string) string{".lz4": lz4Of, ".lzma": lzmaOf, ".br": brotliOf, ".sz": snappyOf, ".zz": zlibOf} {
		name, data := "a.tar"+suffix, pack(tarOf(pair...))
		expectAnywhere(t, plain(name, data), pairIn(name)...)
		if !hasErr(walk(t, onDisk(t, name, data[:len(data)-1]))) {
			t.Errorf("%s was cut: no error", name)
		}
		for _, text := range []string{"0 0\n", "2 2\n/\\\n\\/\n0 0\n", "Maze #1:\n1 Cycles; the longest has length 4.\n\n"} {
			expectAnywhere(t, plain("1.in"+suffix, pack(text)), "1.in"+suffix+" = "+text)
		}
	}
}

func TestShortBzip2SuffixComesOff(t *testing.T) {
	t.Parallel()
	if got := label.TrimCompression("1.ans.bz"); got != "1.ans" {
		t.Errorf("got %s, which would pair with no input", got)
	}
}

func TestUnsupportedFormatsAreNamed(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ name, start, want string }{
		{"a.tar.Z", "\x1f\x9d\x90", "is a Unix compress (.Z) file, which is not supported; unpack it with gzip -d"},
		{"1.z", "\x1f\x9d\x90", "is a Unix compress"},
		{"a.tar.gz", "LZIP\x01", "is an lzip file"},
		{"a", "MSCF\x00\x00\x00\x00", "is a Cabinet"},
		{"a.cpio", "\xc7\x71", "is a cpio archive"},
		{"a.iso", strings.Repeat("\x00", 0x8001) + "CD001\x01", "is an ISO disc image"},
		{"a.deb", "!<arch>\ndebian-binary", "is a Debian package"},
		{"a.ar", "!<arch>\n" + strings.Repeat(" ", 600), "is an ar archive"},
		{"a.tar.xyz", "\x01", "is damaged, or packed in an unknown format"},
		{"a.lz4", "\x01", "is damaged"},
		{"a.tar.lz4", "<!DOCTYPE html>" + strings.Repeat(" ", 600), "is named like an archive, but holds something else"},
	} {
		expectAnywhere(t, plain(c.name, c.start+noise(200)), c.name+" ! "+c.want)
	}
}

func TestOrdinaryFilesAreNotTakenForArchives(t *testing.T) {
	t.Parallel()
	files := []file{plain("libfoo.a", "!<arch>\n"+noise(100)), plain("a.tar.sig", noise(100))}
	for _, name := range []string{"01.a", "test.001", "example.01", "1.z", "game.z64"} {
		files = append(files, plain(name, noise(100)))
	}
	for _, name := range []string{"01.a", "test.001", "example.01", "1.z", "1.Z", "1.z01", "1.r00", "1.br", "1.arc", "a.tar.md5"} {
		files = append(files, plain(name, "0 0\n"), plain(name, "Maze #1:\n"))
	}
	for _, f := range files {
		expectAnywhere(t, f, f.name+" = "+f.body)
	}
}
