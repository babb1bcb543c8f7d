// Package faults holds only tests. They run real puzzleq processes against real
// servers, break something, and then check that every file has exactly one
// outcome, with the answers that the solver gives when nothing breaks.
//
// The shipped binary has no fault switch. A proxy stops a process at a chosen
// message, and a second binary, built with an overlay, misbehaves on marked files.
// docs/guarantees.md says what is promised.
package faults
