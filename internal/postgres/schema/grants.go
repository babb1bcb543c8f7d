package schema

import (
	"context"
	"strings"

	"github.com/jackc/pgx/v5"
)

// grantable selects what a migration can make and a grant can open. Its kind is as in pg_default_acl.
const grantable = `(
	SELECT oid, CASE relkind WHEN 'S' THEN 'S' ELSE 'r' END, CASE relkind WHEN 'S' THEN 'SEQUENCE ' ELSE 'TABLE ' END || oid::regclass,
	       relowner, relacl, xmin FROM pg_class
	UNION ALL SELECT oid, 'f', 'ROUTINE ' || oid::regprocedure, proowner, proacl, xmin FROM pg_proc
	UNION ALL SELECT oid, 'n', 'SCHEMA ' || oid::regnamespace, nspowner, nspacl, xmin FROM pg_namespace) o (oid, kind, name, owner, acl, xmin)`

// withoutDefaultGrants calls create, and takes back what default privileges have granted on its new objects. Hosted
// services set those up to open all of the schema public to anonymous visitors. Two sorts of grants stay:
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
	// By xmin, it leaves alone what other sessions have made meanwhile.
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
