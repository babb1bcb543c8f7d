package faults

import (
	"syscall"
	"testing"

	"github.com/puzzleq/puzzleq/internal/local"
	"github.com/puzzleq/puzzleq/internal/test"
)

// frozenUnderLongClaim returns a stopped worker whose claim would outlast the test, so that only the end of its heartbeat connection can end it.
func (c *cluster) frozenUnderLongClaim() (*process, *trap) {
	c.t.Helper()
	c.enqueue(onePack, "--max-attempts", "1")
	proxied, proxy := c.viaPostgresProxy()
	trap := proxy.arm(packRead)
	worker := proxied.worker()
	trap.await(c.t)
	worker.signal(syscall.SIGSTOP)
	// The triggers are for a renewal that may still be on its way.
	c.exec(`
		CREATE FUNCTION prolong() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN NEW.deadline = now() + interval '1 hour'; RETURN NEW; END $$;
		CREATE TRIGGER prolong BEFORE UPDATE ON _puzzleq.claim FOR EACH ROW WHEN (NEW.deadline > now() + ` + seconds(5) + `) EXECUTE FUNCTION prolong();
		CREATE TRIGGER prolong BEFORE UPDATE ON _puzzleq.worker FOR EACH ROW WHEN (NEW.deadline > now() + ` + seconds(5) + `) EXECUTE FUNCTION prolong();
		UPDATE _puzzleq.claim SET deadline = now() + interval '1 hour';
		UPDATE _puzzleq.worker SET deadline = now() + interval '1 hour'`)
	return worker, trap
}

func TestKilledWorkerDoesNotKeepItsTerm(t *testing.T) {
	c := newDirectCluster(t)
	victim, trap := c.frozenUnderLongClaim()
	victim.kill()
	trap.fate <- cutBefore
	c.run("worker", "--drain")
	c.verify(onePack)
	c.expectNoCharge()
}

// The worker is frozen, and so stands for one that is slow to connect again.
func TestRestartOfPostgresShortensNoTerm(t *testing.T) {
	t.Parallel()
	for name, restart := range map[string]func(*cluster){
		"clean": func(c *cluster) {
			test.Must(local.Postgres(c.home).Stop(c.t.Context()))
			startServer(c.t, local.Postgres(c.home))
		},
		// The death of one backend restarts all others, though not the postmaster.
		"of the backends": func(c *cluster) {
			conn, victim := test.Must(c.db.Acquire(c.t.Context())), test.Must(c.db.Acquire(c.t.Context()))
			defer conn.Release()
			defer victim.Release()
			test.Check(c.t, syscall.Kill(int(victim.Conn().PgConn().PID()), syscall.SIGKILL))
			test.Await(c.t, "the restart", func() bool { return conn.Ping(c.t.Context()) != nil })
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := newPrivateCluster(t)
			c.frozenUnderLongClaim()
			restart(c)
			c.db.Reset()
			test.Await(t, "Postgres", func() bool { return c.db.Ping(t.Context()) == nil })

			// A worker that has died since the restart shows when the terms have been looked at.
			c.exec(`INSERT INTO _puzzleq.worker VALUES ('dead', 1, now(), now() + interval '1 hour');
				INSERT INTO _puzzleq.heartbeat VALUES ('dead', -2, pg_postmaster_start_time())`)
			c.worker()
			c.awaitCount(0, "_puzzleq.worker WHERE name = 'dead' AND deadline > now()")
			c.expectCount(1, "_puzzleq.claim WHERE deadline > now() + interval '30 minutes'")
		})
	}
}
