// Package test has the helpers that the tests of every package share.
package test

import (
	"testing"
	"time"
)

const (
	pollInterval = 5 * time.Millisecond
	// patience is long, so that a busy machine does not fail a sound test.
	patience = time.Minute
)

// Check ends the test if err is not nil.
func Check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Must returns v, and panics if err is not nil. It takes no [testing.TB], so
// that it can wrap a call: Must(os.ReadFile(name)).
func Must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// Await polls until done returns true, and ends the test if that takes too long.
func Await(t testing.TB, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(pollInterval) {
		if time.Now().After(deadline) {
			t.Fatalf("waited %v for %s", patience, what)
		}
	}
}
