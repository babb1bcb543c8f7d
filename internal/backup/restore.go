package backup

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/puzzleq/puzzleq/internal/local"
)

// A restore is one transaction of three scripts: makeRoom, the dump, and adopt.
const (
	notEmpty = "the database is not empty"
	inUse    = "the database is in use"

	// makeRoom drops the empty schema that any puzzleq command creates. It fails if the database has a batch, or a
	// table or view of the user's. It tells puzzleq's views from those by xmin, since a migration's transaction made
	// them. It also fails if a worker is running, which would go on using the old queue names.
	makeRoom = `
		BEGIN;
		DO $$ BEGIN
		    IF to_regnamespace('_puzzleq') IS NOT NULL THEN
		        LOCK _puzzleq.batch;
		        IF EXISTS (SELECT FROM _puzzleq.batch) OR EXISTS (
		            SELECT FROM pg_rewrite r JOIN pg_class v ON v.oid = r.ev_class
		            WHERE v.relnamespace::regnamespace::text NOT IN ('pg_catalog', 'information_schema')
		              AND r.xmin::text NOT IN (SELECT xmin::text FROM _puzzleq.migration)) THEN
		            RAISE '` + notEmpty + `';
		        END IF;
		        IF EXISTS (SELECT FROM _puzzleq.worker WHERE deadline > now()) THEN RAISE '` + inUse + `'; END IF;
		        SET LOCAL client_min_messages = warning;
		        DROP SCHEMA _puzzleq CASCADE;
		    END IF;
		    IF EXISTS (SELECT FROM pg_stat_user_tables) THEN RAISE '` + notEmpty + `'; END IF;
		END $$;
`
	// adopt gives the restored database a new installation id, and so new queue names. The original may still be
	// running and use the same Redis.
	adopt = `
		UPDATE _puzzleq.installation SET id = gen_random_uuid();
		ANALYZE;
		COMMIT;
`
)

// Restore loads a dump into an empty database. It loads all of the dump or nothing.
func (d Database) Restore(ctx context.Context, path string) error {
	if info, err := os.Stat(path); err != nil {
		return Refusal{err}
	} else if !info.Mode().IsRegular() {
		return refuse("%s is not a regular file; name the file of a backup", path)
	}
	url, err := d.Start(ctx)
	if err != nil {
		return err
	}
	if err := d.check(ctx, path); err != nil {
		return err
	}
	err = d.load(ctx, url, path)
	switch {
	case err == nil, ctx.Err() != nil:
		return err
	case strings.Contains(err.Error(), "ERROR:  "+notEmpty):
		return refuse("%s in %s, so nothing was restored; set PUZZLEQ_HOME to a new folder, and restore there", notEmpty, d.Home)
	case strings.Contains(err.Error(), "ERROR:  "+inUse):
		return refuse("%s, so nothing was restored; stop its workers first", inUse)
	}
	return fmt.Errorf("nothing was restored: %w", err)
}

// check reads the whole dump before the restore starts, so that a bad file is reported as such.
func (d Database) check(ctx context.Context, path string) error {
	var contents strings.Builder
	for _, mode := range []string{"--list", "--file=" + os.DevNull} {
		restore, err := local.Command(ctx, d.Home, "pg_restore", mode, "--", path)
		if err != nil {
			return err
		}
		restore.Stdout = &contents
		if err := run(restore); err != nil {
			return refuse("%s is not a backup, is damaged, or needs a Postgres as new as the pg_dump that made it: %w", path, err)
		}
	}
	if !strings.Contains(contents.String(), " TABLE DATA _puzzleq installation ") {
		return refuse("%s is a dump, but not of a puzzleq database", path)
	}
	return nil
}

// load pipes the dump into psql. It sends COMMIT only after pg_restore has read the whole dump.
func (d Database) load(ctx context.Context, url, path string) error {
	// Leave out whatever refers to the original's logins, disks or other servers.
	restore, err := local.Command(ctx, d.Home, "pg_restore", "--file=-",
		"--no-owner", "--no-privileges", "--no-tablespaces", "--no-publications", "--no-subscriptions", "--", path)
	if err != nil {
		return err
	}
	psql, err := d.psql(ctx, url)
	if err != nil {
		return err
	}
	script, err := psql.StdinPipe()
	if err != nil {
		return err
	}
	restore.Stdout = script
	var writer errgroup.Group
	writer.Go(func() error {
		defer script.Close()
		_, err := io.WriteString(script, makeRoom)
		if err == nil {
			err = run(restore)
		}
		if err == nil {
			_, err = io.WriteString(script, adopt)
		}
		return err
	})
	// If psql stops, the writer fails too.
	return cmp.Or(run(psql), writer.Wait())
}
