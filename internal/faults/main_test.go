package faults

import (
	"flag"
	"os"
	"testing"
	"time"

	"github.com/puzzleq/puzzleq/internal/queue"
	"github.com/puzzleq/puzzleq/internal/testenv"
)

var hostsWanted = flag.Bool("hosts", false, "run the tests across network namespaces")

func TestMain(m *testing.M) {
	// The tests mostly wait for claims to lapse, so more can overlap than there
	// are cores. A -parallel on the command line is parsed later, and wins.
	if err := flag.Set("test.parallel", "14"); err != nil {
		panic(err)
	}
	queue.SilenceDriver()
	os.Exit(testenv.MainAfter(m, func() error {
		// What the manual quotes is measured with the timeouts of a release.
		if flag.Parse(); *soakTime > 0 || *hostsWanted || flag.Lookup("test.bench").Value.String() != "" {
			second = time.Second
		}
		return build()
	}))
}
