// Package backup dumps puzzleq's private Postgres to a file, and restores such a file, using that server's pg_dump,
// pg_restore and psql.
package backup

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/puzzleq/puzzleq/internal/local"
	"github.com/puzzleq/puzzleq/internal/mirror"
)

// A Refusal is an error in the user's request. Nothing has been changed.
type Refusal struct{ error }

func refuse(format string, args ...any) error { return Refusal{fmt.Errorf(format, args...)} }

// A Database is the private Postgres in a puzzleq home folder.
type Database struct {
	Home string
	// Start starts the server if need be, and returns its URL.
	Start func(context.Context) (url string, err error)
}

// Dump writes the database to a file that only its owner can read. The file appears at path only when it is complete
// and synced. Dump runs no migration, so a new puzzleq can back up what an old one has stored.
func (d Database) Dump(ctx context.Context, path string, force bool) error {
	if err := checkVacant(path, force); err != nil {
		return err
	}
	// A backup job with the wrong PUZZLEQ_HOME must fail, not report an empty database as backed up.
	errEmpty := refuse("%s holds no puzzleq database to back up; check PUZZLEQ_HOME, or use pg_dump if you run your own Postgres", d.Home)
	if !local.Postgres(d.Home).HasData() {
		return errEmpty
	}
	url, err := d.Start(ctx)
	if err != nil {
		return err
	}
	if installed, err := d.ask(ctx, url, `SELECT to_regnamespace('_puzzleq')`); err != nil {
		return err
	} else if installed == "" {
		return errEmpty
	}
	// The file is created below with a private mode. pg_dump keeps the mode of an existing file, and syncs it.
	part := filepath.Join(filepath.Dir(path), mirror.TempName())
	dump, err := local.Command(ctx, d.Home, "pg_dump", "--format=custom", "--file="+part, "--dbname="+url)
	if err != nil {
		return err
	}
	defer os.Remove(part)
	if err := os.WriteFile(part, nil, 0o600); err != nil {
		return fmt.Errorf("write %s: %w", path, errors.Unwrap(err))
	}
	if err := run(dump); err != nil {
		return fmt.Errorf("write %s: %w", path, err)
	}
	if err := checkVacant(path, force); err != nil {
		return err
	}
	return local.RenameDurably(part, path)
}

func checkVacant(path string, force bool) error {
	switch info, err := os.Lstat(path); {
	case path == "" || path == "-":
		return refuse("name the file to write the backup to")
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return refuse("%s is not a regular file; name the file to write the backup to", path)
	case !force:
		return refuse("%s already exists; name another file, or give --force to replace it", path)
	}
	return nil
}

func (d Database) psql(ctx context.Context, url string, args ...string) (*exec.Cmd, error) {
	return local.Command(ctx, d.Home, "psql", append(args, "--no-psqlrc", "--quiet", "--set=ON_ERROR_STOP=1", "--dbname="+url)...)
}

// ask returns the one value of a query, or "" for NULL.
func (d Database) ask(ctx context.Context, url, query string) (string, error) {
	psql, err := d.psql(ctx, url, "--tuples-only", "--no-align", "--command="+query)
	if err != nil {
		return "", err
	}
	var value strings.Builder
	psql.Stdout = &value
	err = run(psql)
	return strings.TrimSpace(value.String()), err
}

// run runs cmd. If that fails, the error includes its stderr.
func run(cmd *exec.Cmd) error {
	var complaints bytes.Buffer
	cmd.Stderr = &complaints
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("%s: %w\n%s", filepath.Base(cmd.Path), err, &complaints)
	}
	return nil
}
