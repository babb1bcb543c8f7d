package postgres

import (
	"context"
	"fmt"
	"io/fs"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"

	"github.com/puzzleq/puzzleq/migrations"
)

const versionTable = "_puzzleq.migration"

// migrate costs an up-to-date database one query.
func (db *DB) migrate(ctx context.Context) error {
	names, err := fs.Glob(migrations.FS, "*.sql")
	if err != nil {
		return err
	}
	known, err := goose.NumericComponent(names[len(names)-1])
	if err != nil {
		return err
	}
	return Persist(ctx, "check the schema", func() error {
		var applied int64
		err := db.pool.QueryRow(ctx, `SELECT coalesce(max(version_id), 0) FROM `+versionTable).Scan(&applied)
		switch {
		case sqlState(err) == codeNoPrivilege:
			return fmt.Errorf("%w; the login needs USAGE on the schema _puzzleq and SELECT on its tables", err)
		case err != nil && sqlState(err) != codeNoTable:
			return err
		case applied > known:
			return fmt.Errorf("the database has schema version %d and this puzzleq knows only %d; upgrade puzzleq", applied, known)
		case applied == known:
			return nil
		}
		if err := db.applyMigrations(ctx); err != nil {
			return fmt.Errorf("migrate from version %d to %d: %w%s", applied, known, err, migrationAdvice(err))
		}
		return nil
	})
}

func migrationAdvice(err error) string {
	switch sqlState(err) {
	case codeNoPrivilege, codeReadOnly:
		return "; run any command once with the login that owns puzzleq's tables, or may create them"
	case codeNameTaken:
		return "; rename it, or give puzzleq a database of its own"
	}
	return ""
}

// applyMigrations holds a transaction lock on a second connection while goose
// works. Goose's own session lock polls, and leaks behind a transaction pooler.
func (db *DB) applyMigrations(ctx context.Context) error {
	return pgx.BeginFunc(ctx, db.pulse, func(guard pgx.Tx) error {
		if err := migrationLock.take(ctx, guard, "pg_advisory_xact_lock"); err != nil {
			return err
		}
		var encoding string
		if err := db.pool.QueryRow(ctx, `SHOW server_encoding`).Scan(&encoding); err != nil {
			return err
		}
		if encoding != "UTF8" && encoding != "SQL_ASCII" {
			return fmt.Errorf("the database's encoding is %s, which cannot hold every file name; create one with ENCODING 'UTF8'", encoding)
		}
		if _, err := db.pool.Exec(ctx, `CREATE SCHEMA IF NOT EXISTS _puzzleq`); err != nil {
			return err
		}
		provider, err := goose.NewProvider(goose.DialectPostgres, stdlib.OpenDBFromPool(db.pool), migrations.FS,
			goose.WithTableName(versionTable), goose.WithDisableGlobalRegistry(true))
		if err != nil {
			return err
		}
		defer func() { _ = provider.Close() }()
		_, err = provider.Up(ctx)
		return err
	})
}
