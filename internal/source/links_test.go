package source_test

import (
	"archive/tar"
	"testing"

	"github.com/puzzleq/puzzleq/internal/source"
)

func TestSymlinksInArchives(t *testing.T) {
	t.Parallel()
	files := []file{
		symlink("sample/early.in", "../secret/1.in"), plain("secret/1.in", "one"), plain(".store/x", "hidden"),
		symlink("chain.in", "sample/early.in"), symlink("alias", "secret"), symlink("through.in", "alias/1.in"),
		symlink("shown.in", ".store/x"), symlink("host.in", "/etc/passwd"), symlink("up.in", "../1.in"),
		symlink("loop.in", "loop.in"), symlink("link.cpp", "secret/1.in"),
	}
	const noFile = " - " + source.SkipLinkNoFile
	for _, data := range []string{tarOf(files...), gzipOf(tarOf(files...)), zipOf(files...)} {
		expectArchive(t, data, "secret/1.in = one", ".store/x - hidden file", "link.cpp - program code",
			"loop.in ! is a symlink loop", "sample/early.in = one", "chain.in = one", "through.in = one", "shown.in = hidden",
			"alias"+noFile, "host.in"+noFile, "up.in"+noFile)
	}
}

func TestLinksToRepeatedNames(t *testing.T) {
	t.Parallel()
	expectArchive(t, tarOf(
		plain("./a.in", "old"), hardLink("b.in", "./a.in"), symlink("c.in", "a.in"),
		plain("a.in", "new"), hardLink("a.in", "a.in"), hardLink("d.in", "b.in"),
	), "a.in = old", `a.in\#2 = new`, "b.in = old", "d.in = old", "c.in = new", `a.in\#3 = new`)
	expectArchive(t, tarOf(plain("1.in", "old"), hardLink("2.in", "1.in"), plain("2.in", "new"), hardLink("3.in", "2.in")),
		"1.in = old", `2.in\#2 = new`, "2.in = old", "3.in = new")
}

func TestLinksInNestedArchivesAndToThem(t *testing.T) {
	t.Parallel()
	inner := xzOf(tarOf(plain("1.in", "x"), hardLink("2.in", "1.in")))
	expectArchive(t, zipOf(plain("a.txz", inner), symlink("b.txz", "a.txz")),
		"a.txz/1.in = x", "a.txz/2.in = x", "b.txz/1.in = x", "b.txz/2.in = x")
}

func TestLinksInALongStream(t *testing.T) {
	t.Parallel()
	data := tarOf(plain("1.in", "near"), plain("big.pdf", noise(5<<20)), plain("2.in", "far"), hardLink("3.in", "1.in"), hardLink("4.in", "2.in"))
	common := []string{"1.in = near", "big.pdf - document", "2.in = far", "3.in = near"}
	expect(t, onDisk(t, "a.tar", data), append(common, "4.in = far")...)
	expect(t, onStdin(data), append(common, "4.in - "+source.SkipLinkInStream)...)
}

func TestSpecialMembers(t *testing.T) {
	t.Parallel()
	expectArchive(t, tarOf(file{"dir/", "", tar.TypeDir}, file{"pipe.in", "", tar.TypeFifo}, file{"disk.in", "", tar.TypeBlock}),
		"pipe.in - not a regular file", "disk.in - not a regular file")
}
