package faults

import (
	"fmt"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/local"
	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/internal/testenv"
)

// A pair is a primary Postgres and its standby.
type pair struct {
	t                testing.TB
	primary, standby *local.Server
	// replication carries the WAL, since the account that Postgres runs as may not reach the other's socket.
	replication *proxy
}

// A replication is a value of synchronous_standby_names.
type replication string

const synchronous, asynchronous replication = "*", ""

// newReplicatedCluster has both servers in its URL, the standby first.
func newReplicatedCluster(t testing.TB, mode replication) (*cluster, *pair) {
	t.Helper()
	skipIfShort(t)
	home := testenv.Home(t)
	p := &pair{t: t, primary: local.Postgres(home), standby: local.Postgres(testenv.Home(t))}
	startServer(t, p.primary)
	p.follow(mode)
	return connect(t, home, "postgres://postgres@/postgres?port=5432&host="+p.dir(p.standby)+","+p.dir(p.primary)), p
}

func (p *pair) dir(server *local.Server) string { return test.Must(server.Status()).DataDir }

// ask runs statements one by one, and returns whether the last gave a row.
func (p *pair) ask(server *local.Server, statements ...string) (found bool) {
	p.t.Helper()
	conn, err := pgx.Connect(p.t.Context(), test.Must(server.Status()).URL)
	test.Check(p.t, err)
	defer conn.Close(p.t.Context())
	for _, statement := range statements {
		tag, err := conn.Exec(p.t.Context(), statement)
		test.Check(p.t, err)
		found = tag.RowsAffected() > 0
	}
	return found
}

// follow makes the standby anew, as a copy of the primary.
func (p *pair) follow(mode replication) {
	p.t.Helper()
	test.Must(p.standby.Stop(p.t.Context()))
	dir := p.dir(p.standby)
	test.Check(p.t, os.RemoveAll(dir))
	// Until the standby is there, nothing else keeps the WAL that it will ask for.
	p.ask(p.primary, "ALTER SYSTEM SET wal_keep_size = '1GB'", "SELECT pg_reload_conf()")
	p.replication = newProxy(p.t, nil, filepath.Join(p.dir(p.primary), ".s.PGSQL.5432"))
	host, port, _ := net.SplitHostPort(p.replication.addresses[0])
	output, err := exec.Command(testenv.Program(p.t, "pg_basebackup"), "--pgdata", dir, "--write-recovery-conf",
		"--checkpoint=fast", "--no-sync", "--no-manifest", "--dbname", fmt.Sprintf("host=%s port=%s user=postgres sslmode=disable", host, port)).CombinedOutput()
	if err != nil {
		p.t.Fatalf("pg_basebackup: %v\n%s", err, output)
	}
	owner := test.Must(os.Stat(p.dir(p.primary))).Sys().(*syscall.Stat_t)
	test.Check(p.t, filepath.WalkDir(dir, func(path string, _ fs.DirEntry, _ error) error { return os.Chown(path, int(owner.Uid), int(owner.Gid)) }))
	startServer(p.t, p.standby)
	p.ask(p.primary, "ALTER SYSTEM SET synchronous_standby_names = '"+string(mode)+"'", "SELECT pg_reload_conf()")
	p.catchUp(mode)
}

// catchUp waits until the standby has all that is committed now.
func (p *pair) catchUp(mode replication) {
	p.t.Helper()
	state := map[replication]string{synchronous: "sync", asynchronous: "async"}[mode]
	test.Await(p.t, "the standby to catch up", func() bool {
		return p.ask(p.primary, "SELECT FROM pg_stat_replication WHERE sync_state = '"+state+"' AND flush_lsn >= pg_current_wal_flush_lsn()")
	})
}

// promote swaps the roles. It leaves the old primary as it is.
func (p *pair) promote() {
	p.t.Helper()
	if !p.ask(p.standby, "SELECT WHERE pg_promote(true, 180)") {
		p.t.Fatal("the standby was not promoted")
	}
	p.primary, p.standby = p.standby, p.primary
}
