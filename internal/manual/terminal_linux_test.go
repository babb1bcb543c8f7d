package manual

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/puzzleq/puzzleq/internal/test"
)

// typed returns a terminal on which text has been typed.
func typed(t *testing.T, text string) *os.File {
	keyboard, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	test.Check(t, err)
	t.Cleanup(func() { _ = keyboard.Close() })
	test.Check(t, unix.IoctlSetPointerInt(int(keyboard.Fd()), unix.TIOCSPTLCK, 0))
	number, err := unix.IoctlGetInt(int(keyboard.Fd()), unix.TIOCGPTN)
	test.Check(t, err)
	terminal, err := os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	test.Check(t, err)
	t.Cleanup(func() { _ = terminal.Close() })
	_, err = keyboard.WriteString(text)
	test.Check(t, err)
	return terminal
}

func TestPruneAsksOnATerminal(t *testing.T) {
	u := parallelUser(t)
	u.write(map[string]string{"a.in": oneCycle})
	u.run(0, `puzzleq enqueue a.in --name a`)
	const endOfInput = "\x04"
	for _, c := range []struct{ reply, left string }{{"\n", "1"}, {"no\n", "1"}, {endOfInput, "1"}, {"Y\n", "0"}} {
		cmd := u.command(`puzzleq prune --batch a`)
		cmd.Stdin = typed(t, c.reply)
		if said, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(said), "Delete 1 batch for good? [y/N]") {
			t.Errorf("reply %q: %v\n%s", c.reply, err, said)
		}
		u.sql(`select count(*) from batches`).prints("count", c.left)
	}
}
