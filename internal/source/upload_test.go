package source_test

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/puzzleq/puzzleq/internal/source"
)

// form is an Upload. If it has a failure, reading its last file or else its last Next returns that error.
type form struct {
	io.Reader
	files             []file
	info              source.UploadInfo
	failRead, failEnd error
}

func (f *form) Describe() source.UploadInfo { return f.info }

func (f *form) Next() (string, error) {
	if len(f.files) == 0 {
		if f.failEnd != nil {
			return "", f.failEnd
		}
		return "", io.EOF
	}
	next := f.files[0]
	f.files, f.Reader = f.files[1:], strings.NewReader(next.body)
	if len(f.files) == 0 && f.failRead != nil {
		f.Reader = io.MultiReader(f.Reader, iotest.ErrReader(f.failRead))
	}
	return next.name, nil
}

func uploaded(several bool, files ...file) source.Spec {
	upload := &form{files: files, info: source.UploadInfo{First: files[0].name, Several: several}}
	return source.Spec{Paths: []string{"-"}, Stdin: upload, Rules: excluding()}
}

func TestUploadLabels(t *testing.T) {
	a, b := plain("a.zip", zipOf(plain("1.in", "a"))), plain("b", gzipOf(tarOf(plain("1.in", "b"))))
	expect(t, uploaded(false, a), "1.in = a")
	expectBreak(t, "company", uploaded(false, a, b), source.ErrNotAlone)
	expect(t, uploaded(false, plain("2.in", "2"), a), "2.in = 2", "a.zip/1.in = a")
	expect(t, uploaded(true, a, b, a), "a.zip/1.in = a", "b/1.in = b", `a.zip\#2/1.in = a`)
	expect(t, uploaded(false, plain("./d/1.in", "1"), plain("", "2"), plain("../\n", "3"), plain("d/1.in", "4")),
		"d/1.in = 1", `\? = 2`, `../\x0a = 3`, `d/1.in\#2 = 4`)
	spec := uploaded(true, a, b)
	spec.Rules = excluding("a.zip")
	expect(t, spec, "a.zip - excluded", "b/1.in = b")
}

func TestUploadLooksNothingUp(t *testing.T) {
	whole := zipOf(plain("1.in", "a"))
	first := plain("a.zip.001", whole[:40])
	t.Chdir(dirOf(t, first, plain("a.zip.002", whole[40:])))
	expect(t, uploaded(false, first), "a.zip.001 ! is part of a split archive; join the parts")
}

func TestUploadThatBreaksOff(t *testing.T) {
	long := strings.Repeat("x", 100_000)
	for name, last := range map[string]string{"short": "x", "long": long, "gzip": gzipOf(long), "zip": zipOf(plain("3.in", "x")), "tar": tarOf(plain("3.in", long))[:90_000]} {
		spec := uploaded(true, plain("1.in", "whole"), plain("2", last))
		spec.Stdin.(*form).failRead = io.ErrUnexpectedEOF
		expectBreak(t, name, spec, io.ErrUnexpectedEOF)
	}
	spec, failure := uploaded(true, plain("1.in", "whole")), errors.New("malformed form")
	spec.Stdin.(*form).failEnd = failure
	expectBreak(t, "next", spec, failure)
}

func expectBreak(t *testing.T, name string, spec source.Spec, want error) {
	t.Helper()
	var labels []string
	err := source.Walk(t.Context(), spec, func(e source.File) error {
		labels = append(labels, e.Path)
		return nil
	})
	if !errors.Is(err, want) || !slices.Equal(labels, []string{"1.in"}) {
		t.Errorf("%s: the walk gave %q and %v", name, labels, err)
	}
}

func TestUploadNames(t *testing.T) {
	for _, c := range []struct {
		first   string
		several bool
		want    string
	}{
		{"d/contest.zip", false, "contest.zip|upload:d/contest.zip|upload d/contest.zip"},
		{"a.zip", true, "upload|upload:a.zip|upload a.zip and others"},
		{"..", false, "upload|upload:..|upload .."},
		{"a\x00", false, `a\x00|upload:a\x00|upload a\x00`},
	} {
		spec := uploaded(c.several, plain(c.first, ""))
		name, origin := spec.Name()
		if got := strings.Join(append([]string{name, origin}, spec.Describe()...), "|"); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}
