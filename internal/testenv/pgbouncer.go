package testenv

import (
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/puzzleq/puzzleq/internal/test"
)

const pgBouncerConfig = `[databases]
* = host=%[1]s port=5432 user=postgres
[pgbouncer]
unix_socket_dir = %[1]s
listen_port = %[2]d
default_pool_size = %[3]d
auth_type = any
pool_mode = transaction
max_client_conn = 500
logfile = %[1]s/pgbouncer-%[2]d.log
`

// pgBouncerScript runs PgBouncer, and kills it when standard input closes, as it does when the test process ends.
const pgBouncerScript = `exec 4<&0; (read -r _ <&4; kill -KILL $$ 2>/dev/null) & exec "$0" -q "$1"`

// ThroughOneConnection returns the URL of a [DirectDatabaseURL] behind a PgBouncer
// in transaction mode, whose pool for each database is a single connection.
func ThroughOneConnection(t testing.TB, directURL string) string {
	t.Helper()
	program := Program(t, "pgbouncer")
	pooled, err := url.Parse(directURL)
	test.Check(t, err)
	narrow.Do(func() { narrow.query, narrow.err = startPgBouncer(program, pooled.Query().Get("host"), 1) })
	test.Check(t, narrow.err)
	pooled.RawQuery = narrow.query
	return pooled.String()
}

var narrow struct {
	sync.Once
	query string
	err   error
}

// startPgBouncer puts another socket in Postgres's data directory and returns
// the URL query that leads to it.
func startPgBouncer(program, dataDir string, poolSize int) (query string, err error) {
	port := 6400 + poolSize // only names the socket
	name := fmt.Sprint("pgbouncer-", port)
	dir, err := os.Open(dataDir)
	if err != nil {
		return "", err
	}
	defer dir.Close()

	pgBouncer := exec.Command("/bin/sh", "-c", pgBouncerScript, program)
	pgBouncer.Dir, pgBouncer.Stderr = "/", os.Stderr
	dirForServer := dataDir
	if os.Geteuid() == 0 { // PgBouncer refuses to run as root, so it runs as the owner of the data directory.
		info, err := dir.Stat()
		if err != nil {
			return "", err
		}
		owner := info.Sys().(*syscall.Stat_t)
		pgBouncer.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: owner.Uid, Gid: owner.Gid}}
		pgBouncer.ExtraFiles = []*os.File{dir}
		dirForServer = "/proc/self/fd/3" // That user may not be allowed through the directory's parents.
	}
	pgBouncer.Args = append(pgBouncer.Args, filepath.Join(dirForServer, name+".ini"))

	config := fmt.Appendf(nil, pgBouncerConfig, dirForServer, port, poolSize)
	if err := os.WriteFile(filepath.Join(dataDir, name+".ini"), config, 0o644); err != nil {
		return "", err
	}
	if _, err := pgBouncer.StdinPipe(); err != nil {
		return "", err
	}
	if err := pgBouncer.Start(); err != nil {
		return "", err
	}
	// Panic if PgBouncer dies, since workers would wait for it for ever.
	// Quote its log, which is deleted with the data directory.
	go func() {
		err := pgBouncer.Wait()
		log, _ := os.ReadFile(filepath.Join(dataDir, name+".log"))
		panic(fmt.Sprintf("PgBouncer died (%v); its log ends:\n%s", err, log[max(len(log)-2000, 0):]))
	}()
	query = fmt.Sprint("host=", dataDir, "&port=", port)
	for deadline := time.Now().Add(10 * time.Second); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if err = execute("postgres://postgres@/postgres?"+query, "SELECT 1"); err == nil {
			return query, nil
		}
	}
	return "", fmt.Errorf("start %s: %w", program, err)
}
