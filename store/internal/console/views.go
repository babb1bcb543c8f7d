package console

import (
	"context"

	"github.com/puzzleq/puzzleq/internal/postgres"
)

// A ViewColumn describes one column of a view that queries can use.
type ViewColumn struct {
	View, ViewComment   string
	Name, Type, Comment string
}

// Views describes the views on the login's search path, in order of name and position.
func Views(ctx context.Context, db *postgres.DB) ([]ViewColumn, error) {
	return postgres.List[ViewColumn](ctx, db, "list the views", `
		SELECT v.relname::text, coalesce(obj_description(v.oid, 'pg_class'), ''),
		       a.attname::text, format_type(a.atttypid, a.atttypmod), coalesce(col_description(v.oid, a.attnum), '')
		FROM pg_class v JOIN pg_attribute a ON a.attrelid = v.oid
		WHERE v.relkind = 'v' AND pg_table_is_visible(v.oid)
		  AND v.relnamespace NOT IN ('pg_catalog'::regnamespace, '_puzzleq'::regnamespace)
		ORDER BY v.relname, a.attnum`)
}
