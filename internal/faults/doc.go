// Package faults holds only tests. They run real puzzleq processes against real
// servers, break something, and then check that every file has exactly one
// outcome, with the answers that the solver gives when nothing breaks.
//
// The shipped binary has no fault switch. A proxy stops a process at a chosen
// message, and the tests' own build, with an overlay, can misbehave on marked files.
// That build also has shorter timeouts, except in the soak, across hosts and in benchmarks.
// docs/guarantees.md says what is promised.
package faults
