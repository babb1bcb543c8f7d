// Package migrations holds the SQL that creates and upgrades puzzleq's tables and views in Postgres.
//
// When puzzleq opens a database, it applies the migrations that the database lacks and then views.sql, all in one
// transaction. The migrations are in the format of the tool goose.
//
// Never edit a released migration; add a new one. An edit to views.sql also needs a new migration, even an empty one,
// because a database that has all the migrations does not get views.sql again.
package migrations

import "embed"

// FS holds the migrations and views.sql, which defines the current views and functions. The migrations are named
// NNNNN_subject.sql, and are numbered from 1 without gaps.
//
//go:embed *.sql
var FS embed.FS
