// Package compat holds the tests of two promises: a program written against a
// release keeps working, and what a release stored opens in every later one.
//
// testdata/surface.txt records what the manual documents: the flags, the JSON fields,
// the view columns, the routes of serve with their statuses and parameters, and of the
// Go API all of solver and the calls in api_test.go, with the types that they reach.
// A route or parameter gets there only by a request in routes_test.go or
// upload_test.go. After adding to the surface, record the additions with
//
//	go test ./internal/compat -update
//
// which never drops or changes a line. testdata has a database for each release
// that changed the schema or the meaning of what is stored. Add one with
//
//	go test ./internal/compat -run TestWriteRelease -release NAME
//
// after adding its cases to cases_test.go. Never edit or remove an older one, nor
// a migration that it has had.
//
// Format 1 is migrations 1 to 4, task payload 1 and solver version 1: files in
// every state, their versions, answers, attempts and skips, and queued tasks.
//
// Format 2 is migrations 1 to 15, task payload 1 and solver version 2. It adds
// runs, phases, missing, removed and pruned versions, deviations, other problems,
// stricter comparisons, pauses and priorities, answers as words, folded blobs,
// uploads and logins.
package compat
