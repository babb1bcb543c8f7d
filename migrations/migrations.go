// Package migrations holds puzzleq's schema as goose migrations. Package
// store applies them on first use.
//
// A released migration never changes: a new one follows it.
package migrations

import "embed"

// FS holds the migrations, each named NNNNN_subject.sql.
//
//go:embed *.sql
var FS embed.FS
