package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/internal/postgres/schema"
)

// A ViewColumn describes one column of a view that queries can use.
type ViewColumn struct {
	View, ViewComment   string
	Name, Type, Comment string
}

// Views lists the columns of the views that a statement in [Store.Query] can name without a schema,
// sorted by view and position.
func (s *Store) Views(ctx context.Context) (columns []ViewColumn, err error) {
	err = s.db().Read(ctx, "list the views", func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, schema.FindViews); err != nil {
			return err
		}
		// The internal views in _puzzleq have no comment, which is how this query leaves them out.
		columns, err = postgres.Collect(ctx, tx, pgx.RowToStructByPos[ViewColumn], `
			SELECT v.relname::text, coalesce(obj_description(v.oid, 'pg_class'), ''),
			       a.attname::text, format_type(a.atttypid, a.atttypmod), coalesce(col_description(v.oid, a.attnum), '')
			FROM pg_class v JOIN pg_attribute a ON a.attrelid = v.oid
			WHERE v.relkind = 'v' AND pg_table_is_visible(v.oid) AND v.relnamespace <> 'pg_catalog'::regnamespace
			  AND (v.relnamespace <> '_puzzleq'::regnamespace OR obj_description(v.oid, 'pg_class') IS NOT NULL)
			ORDER BY v.relname, a.attnum`)
		return err
	})
	return columns, err
}
