package faults

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/internal/workload"
)

// BenchmarkWatch times one new file among 100,000 in one folder until its line is printed, and then measures a minute at rest.
func BenchmarkWatch(b *testing.B) {
	const files, rest = 100_000, time.Minute
	c, dir, n := newPrivateCluster(b), b.TempDir(), 0
	for _, data := range workload.Files(files, 1) {
		test.Check(b, os.WriteFile(filepath.Join(dir, fmt.Sprint(n, ".in")), data, 0o644))
		n++
	}
	watch := c.start(nil, "run", "--watch", dir, "--sync")
	awaitLine := func() {
		test.Await(b, "a pass", func() bool { return strings.Count(watch.stdout.String(), "\n") > n-files })
	}
	awaitLine()
	var times []time.Duration
	for b.Loop() {
		began := time.Now()
		test.Check(b, os.WriteFile(filepath.Join(dir, fmt.Sprint(n, ".in")), marked("new", "").data, 0o644))
		n++
		awaitLine()
		times = append(times, time.Since(began))
	}
	reportSpread(b, times)

	proc := func(name string) string {
		return string(test.Must(os.ReadFile(fmt.Sprintf("/proc/%d/%s", watch.cmd.Process.Pid, name))))
	}
	hundredths := func() int {
		fields := strings.Fields(proc("stat"))
		return test.Must(strconv.Atoi(fields[13])) + test.Must(strconv.Atoi(fields[14]))
	}
	before := hundredths()
	time.Sleep(rest)
	b.ReportMetric(float64(hundredths()-before)/rest.Seconds(), "idle-%")
	peak := regexp.MustCompile(`VmHWM:\s*(\d+)`).FindStringSubmatch(proc("status"))[1]
	b.ReportMetric(float64(test.Must(strconv.Atoi(peak))>>10), "peak-MiB")
}
