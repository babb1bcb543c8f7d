package testenv

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"
)

const pgBouncerConfig = `[databases]
* = host=%[1]s port=5432 user=postgres
[pgbouncer]
unix_socket_dir = %[1]s
listen_port = 6432
auth_type = any
pool_mode = transaction
max_client_conn = 500
logfile = %[1]s/pgbouncer.log
`

// pgBouncerScript becomes PgBouncer, and kills it when this process's end closes the standard input.
const pgBouncerScript = `exec 4<&0; (read -r _ <&4; kill -KILL $$ 2>/dev/null) & exec "$0" -q "$1/pgbouncer.ini"`

// startPgBouncer puts a second socket in Postgres's data directory and returns
// the URL query that leads to it.
func startPgBouncer(program, dataDir string) (query string, err error) {
	dir, err := os.Open(dataDir)
	if err != nil {
		return "", err
	}
	defer dir.Close()

	pgBouncer := exec.Command("/bin/sh", "-c", pgBouncerScript, program)
	pgBouncer.Dir, pgBouncer.Stderr = "/", os.Stderr
	dirForServer := dataDir
	if os.Geteuid() == 0 { // PgBouncer refuses root too, and gets in the way Postgres does.
		info, err := dir.Stat()
		if err != nil {
			return "", err
		}
		owner := info.Sys().(*syscall.Stat_t)
		pgBouncer.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: owner.Uid, Gid: owner.Gid}}
		pgBouncer.ExtraFiles = []*os.File{dir}
		dirForServer = "/proc/self/fd/3"
	}
	pgBouncer.Args = append(pgBouncer.Args, dirForServer)

	config := fmt.Appendf(nil, pgBouncerConfig, dirForServer)
	if err := os.WriteFile(filepath.Join(dataDir, "pgbouncer.ini"), config, 0o644); err != nil {
		return "", err
	}
	if _, err := pgBouncer.StdinPipe(); err != nil {
		return "", err
	}
	if err := pgBouncer.Start(); err != nil {
		return "", err
	}
	// Workers would wait for it for ever, and its log goes with the data directory.
	go func() {
		err := pgBouncer.Wait()
		log, _ := os.ReadFile(filepath.Join(dataDir, "pgbouncer.log"))
		panic(fmt.Sprintf("PgBouncer died (%v); its log ends:\n%s", err, log[max(len(log)-2000, 0):]))
	}()
	query = "host=" + dataDir + "&port=6432"
	for deadline := time.Now().Add(10 * time.Second); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if err = execute("postgres://postgres@/postgres?"+query, "SELECT 1"); err == nil {
			return query, nil
		}
	}
	return "", fmt.Errorf("start %s: %w", program, err)
}
