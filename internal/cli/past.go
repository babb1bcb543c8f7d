package cli

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/puzzleq/puzzleq/store"
)

const momentHelp = `A TIME is a date (its start), a time as puzzleq or psql prints it, RFC 3339, or an
age such as 7d. One without an offset is in the local zone. It may also be a run:
its id, last, previous, or note:TEXT for the latest with that --note. That stands
for the batch as the run left it.`

var errNoTime = errors.New("give a time such as 2026-03-01, '2026-03-01 14:30:00+01' or 2026-03-01T13:30:00Z, or an age such as 7d")

// runForms lists what parseRun takes.
const runForms = "the id of a run, last, previous or note:TEXT"

// parseTime reads a time as momentHelp describes it. Fractions of a second need no layout of their own.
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

// find looks in every batch for "".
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

func (m *moment) addFlag(cmd *cobra.Command, name, usage string) {
	cmd.Flags().Var(&parsedFlag{"time", "", func(text string) error {
		if run, isRun := parseRun(text); isRun {
			*m = moment{run: run}
			return nil
		}
		t, err := parseTime(text, time.Now())
		if *m = (moment{time: t}); err != nil {
			return fmt.Errorf("%w, or %s", err, runForms)
		}
		return nil
	}}, name, usage)
}

// find returns the moment's time, and the batch that it is about: the given one, or for "" that of its run, if it is one.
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
