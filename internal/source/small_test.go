package source

import (
	"os"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/puzzleq/puzzleq/internal/test"
)

func TestOnlySmallRegularFilesAreAppended(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	small := map[string]string{"empty": "", "short": "0 0\n", "sector": strings.Repeat("/", sectorSize), "most": strings.Repeat("/", smallFileSize-1)}
	for name, body := range small {
		test.Check(t, os.WriteFile(dir+"/"+name, []byte(body), 0o644))
	}
	test.Check(t, os.WriteFile(dir+"/large", make([]byte, smallFileSize+1), 0o644))
	test.Check(t, os.Symlink("short", dir+"/link"))
	test.Check(t, unix.Mkfifo(dir+"/fifo", 0o644))
	fd := test.Must(unix.Open(dir, unix.O_RDONLY|unix.O_CLOEXEC, 0))
	defer unix.Close(fd)
	for _, opened := range []openFolder{{fd: fd}, {fd: fd, local: isLocal(fd)}} {
		for _, name := range []string{"empty", "short", "sector", "most", "large", "link", "fifo", "gone", "."} {
			want, isSmall := small[name]
			if got, whole := opened.appendSmall([]byte("before"), name); whole != isSmall || string(got) != "before"+want {
				t.Errorf("%s in %+v: %d bytes, whole: %v", name, opened, len(got), whole)
			}
		}
	}
}
