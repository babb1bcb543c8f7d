package watch

import (
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/puzzleq/puzzleq/internal/test"
)

// A file cannot be opened while another process holds a write lease, and its stamp does not change when the lease
// ends.
func TestReadThatFailedIsTriedAgain(t *testing.T) {
	f := newFixture(t, nil)
	f.add("1.in", whole)
	holder := test.Must(unix.Open(f.path("1.in"), unix.O_RDWR|unix.O_CLOEXEC, 0))
	if _, err := unix.FcntlInt(uintptr(holder), unix.F_SETLEASE, unix.F_WRLCK); err != nil {
		t.Skip("the file system has no leases: ", err)
	}
	f.expect(maxOpenWait - time.Second)
	f.expect(time.Minute, "1.in!")
	test.Check(t, unix.Close(holder))
	f.expect(2*time.Minute, "1.in")
}
