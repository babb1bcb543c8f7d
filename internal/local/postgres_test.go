package local_test

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/local"
	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/internal/testenv"
)

func connect(t *testing.T, url string) *pgx.Conn {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), url)
	test.Check(t, err)
	t.Cleanup(func() { _ = conn.Close(context.Background()) })
	return conn
}

func TestPostgresIgnoresTheCallersEnvironment(t *testing.T) {
	makesACluster(t)
	t.Setenv("LC_ALL", "xx_XX.ISO-8859-1")
	t.Setenv("PGPORT", "1")
	t.Setenv("PGUSER", "someone")
	t.Setenv("PGDATA", "/nowhere")
	url := launch(t, local.Postgres(testenv.Home(t)))

	for name, want := range map[string]string{
		"server_encoding":    "UTF8",
		"listen_addresses":   "",
		"fsync":              "on",
		"synchronous_commit": "on",
		"full_page_writes":   "on",
	} {
		if got := query(t, url, "SHOW "+name); got != want {
			t.Errorf("%s = %q, want %q", name, got, want)
		}
	}
	output, err := exec.Command(testenv.Program(t, "psql"), "-XAtc", "SELECT 6 * 7", url).Output()
	if err != nil || string(output) != "42\n" {
		t.Errorf("psql printed %q, %v", output, err)
	}
}

func TestDataLivesInTheHome(t *testing.T) {
	makesACluster(t)
	t.Parallel()
	home, moved := testenv.Home(t), testenv.Home(t)
	server := local.Postgres(home)
	url := launch(t, server)
	query(t, url, "CREATE TABLE kept ()")
	connect(t, url) // Stop does not wait for clients.
	stop(t, server)

	info, err := os.Stat(home)
	test.Check(t, err)
	if info.Mode().Perm() != 0o700 {
		t.Errorf("the home's mode became %v", info.Mode())
	}

	test.Check(t, os.Remove(moved))
	test.Check(t, os.Rename(home, moved))
	const findTable = "SELECT to_regclass('kept')"
	if query(t, launch(t, local.Postgres(moved)), findTable) != "kept" {
		t.Error("the data did not move with the home")
	}
	if query(t, launch(t, server), findTable) != "" {
		t.Error("a new home at the old path has the old data")
	}
}

func TestUnusableCluster(t *testing.T) {
	makesACluster(t)
	t.Parallel()
	server := local.Postgres(testenv.Home(t))
	query(t, launch(t, server), "CREATE TABLE kept AS SELECT 42 AS n")
	stop(t, server)
	stopped := status(t, server)

	for _, damage := range []struct {
		name, file, content string
		want                []string
	}{
		{"another major version", "PG_VERSION", "999\n", []string{"from Postgres 999", "untouched", "pg_upgrade"}},
		{"failed start", "postgresql.auto.conf", "no_such_setting = 1\n", []string{"no_such_setting", stopped.Log}},
	} {
		t.Run(damage.name, func(t *testing.T) {
			path := filepath.Join(stopped.DataDir, damage.file)
			original, err := os.ReadFile(path)
			test.Check(t, err)
			test.Check(t, os.WriteFile(path, []byte(damage.content), 0o600))
			_, _, err = server.Start(t.Context())
			test.Check(t, os.WriteFile(path, original, 0o600))
			wantError(t, err, damage.want...)
		})
	}
	if got := query(t, launch(t, server), "SELECT n FROM kept"); got != "42" {
		t.Errorf("got %q, want the data as it was", got)
	}
}

func TestFailedInitdbSaysWhyAndLeavesNothing(t *testing.T) {
	server := local.Postgres(testenv.Home(t))
	postgres, err := filepath.EvalSymlinks(testenv.Program(t, "postgres"))
	test.Check(t, err)

	// A limit on file size stands in for a full disk.
	bin := publicDir(t)
	script := "#!/bin/sh\ntrap '' XFSZ\nulimit -f 1\nexec '" + filepath.Dir(postgres) + "/initdb' \"$@\"\n"
	writeProgram(t, filepath.Join(bin, "initdb"), script)
	writeProgram(t, filepath.Join(bin, "postgres"), "")
	t.Setenv("PATH", bin)

	_, _, err = server.Start(t.Context())
	wantError(t, err, "initdb", "File too large")
	entries, err := os.ReadDir(filepath.Dir(status(t, server).DataDir))
	test.Check(t, err)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), "data") {
			t.Errorf("%s was left behind", entry.Name())
		}
	}
}

// The newer Postgres here is a script that only tells its version.
func TestDataKeepsItsPostgresBesideANewerOne(t *testing.T) {
	makesACluster(t)
	home := testenv.Home(t)
	server := local.Postgres(home)
	query(t, launch(t, server), "CREATE TABLE kept AS SELECT 42 AS n")
	stop(t, server)

	newer, broken := publicDir(t), publicDir(t)
	writeProgram(t, filepath.Join(newer, "postgres"), "#!/bin/sh\necho 'postgres (PostgreSQL) 99.1'\n")
	writeProgram(t, filepath.Join(newer, "pg_dump"), "#!/bin/sh\nexit 1\n")
	writeProgram(t, filepath.Join(broken, "postgres"), "#!/bin/sh\nexit 127\n")
	t.Setenv("PATH", newer+":"+broken)
	local.SearchOnlyPath(t)

	url := launch(t, server)
	dump, err := test.Must(local.Command(t.Context(), home, "pg_dump", url)).Output()
	if err != nil || !strings.Contains(string(dump), "\n42\n") {
		t.Errorf("pg_dump: %v\n%s", err, dump)
	}
}
