package label_test

import (
	"strconv"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/puzzleq/puzzleq/internal/label"
)

func isHarmful(r rune) bool {
	return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) || r == '\u2028' || r == '\u2029'
}

func TestEscapeIsHarmlessAndReversible(t *testing.T) {
	t.Parallel()
	parts := rapid.SliceOfN(rapid.OneOf(
		rapid.SampledFrom([]string{
			"a", "/", `\`, `\x`, "41", `\#2`, `\~`, `\?`, "\n", "\x1b[2J", "\x7f", "\u009b",
			"\u202e", "\u2066", "\u2028", "\ufffd", "\xb2\xe2", "é", "測",
		}),
		rapid.Map(rapid.SliceOfN(rapid.Byte(), 1, 3), func(b []byte) string { return string(b) }),
	), 0, 5)
	for seed := range 1500 {
		name := strings.Join(parts.Example(seed), "")
		escaped := label.Escape(name)
		back, err := strconv.Unquote(`"` + strings.ReplaceAll(escaped, `"`, `\"`) + `"`)
		if !utf8.ValidString(escaped) || strings.ContainsFunc(escaped, isHarmful) || err != nil || back != name {
			t.Fatalf("seed %d: %q became %q and then %q (%v)", seed, name, escaped, back, err)
		}
	}
}

func TestOverlongNamesKeepTheirEndsAndStayDistinct(t *testing.T) {
	t.Parallel()
	side := strings.Repeat("Long", 1000)
	one, two := label.Of(side+"1"+side+".in", 1), label.Of(side+"2"+side+".in", 1)
	if one == two || len(one) > label.MaxLength || !strings.HasPrefix(one, "Long") || !strings.HasSuffix(one, "Long.in") {
		t.Errorf("got %q and %q", one, two)
	}
}

func TestUnnumbered(t *testing.T) {
	for _, name := range []string{"1.in", "7", `a\#2`, `a\`, `a\#`} {
		for _, nth := range []int{1, 2, 31} {
			if got, n := label.Unnumbered(label.Numbered(label.Escape(name), nth)); got != label.Escape(name) || n != nth {
				t.Errorf("%s number %d: got %s and %d", name, nth, got, n)
			}
		}
	}
}
