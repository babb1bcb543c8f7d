// Package compat tests two promises: a program written against a release keeps
// working, and every later release can open what a release has stored.
//
// # What programs rely on
//
// testdata/surface.txt records what the manual documents: the flags, the JSON
// fields, the view columns, the routes of serve with their statuses and parameters,
// and the Go API. Of the Go API it has all of the packages puzzleq and solver, and
// the calls listed in api_test.go with the types that they use. A route or parameter
// is recorded only if routes_test.go or upload_test.go makes a request with it.
// After adding any of these, record the additions with
//
//	go test ./internal/compat -update
//
// That never drops or changes a line.
//
// # What releases have stored
//
// testdata has a database for each release that changed the schema or the meaning
// of what is stored. To add one, add its cases to cases_test.go and its new view
// columns to the queries in write_test.go, and run
//
//	go test ./internal/compat -run TestWriteRelease -release NAME
//
// Never edit or remove the files of a published release, or one of its numbered
// migrations. views.sql may change, but only together with a new migration.
// frozen_test.go checks the migrations and views.sql against the recorded sums.
//
// Format 1 is migrations 1 to 4, task payload 1 and solver version 1. It has files
// in every state, their versions, results and attempts, skipped files, and queued tasks.
//
// Format 2 is migrations 1 to 15, task payload 1 and solver version 2. It adds
// runs, phases, missing, removed and pruned versions, deviations, inputs of other
// puzzles, stricter comparisons, pauses and priorities, results packed into words,
// folded blobs, uploads and logins.
//
// Format 3 is migrations 1 to 19, views.sql, task payload 1 and solver version 3. It adds:
//
//   - the --answers, --kind and --root that a batch remembers, and its bases, which
//     are the folders and archives that its paths are relative to;
//   - advice on unused answers, and new reasons for skipping a file;
//   - the differences of a mismatch;
//   - the former path of a moved file, and packs of moved files, which name no run;
//   - the counts that each run left, and the time at which it had made its changes;
//   - the queue in Redis that belongs to the worker inside run;
//   - files that solver version 3 refuses, or judges differently.
package compat
