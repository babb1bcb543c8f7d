// Package faults holds only tests. They run real puzzleq processes against real
// servers, break something, and then check that every file has exactly one
// outcome, with the answers that the solver gives when nothing breaks.
//
// The shipped binary has no switch for injecting faults. Instead, a proxy stops a process at a chosen network
// message, and the tests build their own binary (with go build -overlay) that misbehaves on specially marked files.
// That binary also has shorter timeouts, except in the soak test, the tests across hosts and the benchmarks.
// docs/guarantees.md says what is promised.
package faults
