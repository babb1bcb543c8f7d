package store

import (
	"context"

	"github.com/puzzleq/puzzleq/store/internal/console"
)

// Query runs one statement of the user's, read-only, and streams its result: one
// call to header, then one to row for each row, whose cells are valid only during
// the call. When ctx ends or a callback fails, the server stops too.
//
// It guards against accidents. Only a SELECT-only login guards against intent.
func (s *Store) Query(ctx context.Context, statement string, header func(columns []string) error, row func([]Cell) error) error {
	return s.QueryTo(ctx, statement, Receiver{Header: header, Row: row})
}

// A Receiver has the Header and Row of [Store.Query]. Its Warning, if set, hears each different warning of the server once.
type Receiver = console.Receiver

// QueryTo is [Store.Query] for a caller that also wants warnings, such as that of files_as_of about a pruned time.
func (s *Store) QueryTo(ctx context.Context, statement string, to Receiver) error {
	return console.Query(ctx, s.db(), statement, to)
}

// A QueryError is an objection to a statement: its SQLSTATE Code, Message, Detail
// and Hint, and its Position in characters from 1, or 0.
type QueryError = console.QueryError

// A Cell is one value in the result of [Store.Query]. Its Type says how to read its Text or Time.
type Cell = console.Cell

// A CellType says how to read a [Cell].
type CellType = console.CellType

// The types of a cell. Any Postgres type without one of its own is TextCell, as psql prints it.
const (
	NullCell   = console.NullCell
	TextCell   = console.TextCell
	NumberCell = console.NumberCell // with all its digits; it may be NaN or Infinity
	BoolCell   = console.BoolCell   // "true" or "false"
	TimeCell   = console.TimeCell   // an instant, in Time
	JSONCell   = console.JSONCell   // json, jsonb, or an array
)

// A ViewColumn is the Name, Type and Comment of one column, with its View and the ViewComment.
type ViewColumn = console.ViewColumn

// Views describes the views on the login's search path, in order of name and position.
func (s *Store) Views(ctx context.Context) ([]ViewColumn, error) { return console.Views(ctx, s.db()) }
