package schema

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"
)

// viewSchema is a subquery for the name of the schema that holds the views, or NULL before they exist. It looks in the
// catalog for the view built on _puzzleq.skip, so it still works after a restore or a renamed schema.
const viewSchema = `(
	SELECT n.nspname FROM pg_depend d
	JOIN pg_rewrite r ON r.oid = d.objid JOIN pg_class v ON v.oid = r.ev_class JOIN pg_namespace n ON n.oid = v.relnamespace
	WHERE d.classid = 'pg_rewrite'::regclass AND d.refclassid = 'pg_class'::regclass
	  AND d.refobjid = to_regclass('_puzzleq.skip') AND v.relname = 'skipped' ORDER BY v.oid LIMIT 1)`

// FindViews is a statement that puts the views' schema first on the transaction's search path, unless it is already on
// it.
const FindViews = `
	SELECT set_config('search_path', concat_ws(', ', quote_ident(ours), nullif(current_setting('search_path'), '')), true)
	FROM ` + viewSchema + ` s (ours) WHERE ours <> ALL (current_schemas(false))`

// ErrHides reports that one of puzzleq's views would hide a user's table of the same name from their queries.
var ErrHides = errors.New("puzzleq's views would hide")

// inViewSchema calls create with only the views' schema on the search path. For a new installation, it chooses the
// first schema on the login's search path in which the login may create objects, or else _puzzleq.
func inViewSchema(ctx context.Context, tx pgx.Tx, create func() error) error {
	var path, before []string
	var ours string
	err := tx.QueryRow(ctx, `
		SELECT current_schemas(false)::text[], coalesce(`+viewSchema+`, (
		    SELECT name FROM unnest(current_schemas(false)) WITH ORDINALITY path (name, n)
		    WHERE has_schema_privilege(name, 'create') ORDER BY n LIMIT 1), '_puzzleq')::text`).Scan(&path, &ours)
	if err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, `SET LOCAL search_path = `+pgx.Identifier{ours}.Sanitize()); err != nil {
		return err
	}
	if before, err = hidden(ctx, tx, ours, path, []string{}); err != nil {
		return err
	}
	if err := create(); err != nil {
		return err
	}
	added, err := hidden(ctx, tx, ours, path, before)
	if len(added) > 0 {
		return fmt.Errorf("%w %s, since they go to the schema %q, which comes earlier on the search path", ErrHides, strings.Join(added, ", "), ours)
	}
	return err
}

// hidden lists the relations that a view of the same name in the schema ours hides, by coming earlier on path. It
// leaves out those in known.
func hidden(ctx context.Context, tx pgx.Tx, ours string, path, known []string) (names []string, err error) {
	err = tx.QueryRow(ctx, `
		SELECT ARRAY(
		    SELECT format('%I.%I', n.nspname, theirs.relname) FROM pg_class v
		    JOIN pg_class theirs ON theirs.relname = v.relname JOIN pg_namespace n ON n.oid = theirs.relnamespace
		    WHERE v.relnamespace = quote_ident($1)::regnamespace AND v.relkind = 'v'
		      AND array_position($2::text[], n.nspname::text) > array_position($2::text[], $1)
		    EXCEPT SELECT unnest($3::text[]) ORDER BY 1)`, ours, path, known).Scan(&names)
	return names, err
}
