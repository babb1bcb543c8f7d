package textfile_test

import (
	"testing"

	"github.com/puzzleq/puzzleq/internal/textfile"
)

func TestDecode(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ data, want string }{
		"empty":                    {"", ""},
		"UTF-8 with a mark":        {"\uFEFFé", "é"},
		"invalid UTF-8":            {"a\xff", "a\xff"},
		"little-endian":            {"\xff\xfea\x00\xe9\x00", "aé"},
		"big-endian":               {"\xfe\xff\x00a\x00\xe9", "aé"},
		"little-endian, no mark":   {"a\x00b\x00", "ab"},
		"big-endian, no mark":      {"\x00a\x00b", "ab"},
		"only a mark":              {"\xff\xfe", ""},
		"surrogate pair":           {"\xfe\xff\xd8\x3d\xde\x00", "😀"},
		"lone surrogate":           {"\xfe\xff\xd8\x3d\x00a", "\uFFFDa"},
		"half a character":         {"\xff\xfea\x00b", "a\uFFFD"},
		"Ctrl-Z and padding":       {"a\n\x1a\x1a\r\n", "a\n"},
		"Ctrl-Z inside":            {"a\x1ab", "a\x1ab"},
		"Ctrl-Z in UTF-16":         {"\xfe\xff\x00a\x00\x1a", "a"},
		"Ctrl-Z byte after UTF-16": {"\xff\xfea\x00\x1a", "a"},
	} {
		if got := string(textfile.Decode([]byte(c.data))); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestUTF8IsNotCopied(t *testing.T) {
	for _, text := range []string{"2 2\n", "\uFEFFé\n\x1a"} {
		data := []byte(text)
		if n := testing.AllocsPerRun(10, func() { textfile.Decode(data) }); n > 0 || textfile.DecodedSize(data) > 0 {
			t.Errorf("%q: %v allocations, estimated at %d bytes", text, n, textfile.DecodedSize(data))
		}
	}
}
