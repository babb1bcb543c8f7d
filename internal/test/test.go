// Package test has the helpers that the tests of every package share.
package test

import (
	"testing"
	"time"
)

// Patience bounds every wait. It is long, so that a busy machine does not fail a sound test.
const Patience = 3 * time.Minute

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
	MustDo(err)
	return v
}

// MustDo is [Must] for a call that returns only an error.
func MustDo(err error) {
	if err != nil {
		panic(err)
	}
}

// Await polls until done returns true, and ends the test if that takes too long.
func Await(t testing.TB, what string, done func() bool) {
	t.Helper()
	// The pauses grow, so that a long wait does not load what it waits for.
	for began := time.Now(); !done(); time.Sleep(min(5*time.Millisecond+time.Since(began)/10, 200*time.Millisecond)) {
		if time.Since(began) > Patience {
			t.Fatalf("waited %v for %s", Patience, what)
		}
	}
}
