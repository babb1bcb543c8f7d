package schema

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"
)

// viewSchema selects the name of the schema that the views are in, or NULL before they exist. It asks the
// catalog which view is built on our table of skips, so the answer outlasts a dump and a renamed schema.
const viewSchema = `(
	SELECT n.nspname FROM pg_depend d
	JOIN pg_rewrite r ON r.oid = d.objid JOIN pg_class v ON v.oid = r.ev_class JOIN pg_namespace n ON n.oid = v.relnamespace
	WHERE d.classid = 'pg_rewrite'::regclass AND d.refclassid = 'pg_class'::regclass
	  AND d.refobjid = to_regclass('_puzzleq.skip') AND v.relname = 'skipped' ORDER BY v.oid LIMIT 1)`

// FindViews is a statement that puts the views first on the transaction's search path, unless they are on it.
const FindViews = `
	SELECT set_config('search_path', concat_ws(', ', quote_ident(ours), nullif(current_setting('search_path'), '')), true)
	FROM ` + viewSchema + ` s (ours) WHERE ours <> ALL (current_schemas(false))`

// ErrHides reports a view of ours that would take the place of the user's table in their queries.
var ErrHides = errors.New("puzzleq's views would hide")

// inViewSchema calls create with the views' schema as the only one on the search path. At first,
// that is the first on the login's path in which it may create, or else our own.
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

// hidden lists the relations on path that a namesake in the schema ours comes before, other than the known ones.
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
