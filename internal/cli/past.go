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

const timeHelp = `A TIME is a date (its start), a time as puzzleq or psql prints it, RFC 3339, or an
age such as 7d. One without an offset is in the local zone.`

var errNoTime = errors.New("give a time such as 2026-03-01, '2026-03-01 14:30:00+01' or 2026-03-01T13:30:00Z, or an age such as 7d")

// parseTime reads what timeHelp describes. Fractions of a second need no layout of their own.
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

func timeFlag(cmd *cobra.Command, value *time.Time, name, usage string) {
	cmd.Flags().Var(&parsedFlag{"time", "", func(text string) (err error) {
		*value, err = parseTime(text, time.Now())
		return err
	}}, name, usage)
}

// A runChoice is a run as a flag names it.
type runChoice struct {
	given bool
	id    int // 0 for the last
}

func parseRunID(text string) (c runChoice, ok bool) {
	id, err := strconv.ParseInt(text, 10, 32)
	return runChoice{true, int(id)}, err == nil && id > 0
}

func (c *runChoice) addFlag(cmd *cobra.Command, name, usage string) {
	cmd.Flags().Var(&parsedFlag{"id", "", func(text string) error {
		var isID bool
		if *c, isID = parseRunID(text); !isID && text != "last" {
			return errors.New("give the id of a run, or last")
		}
		return nil
	}}, name, usage)
}

func (c runChoice) find(ctx context.Context, db *store.Store, batch string) (store.Run, error) {
	run, err := db.Run(ctx, batch, c.id)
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
		if run, isID := parseRunID(text); isID {
			*m = moment{run: run}
			return nil
		}
		t, err := parseTime(text, time.Now())
		if *m = (moment{time: t}); err != nil {
			return fmt.Errorf("%w, or the id of a run", err)
		}
		return nil
	}}, name, usage)
}

func (m moment) find(ctx context.Context, db *store.Store, batch string) (time.Time, error) {
	if !m.run.given {
		return m.time, nil
	}
	run, err := m.run.find(ctx, db, batch)
	return run.AsOf, err
}

func noteFlag(cmd *cobra.Command, caller *store.Caller) {
	cmd.Flags().Var(&parsedFlag{"string", "", func(text string) error {
		caller.Note = text
		return caller.Validate()
	}}, "note", "record `TEXT`, such as a commit id, with this run")
}
