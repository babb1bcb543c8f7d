package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"
	"time"
)

// A sample is what one process used.
type sample struct {
	wall, cpu time.Duration
	peakMiB   float64
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

// ratio divides the times on the clock.
func ratio(a, b sample) float64 { return float64(a.wall) / float64(b.wall) }

// A rival is something to measure, which prepares itself and then runs once.
type rival func() (sample, error)

// inTurns runs the rivals one after the other, round after round, and returns their medians.
func inTurns(rounds int, rivals ...rival) ([]sample, error) {
	samples := make([][]sample, len(rivals))
	for range rounds {
		for i, run := range rivals {
			s, err := run()
			if err != nil {
				return nil, err
			}
			samples[i] = append(samples[i], s)
		}
	}
	medians := make([]sample, len(rivals))
	for i, all := range samples {
		medians[i] = sample{
			wall:    median(all, func(s sample) time.Duration { return s.wall }),
			cpu:     median(all, func(s sample) time.Duration { return s.cpu }),
			peakMiB: median(all, func(s sample) float64 { return s.peakMiB }),
		}
	}
	return medians, nil
}

func median[T cmp.Ordered](samples []sample, of func(sample) T) T {
	values := make([]T, len(samples))
	for i, s := range samples {
		values[i] = of(s)
	}
	slices.Sort(values)
	return values[len(values)/2]
}

// measure runs a command, which must exit with the given status.
func measure(cmd *exec.Cmd, status int) (sample, error) {
	var complaints bytes.Buffer
	cmd.Stderr = &complaints
	started := time.Now()
	err := cmd.Run()
	wall := time.Since(started)
	if cmd.ProcessState == nil || cmd.ProcessState.ExitCode() != status {
		return sample{}, errors.Join(fmt.Errorf("%v did not exit with %d: %s", cmd.Args, status, complaints.Bytes()), err)
	}
	peak := float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1024
	if runtime.GOOS == "darwin" {
		peak /= 1024
	}
	return sample{wall, cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(), peak}, nil
}

// self prepares a command for runChild. A child's peak memory starts at its
// parent's, so whatever needs much memory runs in a child too.
func self(ctx context.Context, args ...string) *exec.Cmd {
	program, err := os.Executable()
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Err = cmp.Or(err, cmd.Err)
	return cmd
}

// generate writes a workload to a file, unless it is there already, and returns the path.
func (b *bench) generate(ctx context.Context, name string, args ...string) (string, error) {
	path := filepath.Join(b.dir, name)
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, os.ErrExist) {
		return path, nil
	} else if err != nil {
		return "", err
	}
	cmd := self(ctx, args...)
	cmd.Stdout = file
	_, err = measure(cmd, 0)
	// Unwritten pages would otherwise compete with the commits that are measured.
	return path, errors.Join(err, file.Sync(), file.Close())
}
