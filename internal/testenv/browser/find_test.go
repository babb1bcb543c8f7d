package browser

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/puzzleq/puzzleq/internal/test"
)

func TestFindProgramPassesOverSnaps(t *testing.T) {
	first, second := t.TempDir(), t.TempDir()
	t.Setenv("PATH", first+string(filepath.ListSeparator)+second)
	write := func(dir, name, content string) string {
		path := filepath.Join(dir, name)
		test.Check(t, os.WriteFile(path, []byte(content), 0o755))
		return path
	}
	write(first, "advises", "#!/bin/sh\necho 'Please install it with: snap install chromium' >&2\nexit 1\n")
	write(first, "forwards", "#!/bin/sh\nexec /snap/bin/chromium \"$@\"\n")
	test.Check(t, os.Symlink(write(t.TempDir(), "snap", "\x7fELF"), filepath.Join(first, "linked")))
	write(first, "twice", "#!/bin/sh\nexec /snap/bin/chromium \"$@\"\n")
	hidden := write(second, "twice", "\x7fELF")
	wrapper := write(second, "wrapper", "#!/bin/sh\nexec /usr/lib/chromium/chromium \"$@\"\n")
	binary := write(second, "binary", "\x7fELF that mentions /snap/")
	offPath := write(t.TempDir(), "Google Chrome", "\xcf\xfa\xed\xfe")

	for _, c := range []struct {
		names []string
		want  string
	}{
		{[]string{"advises", "forwards", "linked", "absent"}, ""},
		{[]string{"advises", "forwards", "linked", "wrapper", "binary"}, wrapper},
		{[]string{"twice"}, hidden},
		{[]string{"binary"}, binary},
		{[]string{"absent", offPath}, offPath},
	} {
		if got := findProgram(c.names...); got != c.want {
			t.Errorf("findProgram(%q) = %q, want %q", c.names, got, c.want)
		}
	}
}
