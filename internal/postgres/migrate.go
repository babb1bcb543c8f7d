package postgres

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/postgres/schema"
)

// migrate brings the schema up to date, and reads the installation's id. For an up-to-date database it only reads.
func (db *DB) migrate(ctx context.Context) error {
	var applied int
	var current bool
	check := func(tx pgx.Tx) (err error) {
		if applied, current, err = schema.Version(ctx, tx); current {
			err = tx.QueryRow(ctx, `SELECT id::text FROM _puzzleq.installation`).Scan(&db.installation)
		}
		return err
	}
	err := db.Read(ctx, "check the schema", check)
	if sqlState(err) == codeNoPrivilege {
		return fmt.Errorf("%w; the login needs USAGE on the schema _puzzleq and SELECT on its tables", err)
	}
	if err != nil || current {
		return err
	}
	step := fmt.Sprint("migrate from schema version ", applied)
	err = db.transact(ctx, db.pool, step, migration, func(tx pgx.Tx) error {
		if err := take(ctx, tx, "pg_advisory_xact_lock", migrationLock.class, migrationLock.key); err != nil {
			return err
		}
		err := schema.Migrate(ctx, tx)
		if sqlState(err) == codeReadOnly {
			// Do not retry: an analyst's login stays read-only, however long we wait.
			return Plain(err, "%s: %v", step, err)
		} else if err != nil {
			return err
		}
		return check(tx)
	})
	if err != nil {
		return fmt.Errorf("%w%s", err, migrationAdvice(err, applied))
	}
	return nil
}

func migrationAdvice(err error, applied int) string {
	code := sqlState(err)
	clash := code == codeNameTaken || code == codeTypeTaken || code == codeFunctionTaken || errors.Is(err, schema.ErrHides)
	switch {
	case code == codeNoPrivilege && applied == 0:
		return "; have an administrator run CREATE SCHEMA _puzzleq AUTHORIZATION followed by the login's name"
	case code == codeNoPrivilege, code == codeReadOnly:
		return "; run any command once with the login that owns puzzleq's tables, or may create them"
	case clash && applied == 0:
		return "; nothing was created. Rename your own table or view, give puzzleq a database of its own, " +
			"or keep its views to itself: add search_path=_puzzleq to the URL for the first command"
	case clash:
		return "; nothing was changed. Rename your own table or view, and run the command again"
	}
	return ""
}
