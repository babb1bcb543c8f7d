package source_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/internal/source"
	"github.com/puzzleq/puzzleq/internal/test"
)

func BenchmarkWalk(b *testing.B) {
	files := make([]file, 10_000)
	for i := range files {
		files[i] = plain(fmt.Sprintf("set%03d/%07d.in", i/1000, i), "20 20\n"+strings.Repeat(`//\/\\\//\/\//\\/\//`+"\n", 20))
	}
	tarball := tarOf(files...)
	tarFile, gzipFile, zipFile := onDisk(b, "a", tarball), onDisk(b, "a", gzipOf(tarball)), onDisk(b, "a", zipOf(files...))
	directory := paths(dirOf(b, files...))
	for _, c := range []struct {
		name string
		spec func() source.Spec
	}{
		{"tar", func() source.Spec { return tarFile }},
		{"stdin", func() source.Spec { return onStdin(tarball) }},
		{"tar.gz", func() source.Spec { return gzipFile }},
		{"zip", func() source.Spec { return zipFile }},
		{"directory", func() source.Spec { return directory }},
	} {
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				test.Check(b, source.Walk(b.Context(), c.spec(), func(e source.File) error { return e.Err }))
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(files)), "ns/file")
		})
	}
}
