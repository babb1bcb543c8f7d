package faults

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/test"
)

// pausedFolder returns a folder whose one file waits in the paused batch "paused".
func (c *cluster) pausedFolder() string {
	dir := filepath.Join(c.t.TempDir(), "paused")
	test.Check(c.t, os.CopyFS(dir, os.DirFS("../../enqueue/testdata/embedded")))
	c.run("enqueue", dir)
	c.run("pause", "paused")
	return dir
}

func TestWaitingProcessHoldsOneConnection(t *testing.T) {
	t.Parallel()
	for command, logged := range map[string]string{
		"run DIR":                           "is paused",
		"run --watch DIR":                   "is paused",
		"run --watch DIR --name idle":       "",
		"enqueue DIR --wait":                "is paused",
		"status paused --wait":              "is paused",
		"worker":                            "worker started",
		"serve --worker --addr 127.0.0.1:0": "worker started",
	} {
		t.Run(command, func(t *testing.T) {
			c := newDirectCluster(t)
			c.env = []string{"PUZZLEQ_HOME=" + c.home}
			p := c.start(nil, strings.Fields(strings.ReplaceAll(command, "DIR", c.pausedFolder()))...)
			if p.awaitLog(logged); logged == "" {
				test.Await(t, "the first pass", func() bool { return p.stdout.String() != "" })
			}
			// One and the same connection must be all that it has for longer than any of its pauses.
			var sole int
			var since time.Time
			test.Await(t, "one connection to be enough", func() bool {
				rows := test.Must(c.db.Query(t.Context(), `SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND application_name LIKE 'puzzleq%'`))
				if held := test.Must(pgx.CollectRows(rows, pgx.RowTo[int])); len(held) != 1 {
					sole = 0
				} else if held[0] != sole {
					sole, since = held[0], time.Now()
				}
				return sole != 0 && time.Since(since) > 2*time.Second
			})
		})
	}
}

// It is not parallel, since so many processes would starve the other tests' servers.
func TestPrivateServerCarriesAHundredWaitingProcesses(t *testing.T) {
	c := newPrivateCluster(t)
	dir := c.pausedFolder()
	var waiting []*process
	for range 10 {
		// Most have no worker of their own, which spares the machine and holds the same one connection.
		group := []*process{c.start(nil, "run", dir)}
		for range 9 {
			group = append(group, c.start(nil, "status", "paused", "--wait"))
		}
		for _, p := range group {
			p.awaitLog("is paused")
		}
		waiting = append(waiting, group...)
	}
	c.run("resume", "paused")
	for _, p := range waiting {
		p.expectExit(0)
	}
}

func TestFullServerIsExplained(t *testing.T) {
	c := newDirectCluster(t)
	login := "crowded_" + c.db.Config().ConnConfig.Database
	c.exec(fmt.Sprintf("CREATE ROLE %s LOGIN CONNECTION LIMIT 0", login))
	c.databaseURL = strings.Replace(c.databaseURL, "postgres@", login+"@", 1)
	p := c.start(nil, "resume", "any")
	p.expectExit(3)
	p.awaitLog("each run of a paused batch")
	_, query, _ := strings.Cut(p.stderr.String(), "list the holders: ")
	query, _, _ = strings.Cut(query, "\n")
	c.expectCount(1, "("+query+") holders WHERE application_name = 'test'")
}

func TestSlowWaitDoesNotCostAWorkerItsPlace(t *testing.T) {
	c := newDirectCluster(t)
	c.worker()
	lock := test.Must(c.db.Begin(t.Context()))
	defer func() { _ = lock.Rollback(t.Context()) }()
	test.Must(lock.Exec(t.Context(), `LOCK _puzzleq.pack`))
	c.awaitCount(1, "pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'")
	var blocked time.Time
	test.Check(t, c.db.QueryRow(t.Context(), `SELECT max(deadline) + interval '1 s' FROM _puzzleq.worker`).Scan(&blocked))
	c.awaitCount(1, "_puzzleq.worker WHERE deadline > '"+blocked.Format(time.RFC3339Nano)+"'")
}
