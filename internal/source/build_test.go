package source_test

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/andybalholm/brotli"
	"github.com/google/go-cmp/cmp"
	"github.com/klauspost/compress/s2"
	"github.com/klauspost/compress/zstd"
	"github.com/pierrec/lz4/v4"
	"github.com/ulikunitz/xz"
	"github.com/ulikunitz/xz/lzma"

	"github.com/puzzleq/puzzleq/internal/source"
	"github.com/puzzleq/puzzleq/internal/test"
)

// file is a member of an archive to build. The body of a link is its target.
type file struct {
	name, body string
	kind       byte
}

func plain(name, body string) file      { return file{name, body, tar.TypeReg} }
func symlink(name, target string) file  { return file{name, target, tar.TypeSymlink} }
func hardLink(name, target string) file { return file{name, target, tar.TypeLink} }

func tarOf(files ...file) string { return tarInFormat(tar.FormatGNU, files...) }

func tarInFormat(format tar.Format, files ...file) string {
	var out strings.Builder
	var err error
	w := tar.NewWriter(&out)
	for _, f := range files {
		header := &tar.Header{Name: f.name, Typeflag: f.kind, Format: format, Mode: 0o644, Size: int64(len(f.body))}
		if f.kind != tar.TypeReg {
			header.Linkname, header.Size, f.body = f.body, 0, ""
		}
		err = errors.Join(err, w.WriteHeader(header))
		test.Must(io.WriteString(w, f.body))
	}
	err = errors.Join(err, w.Close())
	return test.Must(out.String(), err)
}

func zipOf(files ...file) string {
	return zipWith(func(*zip.FileHeader) {}, files...)
}

func zipWith(adjust func(*zip.FileHeader), files ...file) string {
	var out strings.Builder
	w := zip.NewWriter(&out)
	for _, f := range files {
		header := &zip.FileHeader{Name: f.name, Method: zip.Deflate}
		if f.kind == tar.TypeSymlink {
			header.SetMode(fs.ModeSymlink)
		}
		adjust(header)
		test.Must(io.WriteString(test.Must(w.CreateHeader(header)), f.body))
	}
	err := w.Close()
	return test.Must(out.String(), err)
}

func stored(header *zip.FileHeader) { header.Method = zip.Store }

// sevenZipOf stores files that have ASCII names and are not empty, as one block.
func sevenZipOf(files ...file) string {
	number := func(n int) string { return "\xff" + littleEndian(8, uint64(n)) }
	var data, sizes, names, modes string
	for i, f := range files {
		if data += f.body; i < len(files)-1 {
			sizes += number(len(f.body))
		}
		names += strings.Join(strings.Split(f.name, ""), "\x00") + "\x00\x00\x00"
		mode := uint64(0o100644)
		if f.kind == tar.TypeSymlink {
			mode = 0o120777
		}
		modes += littleEndian(4, mode<<16|0x8000)
	}
	index := "\x01\x04\x06\x00\x01\x09" + number(len(data)) + "\x00\x07\x0b\x01\x00\x01\x01\x00\x0c" + number(len(data)) +
		"\x00\x08\x0d" + number(len(files)) + "\x09" + sizes + "\x00\x00\x05" + number(len(files)) +
		"\x11" + number(1+len(names)) + "\x00" + names + "\x15" + number(2+len(modes)) + "\x01\x00" + modes + "\x00\x00"
	place := littleEndian(8, uint64(len(data))) + littleEndian(8, uint64(len(index))) + checksum(index)
	return "7z\xbc\xaf\x27\x1c\x00\x04" + checksum(place) + place + data + index
}

func compress(data string, open func(io.Writer) (io.WriteCloser, error)) string {
	var out strings.Builder
	w := test.Must(open(&out))
	test.Must(io.WriteString(w, data))
	err := w.Close()
	return test.Must(out.String(), err)
}

func gzipOf(data string) string {
	return compress(data, func(w io.Writer) (io.WriteCloser, error) { return gzip.NewWriterLevel(w, gzip.BestSpeed) })
}

func xzOf(data string) string {
	return compress(data, func(w io.Writer) (io.WriteCloser, error) { return xz.WriterConfig{DictCap: 4096}.NewWriter(w) })
}

func zstdOf(data string) string {
	return compress(data, func(w io.Writer) (io.WriteCloser, error) {
		return zstd.NewWriter(w, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1))
	})
}

func lz4Of(data string) string { return lz4With(lz4.BlockSizeOption(lz4.Block64Kb), data) }

func lz4With(option lz4.Option, data string) string {
	return compress(data, func(w io.Writer) (io.WriteCloser, error) {
		frames := lz4.NewWriter(w)
		return frames, frames.Apply(option)
	})
}

func lzmaOf(data string) string {
	return compress(data, func(w io.Writer) (io.WriteCloser, error) { return lzma.WriterConfig{DictCap: 1 << 16}.NewWriter(w) })
}

func brotliOf(data string) string {
	return compress(data, func(w io.Writer) (io.WriteCloser, error) { return brotli.NewWriter(w), nil })
}

func snappyOf(data string) string {
	return compress(data, func(w io.Writer) (io.WriteCloser, error) { return s2.NewWriter(w, s2.WriterSnappyCompat()), nil })
}

func zlibOf(data string) string {
	return compress(data, func(w io.Writer) (io.WriteCloser, error) { return zlib.NewWriter(w), nil })
}

func fixture(name string) string {
	return string(test.Must(os.ReadFile(filepath.Join("testdata", name))))
}

// dirOf writes files and symlinks into a new directory.
func dirOf(t testing.TB, files ...file) string {
	dir := t.TempDir()
	for _, f := range files {
		path := filepath.Join(dir, f.name)
		test.Check(t, os.MkdirAll(filepath.Dir(path), 0o755))
		if f.kind == tar.TypeSymlink {
			test.Check(t, os.Symlink(f.body, path))
		} else {
			test.Check(t, os.WriteFile(path, []byte(f.body), 0o644))
		}
	}
	return dir
}

func paths(paths ...string) source.Spec { return source.Spec{Paths: paths, Rules: excluding()} }

func onDisk(t testing.TB, name, data string) source.Spec {
	return paths(filepath.Join(dirOf(t, plain(name, data)), name))
}

func onStdin(data string) source.Spec {
	return source.Spec{Paths: []string{"-"}, Stdin: strings.NewReader(data), Rules: excluding()}
}

func walk(t testing.TB, spec source.Spec) []source.File {
	t.Helper()
	var entries []source.File
	err := source.Walk(t.Context(), spec, func(e source.File) error {
		if e.Data != nil && (e.Skip != "" || e.Err != nil) {
			t.Errorf("%s has data as well as %q, %v", e.Path, e.Skip, e.Err)
		}
		e.Data = bytes.Clone(e.Data)
		entries = append(entries, e)
		return nil
	})
	test.Check(t, err)
	return entries
}

func lineOf(e source.File) string {
	switch {
	case e.Skip != "":
		return e.Path + " - " + e.Skip
	case e.Err != nil:
		return e.Path + " ! " + e.Err.Error()
	}
	return e.Path + " = " + string(e.Data)
}

// expect compares a walk with lines of the forms "label = content",
// "label - reason for skipping" and "label ! start of the error".
func expect(t *testing.T, spec source.Spec, want ...string) {
	t.Helper()
	var got []string
	for i, e := range walk(t, spec) {
		line := lineOf(e)
		if e.Err != nil && i < len(want) && strings.HasPrefix(line, want[i]) {
			line = want[i]
		}
		got = append(got, line)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("entries (-want +got):\n%s", diff)
	}
}

// expectArchive checks an archive as a file called stdin and as a stream.
func expectArchive(t *testing.T, data string, want ...string) {
	t.Helper()
	expect(t, onDisk(t, "stdin", data), want...)
	expect(t, onStdin(data), want...)
}

// expectAnywhere checks a file in a folder, in a zip and in a piped tar.
func expectAnywhere(t *testing.T, f file, want ...string) {
	t.Helper()
	expect(t, paths(dirOf(t, f)), want...)
	expectNested(t, []file{f}, want...)
}

func expectNested(t *testing.T, files []file, want ...string) {
	t.Helper()
	expect(t, onDisk(t, "outer.zip", zipOf(files...)), want...)
	expect(t, onStdin(tarOf(files...)), want...)
}

// pairIn returns the lines to pass to expect for an archive that holds the files in pair.
func pairIn(archive string) []string {
	return []string{archive + "/t/1.in = first puzzle\n", archive + "/t/1.ans = first answer\n"}
}
