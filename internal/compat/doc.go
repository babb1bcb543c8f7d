// Package compat holds the tests of two promises: a program written against a
// release keeps working, and what a release stored opens in every later one.
//
// testdata/surface.txt records the exported Go API, the flags, the JSON fields
// and the view columns. After adding to those, record the additions with
//
//	go test ./internal/compat -update
//
// which never drops or changes a line. A type may move to another package if an
// alias keeps its name. testdata has a database for each release
// that changed the schema or the meaning of what is stored. Add one with
//
//	go test ./internal/compat -run TestWriteRelease -release NAME
//
// and never edit or remove an older one.
package compat
