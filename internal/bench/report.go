package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"slices"
	"text/tabwriter"
)

// report measures the chosen groups and prints their rows. It fails if a row misses a limit.
func (b *bench) report(ctx context.Context, only *regexp.Regexp) (missed error) {
	groups := slices.DeleteFunc(b.groups(), func(g group) bool { return !only.MatchString(g.name) })
	if len(groups) == 0 {
		return errors.New("-only matches no group; see -help")
	}
	fmt.Printf("%s/%s, %d cores, %s, %d files, %d rounds\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version(), b.files, b.rounds)
	for _, g := range groups {
		medians, err := g.measure(ctx)
		if err != nil {
			return errors.Join(missed, fmt.Errorf("%s: %w", g.name, err))
		}
		out := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
		fmt.Fprintf(out, "\n%s\tseconds\tpeak MiB\tagainst\trate\ttime\tlimits\n", g.name)
		for _, r := range g.rows {
			line, met := r.judge(medians[r.name], medians[r.against])
			fmt.Fprintln(out, line)
			if !met {
				missed = errors.Join(missed, fmt.Errorf("%s: %s misses a limit", g.name, r.name))
			}
		}
		out.Flush()
	}
	return missed
}

// judge returns the row's cells, and whether it is within its limits.
func (r row) judge(own, other sample) (line string, met bool) {
	timeRatio := own.seconds / other.seconds
	peak, comparison, limits := "", "\t\t", ""
	if own.peakMiB > 0 {
		peak = fmt.Sprintf("%.0f", own.peakMiB)
	}
	if r.against != "" {
		comparison = fmt.Sprintf("%s\t%.2fx\t%.2fx", r.against, 1/timeRatio, timeRatio)
	}
	met = true
	check := func(format string, limit float64, within bool) {
		if limit > 0 {
			limits, met = limits+fmt.Sprintf(format, limit), met && within
		}
	}
	check("rate >= %gx  ", r.minRate, 1/timeRatio >= r.minRate)
	check("time >= %gx  ", r.minTime, timeRatio >= r.minTime)
	check("time <= %gx  ", r.maxTime, timeRatio <= r.maxTime)
	check("peak <= %g MiB  ", r.maxMiB, own.peakMiB <= r.maxMiB)
	check("at most %g s  ", r.maxSeconds, own.seconds <= r.maxSeconds)
	if !met {
		limits += "MISSED"
	}
	return fmt.Sprintf("  %s\t%.3f\t%s\t%s\t%s", r.name, own.seconds, peak, comparison, limits), met
}
