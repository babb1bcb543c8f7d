package store

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/puzzleq/puzzleq/internal/postgres"
)

// A Priority orders batches: a worker takes all work of a higher priority first.
type Priority string

// The priorities.
const (
	High   Priority = "high"
	Normal Priority = "normal"
	Low    Priority = "low"
)

// Priorities returns every priority, the highest first.
func Priorities() []Priority { return []Priority{High, Normal, Low} }

// Defaults of a [Policy].
const (
	DefaultTimeout     = 10 * time.Minute
	DefaultMaxAttempts = 3
)

// A Policy says how workers treat the files that a run queues. Zero fields take their defaults.
type Policy struct {
	Priority    Priority      // becomes the batch's, also for files already queued; empty leaves it as it is
	Timeout     time.Duration // for one attempt at one file
	MaxAttempts int           // how many attempts a file gets before it counts as failed
}

// Validate reports a value that no policy can have.
func (p Policy) Validate() error {
	if p.Timeout < 0 || p.MaxAttempts < 0 {
		return errors.New("the timeout and the attempt limit must be positive")
	}
	if p.Priority != "" && !slices.Contains(Priorities(), p.Priority) {
		return fmt.Errorf("priority %q is not high, normal or low", p.Priority)
	}
	return nil
}

// maxNote has room for a commit message.
const maxNote = 10_000

// A Caller says who starts a run, and why.
type Caller struct {
	// Note is free text, such as a commit id.
	Note string
	// Via names the program that starts the run on someone's behalf, such as "page". It is appended to
	// [Run.StartedBy].
	Via string
}

// Validate reports text that cannot be recorded.
func (c Caller) Validate() error {
	if text := c.Note + c.Via; len(text) > maxNote || postgres.RefusesText(text) {
		return fmt.Errorf("a note is at most %d bytes of UTF-8 text", maxNote)
	}
	return nil
}
