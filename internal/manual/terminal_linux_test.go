package manual

import (
	"archive/tar"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/puzzleq/puzzleq/internal/test"
)

// openTerminal returns the user's end of a new terminal, and the program's.
func openTerminal(t *testing.T) (keyboard, terminal *os.File) {
	keyboard, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	test.Check(t, err)
	t.Cleanup(func() { _ = keyboard.Close() })
	test.Check(t, unix.IoctlSetPointerInt(int(keyboard.Fd()), unix.TIOCSPTLCK, 0))
	number, err := unix.IoctlGetInt(int(keyboard.Fd()), unix.TIOCGPTN)
	test.Check(t, err)
	terminal, err = os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	test.Check(t, err)
	t.Cleanup(func() { _ = terminal.Close() })
	test.Check(t, unix.IoctlSetWinsize(int(terminal.Fd()), unix.TIOCSWINSZ, &unix.Winsize{Row: 24, Col: 80}))
	return keyboard, terminal
}

func TestPruneAsksOnATerminal(t *testing.T) {
	u := parallelUser(t)
	u.write(map[string]string{"a.in": oneCycle})
	u.run(0, `puzzleq enqueue a.in --name a`)
	const endOfInput = "\x04"
	for _, c := range []struct{ reply, left string }{{"\n", "1"}, {"no\n", "1"}, {endOfInput, "1"}, {"Y\n", "0"}} {
		cmd := u.command(`puzzleq prune --batch a`)
		keyboard, terminal := openTerminal(t)
		test.Must(keyboard.WriteString(c.reply))
		cmd.Stdin = terminal
		if said, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(said), "Delete 1 batch for good? [y/N]") {
			t.Errorf("reply %q: %v\n%s", c.reply, err, said)
		}
		u.sql(`select count(*) from batches`).prints("count", c.left)
	}
}

func TestProgressIsShownWhileAPipeIsRead(t *testing.T) {
	u := parallelUser(t)
	screen, terminal := openTerminal(t)
	var shown test.Transcript
	go func() { _, _ = io.Copy(&shown, screen) }() // until the terminal is closed
	cmd := u.command(`TERM=xterm exec puzzleq run - --name piped`)
	cmd.Stderr = terminal
	pipe := test.Must(cmd.StdinPipe())
	test.Check(t, cmd.Start())

	const files = 300
	archive := tar.NewWriter(pipe)
	for n := range files {
		test.Check(t, archive.WriteHeader(&tar.Header{Name: fmt.Sprint(n, ".in"), Size: int64(len(oneCycle))}))
		test.Must(io.WriteString(archive, oneCycle))
	}
	test.Check(t, archive.Flush())
	reading := regexp.MustCompile(`reading: [1-9]\d* files?`)
	test.Await(t, "a count of the files read", func() bool { return reading.MatchString(shown.String()) })
	u.sql(`select state, files from batches`).prints("state,files", "enqueueing,0")

	test.Check(t, errors.Join(archive.Close(), pipe.Close(), cmd.Wait()))
	u.sql(`select state, solved from batches`).prints("state,solved", fmt.Sprint("finished,", files))
}
