package schema

import (
	"context"
	"strings"

	"github.com/jackc/pgx/v5"
)

// grantable is a subquery of the objects that a migration can create and that can have grants: relations, functions and
// schemas. Its column kind uses the letters of pg_default_acl.
const grantable = `(
	SELECT oid, CASE relkind WHEN 'S' THEN 'S' ELSE 'r' END, CASE relkind WHEN 'S' THEN 'SEQUENCE ' ELSE 'TABLE ' END || oid::regclass,
	       relowner, relacl, xmin FROM pg_class
	UNION ALL SELECT oid, 'f', 'ROUTINE ' || oid::regprocedure, proowner, proacl, xmin FROM pg_proc
	UNION ALL SELECT oid, 'n', 'SCHEMA ' || oid::regnamespace, nspowner, nspacl, xmin FROM pg_namespace) o (oid, kind, name, owner, acl, xmin)`

// withoutDefaultGrants calls create, and revokes what default privileges have granted on the new objects. Hosted
// services use default privileges to open the whole schema public to anonymous visitors. Two kinds of grant stay:
//
//   - Those that the default privileges of _puzzleq would give too, since whoever set these meant puzzleq.
//   - Everyone's right to call a function. Ours read the tables with their caller's rights.
func withoutDefaultGrants(ctx context.Context, tx pgx.Tx, create func() error) error {
	var before []uint32
	if err := tx.QueryRow(ctx, `SELECT ARRAY(SELECT oid FROM `+grantable+`)`).Scan(&before); err != nil {
		return err
	}
	if err := create(); err != nil {
		return err
	}
	var revokes []string
	// The test of xmin leaves out the objects that other sessions have created meanwhile.
	err := tx.QueryRow(ctx, `
		SELECT ARRAY(
		    SELECT format('REVOKE %s ON %s FROM %s', given.privilege_type, name, coalesce(nullif(given.grantee, 0)::regrole::text, 'PUBLIC'))
		    FROM `+grantable+`, aclexplode(acl) given
		    WHERE o.xmin = pg_current_xact_id()::xid AND oid <> ALL ($1) AND given.grantee <> owner AND NOT (kind = 'f' AND given.grantee = 0)
		      AND NOT EXISTS (
		          SELECT FROM pg_default_acl, aclexplode(defaclacl) meant
		          WHERE (defaclnamespace, defaclrole, defaclobjtype::text, meant.grantee, meant.privilege_type)
		              = ('_puzzleq'::regnamespace::oid, owner, kind, given.grantee, given.privilege_type)))`, before).Scan(&revokes)
	if err == nil && len(revokes) > 0 {
		_, err = tx.Exec(ctx, strings.Join(revokes, "; "))
	}
	return err
}
