// Package migrations holds puzzleq's schema as goose migrations. They are
// applied when a database is opened.
//
// A released migration never changes: a new one follows it.
package migrations

import "embed"

// FS holds the migrations, each named NNNNN_subject.sql.
//
//go:embed *.sql
var FS embed.FS
