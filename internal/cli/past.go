package cli

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/puzzleq/puzzleq/internal/table"
	"github.com/puzzleq/puzzleq/store"
)

const momentHelp = `A TIME is a date (meaning its start), a time such as '2026-03-01 14:30:00', or an
age such as 7d. Without an offset it is in your time zone. A TIME may also name a
run, and then means the batch as that run left it: give the run's id, last,
previous, or note:TEXT for the latest run with that --note.`

var errNoTime = errors.New("give a time such as 2026-03-01, '2026-03-01 14:30:00+01' or 2026-03-01T13:30:00Z, or an age such as 7d")

// runForms lists what parseRun takes.
const runForms = "the id of a run, last, previous or note:TEXT"

// parseTime reads a time as momentHelp describes it, or as psql or RFC 3339 writes it. Fractions of a second need no layout of their own.
func parseTime(text string, now time.Time) (time.Time, error) {
	text = strings.TrimSpace(text)
	if age, err := parseDuration(text); err == nil && age > 0 {
		return now.Add(-age), nil
	}
	layouts := []string{time.DateOnly}
	for _, clock := range []string{" 15:04:05", "T15:04:05", " 15:04", "T15:04"} {
		for _, zone := range []string{"", "Z07", "Z07:00", "Z0700", " Z07", " Z07:00", " Z0700"} {
			layouts = append(layouts, time.DateOnly+clock+zone)
		}
	}
	text = strings.Replace(strings.ToUpper(text), " UTC", "Z", 1)
	for _, layout := range layouts {
		if t, err := time.ParseInLocation(layout, text, now.Location()); err == nil && !t.IsZero() {
			return t, nil
		}
	}
	return time.Time{}, errNoTime
}

// A runChoice is a run as a flag names it, or "" for none.
type runChoice string

func parseRun(text string) (c runChoice, ok bool) {
	id, err := strconv.ParseInt(text, 10, 32)
	note, isNote := strings.CutPrefix(text, "note:")
	return runChoice(text), err == nil && id > 0 || text == "last" || text == "previous" || isNote && note != ""
}

func (c *runChoice) addFlag(cmd *cobra.Command, name, usage string) {
	cmd.Flags().Var(&parsedFlag{"id", "", func(text string) error {
		var ok bool
		if *c, ok = parseRun(text); !ok {
			return errors.New("give " + runForms)
		}
		return nil
	}}, name, usage)
}

// find looks the run up in a batch, or in all batches if that is "".
func (c runChoice) find(ctx context.Context, db *store.Store, batch string) (run store.Run, err error) {
	id, _ := strconv.Atoi(string(c)) // 0 stands for the last
	if note, isNote := strings.CutPrefix(string(c), "note:"); isNote {
		run, err = db.RunWithNote(ctx, batch, note)
	} else if run, err = db.Run(ctx, batch, id); err == nil && c == "previous" {
		run, err = db.RunBefore(ctx, run)
	}
	if errors.Is(err, store.ErrNotFound) && batch != "" {
		err = hintedError{err, "List its latest runs with: puzzleq status " + quote(batch)}
	}
	return run, err
}

// A moment is a time, or the end of a run. The zero value is neither.
type moment struct {
	time time.Time
	run  runChoice
}

// addFlag adds a flag for the start of a period.
func (m *moment) addFlag(cmd *cobra.Command, name, usage string) { m.add(cmd, name, usage, 0) }

// addEndFlag adds a flag for the end of a period. Tables cut times to the second, so a time that is
// pasted from one stands for the end of its second. Otherwise it would lie before the change that it was shown for.
func (m *moment) addEndFlag(cmd *cobra.Command, name, usage string) {
	m.add(cmd, name, usage, time.Second-time.Microsecond)
}

func (m *moment) add(cmd *cobra.Command, name, usage string, afterPasted time.Duration) {
	cmd.Flags().Var(&parsedFlag{"time", "", func(text string) error {
		if run, isRun := parseRun(text); isRun {
			*m = moment{run: run}
			return nil
		}
		t, err := parseTime(text, time.Now())
		if t.Format(table.TimeLayout) == strings.TrimSpace(text) {
			t = t.Add(afterPasted)
		}
		if *m = (moment{time: t}); err != nil {
			return fmt.Errorf("%w, or %s", err, runForms)
		}
		return nil
	}}, name, usage)
}

// find returns the moment's time and its batch. If batch is "" and the moment names a run, that is the run's batch.
func (m moment) find(ctx context.Context, db *store.Store, batch string) (time.Time, string, error) {
	if m.run == "" {
		return m.time, batch, nil
	}
	run, err := m.run.find(ctx, db, batch)
	return run.AsOf, run.Batch, err
}

func noteFlag(cmd *cobra.Command, caller *store.Caller) {
	cmd.Flags().Var(&parsedFlag{"string", "", func(text string) error {
		caller.Note = text
		return caller.Validate()
	}}, "note", "record `TEXT`, such as a commit id, with this run")
}
