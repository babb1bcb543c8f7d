package main

import (
	"bytes"
	"context"
	"fmt"
	"os/exec"
	"runtime"
	"slices"
	"syscall"
	"time"
)

// A sample is what one trial used.
type sample struct{ seconds, peakMiB float64 }

// A trial prepares itself, times one run, and checks that the run did its whole job.
type trial func(context.Context) (sample, error)

// measure runs the rows in order, round after round, and returns their medians by name.
func (g group) measure(ctx context.Context) (map[string]sample, error) {
	if g.prepare != nil {
		if _, err := g.prepare(ctx); err != nil {
			return nil, err
		}
	}
	seconds, peaks, medians := map[string][]float64{}, map[string][]float64{}, map[string]sample{}
	for range g.rounds {
		for _, r := range g.rows {
			s, err := r.trial(ctx)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", r.name, err)
			}
			seconds[r.name] = append(seconds[r.name], s.seconds)
			peaks[r.name] = append(peaks[r.name], s.peakMiB)
			medians[r.name] = sample{median(seconds[r.name]), median(peaks[r.name])}
		}
	}
	return medians, nil
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// execute runs a command. One that fails still has its time.
func execute(cmd *exec.Cmd) (sample, error) {
	var complaints bytes.Buffer
	cmd.Stderr = &complaints
	started := time.Now()
	if err := cmd.Run(); err != nil {
		return sample{seconds: time.Since(started).Seconds()}, fmt.Errorf("%v: %w: %s", cmd.Args, err, complaints.Bytes())
	}
	peak := float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1024
	if runtime.GOOS == "darwin" {
		peak /= 1024
	}
	return sample{time.Since(started).Seconds(), peak}, nil
}
