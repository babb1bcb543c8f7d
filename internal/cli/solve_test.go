package cli_test

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/internal/cli"
	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/solver"
)

func TestSolvePointsArchivesToRun(t *testing.T) {
	t.Parallel()
	maze := []byte("2 1\n//\n0 0\n")
	var gzipped, zipped, tarred bytes.Buffer
	gzipWriter, zipWriter, tarWriter := gzip.NewWriter(&gzipped), zip.NewWriter(&zipped), tar.NewWriter(&tarred)
	test.Check(t, tarWriter.WriteHeader(&tar.Header{Name: "a.in", Size: int64(len(maze))}))
	_, gzipErr := gzipWriter.Write(maze)
	_, tarErr := tarWriter.Write(maze)
	_, zipErr := zipWriter.Create("a.in")
	test.Check(t, errors.Join(gzipErr, tarErr, zipErr, gzipWriter.Close(), tarWriter.Close(), zipWriter.Close()))

	const toRun = "solve it with: puzzleq run "
	for name, c := range map[string]struct {
		data []byte
		size int64 // padded to this
		want string
	}{
		"a.in.gz":   {data: gzipped.Bytes(), want: toRun},
		"a.zip":     {data: zipped.Bytes(), want: toRun},
		"a.tar":     {data: tarred.Bytes(), want: toRun},
		"huge.zip":  {data: zipped.Bytes(), size: solver.MaxFileSize + 1, want: toRun},
		"huge.in":   {data: maze, size: solver.MaxFileSize + 1, want: "larger than the limit"},
		"binary.in": {size: 10_000, want: "found a NUL byte"},
		"text.gz":   {data: maze[:5], want: "cut short"},
	} {
		path := filepath.Join(t.TempDir(), name)
		test.Check(t, os.WriteFile(path, c.data, 0o644))
		test.Check(t, os.Truncate(path, max(c.size, int64(len(c.data)))))
		var stdout, stderr strings.Builder
		status := cli.Main(t.Context(), []string{"solve", path}, nil, &stdout, &stderr)
		if status != 1 || stdout.Len() > 0 || !strings.Contains(stderr.String(), c.want) {
			t.Errorf("%s: status %d, printed %q and %q; want 1 and %q", name, status, &stdout, &stderr, c.want)
		}
	}
}
