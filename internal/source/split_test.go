package source_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func halves(data string) []string { return []string{data[:len(data)/2], data[len(data)/2:]} }

func TestPartsAreJoinedOnDisk(t *testing.T) {
	t.Parallel()
	tarball := tarOf(pair...)
	for _, parts := range [][]file{
		named(halves(zipOf(pair...)), "a.zip.001", "a.zip.002"),
		named(halves(rar5.of(pair...)), "a.rar.001", "a.rar.002"),
		named(halves(gzipOf(tarball)), "a.tar.gz.aa", "a.tar.gz.ab"),
		named(halves(xzOf(tarball)), "a.tar.xz.part00", "a.tar.xz.part01"),
		named([]string{tarball[:1024], tarball[1024:]}, "a.tar.00", "a.tar.01"), // cut between members
	} {
		expect(t, paths(dirOf(t, parts...)), append(pairIn(parts[0].name), parts[1].name+" - later part of a split archive")...)
	}
}

func TestSplit7z(t *testing.T) {
	t.Parallel()
	parts := named(halves(fixture("solid.7z")), "a.7z.001", "a.7z.002")
	dir := dirOf(t, parts...)
	expect(t, paths(filepath.Join(dir, "a.7z.001")), "t/empty.in = ", "t/0.cpp - program code",
		"t/1.ans = first answer\n", "t/1.in = first puzzle\n", "t/link.in = first puzzle\n")
	expect(t, paths(filepath.Join(dir, "a.7z.002")), "a.7z.002 ! is a later part of a split archive; give the first instead, a.7z.001")
	expect(t, paths(dirOf(t, parts[0])), "a.7z.001 ! is part of a split archive that lacks a.7z.002")
	expect(t, paths(dirOf(t, parts[1])), "a.7z.002 ! is part of a split archive that lacks a.7z.001")
	expect(t, onStdin(parts[0].body), "stdin ! is truncated, or is one part of a split archive")

	const advice = " ! is part of a split archive inside another archive; " +
		"unpack the outer one, and use the folder, or join the parts: cat 'a b.7z.'??? > 'a b.7z'"
	expectNested(t, named(halves(fixture("solid.7z")), "a b.7z.001", "a b.7z.002"), "a b.7z.001"+advice, "a b.7z.002"+advice)
}

func TestSpannedZipIsRefusedWithACommand(t *testing.T) {
	t.Parallel()
	data := []byte("PK\x07\x08" + zipWith(stored, plain("1.in", noise(4000))))
	end := data[strings.LastIndex(string(data), "PK\x05\x06"):]
	end[4], end[6] = 2, 2 // the numbers of the last file, and of that with the index
	parts := named([]string{string(data[:1500]), string(data[1500:3000]), string(data[3000:])}, "a.z01", "a.z02", "a.zip")
	const advice = " ! is part of a split archive; with all its parts in one folder, join and unpack them: 7z x a.zip"
	want := []string{"a.z01" + advice, "a.z02" + advice, "a.zip" + advice}
	expect(t, paths(dirOf(t, parts...)), want...)
	expectNested(t, parts, want...)
}

func TestNumberedCopiesAreNotParts(t *testing.T) {
	t.Parallel()
	for _, data := range []string{zipOf(pair...), tarOf(pair...), gzipOf(tarOf(pair...))} {
		copies, want := named([]string{data, data}, "a.tar.01", "a.tar.02"), append(pairIn("a.tar.01"), pairIn("a.tar.02")...)
		expect(t, paths(dirOf(t, copies...)), want...)
		expectNested(t, copies, want...)
	}
}

func TestPartsNamedLikeOtherFormats(t *testing.T) {
	t.Parallel()
	const letters, size = 26, 57 // The names run past .ar, .br and .bz.
	var parts []file
	want := pairIn("a.tar.aa")
	for piece := range slices.Chunk([]byte(tarOf(pair...)), size) {
		name := fmt.Sprintf("a.tar.%c%c", 'a'+len(parts)/letters, 'a'+len(parts)%letters)
		if parts = append(parts, plain(name, string(piece))); len(parts) > 1 {
			want = append(want, name+" - later part of a split archive")
		}
	}
	expect(t, paths(dirOf(t, parts...)), want...)

	beside := dirOf(t, plain("a.tar.aa", tarOf(pair...)), plain("a.tar.gz", gzipOf(tarOf(pair...))))
	expect(t, paths(beside), append(pairIn("a.tar.aa"), pairIn("a.tar.gz")...)...)
}

func TestLaterVolumeOfATar(t *testing.T) {
	t.Parallel()
	data := tarOf(file{name: "t/1.in", kind: 'M'}, pair[1])
	expectAnywhere(t, plain("2.tar", data), "2.tar ! is part of a split archive, a tar in volumes")
}
