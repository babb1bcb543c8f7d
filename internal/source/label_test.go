package source_test

import (
	"archive/zip"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/puzzleq/puzzleq/internal/source"
)

// The seeds are fixed, so that a failure can be repeated.
const propertyRuns = 150

// Each test needs its own generator: rapid names it on first use and reads the name without a lock.
func awkwardNames() *rapid.Generator[string] {
	part := rapid.OneOf(
		rapid.SampledFrom([]string{
			"a", "A", "/", ".in", ".gz", "./", "../", `\`, `\x`, "41", `\#2`, `\~`, `\?`, "\n", "\x1b[2J", "\x7f", "\u009b",
			"\u202e", "\u2066", "\u2028", "\ufffd", "\xb2\xe2", "é", "ß", "測", strings.Repeat("é\x01", 400),
		}),
		rapid.Map(rapid.SliceOfN(rapid.Byte(), 1, 3), func(b []byte) string { return string(b) }),
	)
	return rapid.Map(rapid.SliceOfN(part, 0, 5), func(parts []string) string { return strings.Join(parts, "") })
}

func harmless(text string) bool {
	return utf8.ValidString(text) && !strings.ContainsFunc(text, func(r rune) bool {
		return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) || r == '\u2028' || r == '\u2029'
	})
}

// checkLabels asserts what every walk promises.
func checkLabels(t *testing.T, entries []source.File) {
	t.Helper()
	seen := map[string]bool{}
	for _, e := range entries {
		if e.Path == "" || seen[e.Path] || !harmless(e.Path) || len(e.Path) > 2000 {
			t.Fatalf("bad or repeated label %q", e.Path)
		}
		if e.Err != nil && !harmless(e.Err.Error()) {
			t.Fatalf("unsafe message %q", e.Err)
		}
		seen[e.Path] = true
	}
}

func TestLabelsAreDistinctAndStable(t *testing.T) {
	t.Parallel()
	for seed := range propertyRuns {
		var files []file
		for _, name := range rapid.SliceOfN(awkwardNames(), 1, 6).Example(seed) {
			name = strings.TrimRight(name, "/")
			files = append(files, plain(name, "text"), plain(name, "text"), plain(name+`\#2`, "text"))
		}
		data := zipWith(func(h *zip.FileHeader) { h.SetMode(0o644); stored(h) }, files...)
		got, again := walk(t, onStdin(data)), walk(t, onStdin(data))
		if len(got) != len(files) {
			t.Fatalf("seed %d: %d entries for %d files", seed, len(got), len(files))
		}
		checkLabels(t, got)
		for i := range got {
			if got[i].Path != again[i].Path {
				t.Fatalf("seed %d: %q, and then %q", seed, got[i].Path, again[i].Path)
			}
		}
	}
}

func TestLabelsInArchives(t *testing.T) {
	t.Parallel()
	inner := plain("in.zip", zipOf(plain("1.in", "")))
	expectArchive(t, tarOf(
		plain("././a.in", ""), plain("a.in", ""), plain(`a.in\#2`, ""), plain("../a.in", ""), plain("/a.in", ""),
		plain("\xb2\xe2\n測.in", ""), inner, inner,
	), "a.in = ", `a.in\#2 = `, `a.in\\#2 = `, "../a.in = ", "/a.in = ", `\xb2\xe2\x0a測.in = `, "in.zip/1.in = ", `in.zip\#2/1.in = `)

	expectArchive(t, zipOf(plain(`dir\`, ""), plain(`dir\1.in`, ""), plain("\x95\\\\2.in", "")), "dir/1.in = ", `\x95\\/2.in = `)
	expectArchive(t, zipWith(func(h *zip.FileHeader) { h.SetMode(0o644) }, plain(`unix\1.in`, "")), `unix\\1.in = `)
}
