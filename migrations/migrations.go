// Package migrations holds puzzleq's schema as SQL files in the format of goose. Those
// that a database lacks are applied when it is opened, all in one transaction.
//
// A released migration never changes: a new one follows it.
package migrations

import "embed"

// FS holds the migrations, each named NNNNN_subject.sql and numbered from 1 without gaps,
// and views.sql, which has the views as they are today and is applied after them.
//
//go:embed *.sql
var FS embed.FS
