package faults

import (
	"flag"
	"os"
	"testing"
	"time"

	"github.com/puzzleq/puzzleq/internal/queue"
	"github.com/puzzleq/puzzleq/internal/testenv"
)

// patience bounds every wait. It is far beyond any term of the protocol, so a slow machine fails nothing.
const patience = 3 * time.Minute

func TestMain(m *testing.M) {
	// The tests mostly wait for claims to lapse, so more can overlap than there
	// are cores. A -parallel on the command line is parsed later, and wins.
	if err := flag.Set("test.parallel", "14"); err != nil {
		panic(err)
	}
	queue.SilenceDriver()
	os.Exit(testenv.Main(m))
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func await(t testing.TB, what string, happened func() bool) {
	t.Helper()
	for began := time.Now(); !happened(); time.Sleep(min(5*time.Millisecond+time.Since(began)/10, 200*time.Millisecond)) {
		if time.Since(began) > patience {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}
