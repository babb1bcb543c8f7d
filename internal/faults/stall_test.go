package faults

import (
	"crypto/rand"
	"encoding/hex"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/hibiken/asynq"
	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/internal/testenv"
)

// awaitCause waits until status, a command that waits, and the page all say why work stands still. It returns that command.
func (c *cluster) awaitCause(cause string) *process {
	c.t.Helper()
	token, site := rand.Text(), c.launcher
	site.env = []string{"PUZZLEQ_TOKEN=" + token}
	server := site.start(nil, "serve", "--addr", "127.0.0.1:0")
	server.awaitLog("serving the page")
	defer server.kill()
	page := regexp.MustCompile(`url=(\S+)`).FindStringSubmatch(server.stderr.String())[1]
	test.Await(c.t, "the page to say "+cause, func() bool {
		request := test.Must(http.NewRequestWithContext(c.t.Context(), http.MethodGet, page, nil))
		request.Header.Set("Authorization", "Bearer "+token)
		response := test.Must(http.DefaultClient.Do(request))
		defer response.Body.Close()
		return strings.Contains(string(test.Must(io.ReadAll(response.Body))), cause)
	})
	for _, format := range []string{"table", "json"} {
		test.Await(c.t, "status to say "+cause, func() bool {
			status := c.start(nil, "status", "--format", format)
			status.expectExit(0)
			return strings.Contains(status.stdout.String()+status.stderr.String(), cause)
		})
	}
	waiter := c.start(nil, "status", "--wait")
	waiter.awaitLog(cause)
	return waiter
}

func TestWorkersSayWhatIsWrongWithRedis(t *testing.T) {
	t.Parallel()
	for cause, set := range map[string]func(c *cluster, link *proxy, wrong bool){
		"asynq queue unpause puzzleq:": func(c *cluster, _ *proxy, wrong bool) {
			inspector := asynq.NewInspectorFromRedisClient(c.redis)
			change := map[bool]func(string) error{true: inspector.PauseQueue, false: inspector.UnpauseQueue}[wrong]
			test.Check(c.t, change("puzzleq:"+c.installation+":normal:express"))
		},
		"OOM": func(c *cluster, _ *proxy, wrong bool) {
			c.setRedis("maxmemory", map[bool]string{true: "1", false: "0"}[wrong])
		},
		"waiting for Redis": func(_ *cluster, link *proxy, wrong bool) { link.setDown(wrong) },
	} {
		t.Run(cause, func(t *testing.T) {
			c := newCluster(t)
			proxied, link := c.viaRedisProxy()
			worker := proxied.worker()
			set(c, link, true)
			c.enqueue(onePack)
			waiter := c.awaitCause(cause)

			set(c, link, false)
			waiter.expectExit(0)
			c.verify(onePack)
			c.awaitCount(1, "_puzzleq.worker WHERE trouble = ''")
			worker.expectQuiet()
		})
	}
}

func TestDrainDoesNotWaitForAStaleTaskInAPausedQueue(t *testing.T) {
	c := newCluster(t)
	c.enqueue(onePack)
	test.Check(t, asynq.NewInspectorFromRedisClient(c.redis).PauseQueue("puzzleq:"+c.installation+":normal:express"))
	c.run("cancel", onePack.name)
	c.run("worker", "--drain")
}

func TestReadOnlySpell(t *testing.T) {
	c := newDirectCluster(t)
	c.enqueue(onePack, "--max-attempts", "1")
	worker, recording := c.busyWorker()
	producer, storing, _ := c.busyProducer(threePacks, "--max-attempts", "1")

	c.makeReadOnly()
	recording.fate <- cutBefore
	storing.fate <- cutBefore
	worker.awaitLog("read-only")
	producer.awaitLog("read-only")
	c.setDefault("default_transaction_read_only", "off")

	producer.expectExit(0)
	c.verify(onePack, threePacks)
	c.expectNoCharge()
	worker.expectQuiet()
}

// Workers cannot even record that they are alive.
func TestReadOnlySpellIsNamed(t *testing.T) {
	c := newDirectCluster(t)
	c.enqueue(onePack)
	c.makeReadOnly()
	c.awaitCause("read-only")
}

func TestTimeoutsOfTheDatabaseDoNotApply(t *testing.T) {
	t.Parallel()
	for _, pooled := range []bool{false, true} {
		t.Run(fmt.Sprint("pooled ", pooled), func(t *testing.T) {
			direct := newDirectCluster(t)
			direct.exec(`
				CREATE FUNCTION dawdle() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN PERFORM pg_sleep(0.3); RETURN NULL; END $$;
				CREATE TRIGGER dawdle BEFORE INSERT ON _puzzleq.outcome EXECUTE FUNCTION dawdle();
				CREATE TRIGGER dawdle BEFORE INSERT ON _puzzleq.file EXECUTE FUNCTION dawdle()`)
			direct.setDefault("statement_timeout", "200ms")
			direct.setDefault("idle_in_transaction_session_timeout", "1ms")
			l := direct.launcher
			if pooled {
				l.databaseURL = testenv.ThroughOneConnection(t, l.databaseURL)
			}
			l.enqueue(onePack)
			l.enqueue(threePacks, "--dry-run")
			l.run("worker", "--drain")
			direct.setDefault("statement_timeout", "0")
			direct.db.Reset()
			direct.verify(onePack)
		})
	}
}

// Each attempt leaves dead rows behind.
func TestErrorThatRepeatsBacksOffAndIsNamed(t *testing.T) {
	t.Parallel()
	for code, attempts := range map[string]int{"query_canceled": 6, "out_of_memory": 3} {
		t.Run(code, func(t *testing.T) {
			c := newCluster(t)
			c.enqueue(onePack, "--max-attempts", "1")
			c.exec(`CREATE SEQUENCE refusals;
				CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN PERFORM nextval('refusals'); RAISE ` + code + `; END $$;
				CREATE TRIGGER refuse AFTER INSERT ON _puzzleq.outcome EXECUTE FUNCTION refuse()`)
			began := time.Now()
			worker := c.worker()
			c.awaitCount(1, fmt.Sprint("refusals WHERE last_value >= ", attempts))
			if waited := time.Since(began); waited < 9*second/2 {
				t.Errorf("%d attempts in %v", attempts, waited)
			}
			c.awaitCount(1, "_puzzleq.worker WHERE trouble LIKE 'waiting for Postgres: record a pack: %"+code+"%'")
			c.exec(`DROP TRIGGER refuse ON _puzzleq.outcome`)
			c.verify(onePack)
			c.expectNoCharge()
			worker.expectQuiet()
		})
	}
}

// No other process is there to help, and the silent transaction keeps its locks until the same one ends it.
func TestConnectionGoesSilent(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]struct {
		at   point
		fate fate
	}{
		"storing": {storeCopy, silenceBefore}, "stored": {storeCommit, silenceAfter}, "reading": {packRead, silenceBefore},
		"copying": {recordCopy, silenceBefore}, "committed": {recordCommit, silenceAfter}, "renewing": {renewal, silenceAfter},
	} {
		t.Run(name, func(t *testing.T) {
			c := newCluster(t)
			proxied, proxy := c.viaPostgresProxy()
			trap := proxy.arm(fault.at)
			trap.fate <- fault.fate
			proxied.runner(onePack).expectExit(0)
			trap.await(t)
			c.verify(onePack)
			c.expectCount(0, "attempts WHERE outcome <> 'solved'")
		})
	}
}

// The role that the login becomes may neither see nor end the login's backends.
func TestSilenceUnderALoginThatChangesItsRole(t *testing.T) {
	c := newDirectCluster(t)
	login := "login_" + strings.ToLower(rand.Text())
	c.exec(strings.ReplaceAll(`CREATE ROLE LOGIN_owner; CREATE ROLE LOGIN login NOINHERIT IN ROLE LOGIN_owner; ALTER ROLE LOGIN SET role = LOGIN_owner;
		GRANT ALL ON SCHEMA _puzzleq TO LOGIN_owner; GRANT ALL ON ALL TABLES IN SCHEMA _puzzleq TO LOGIN_owner`, "LOGIN", login))
	c.enqueue(onePack)
	proxied, proxy := c.viaPostgresProxy()
	proxied.databaseURL = strings.Replace(proxied.databaseURL, "postgres@", login+"@", 1)
	trap := proxy.arm(recordCopy)
	trap.fate <- silenceBefore
	proxied.run("worker", "--drain")
	trap.await(t)
	c.verify(onePack)
}

// The proxy stands for the buffers of a slow link, which take a write at once and pass it on much later.
func TestSlowLinkIsNotTakenForSilence(t *testing.T) {
	c := newCluster(t)
	noise, path := make([]byte, 1<<19), filepath.Join(t.TempDir(), "noise.in")
	_, _ = rand.Read(noise)
	test.Check(t, os.WriteFile(path, hex.AppendEncode([]byte("2 2\n/\\\n"), noise), 0o600))
	proxied, proxy := c.viaPostgresProxy()
	trap := proxy.arm(point{"INSERT INTO _puzzleq.blob (", "\x28\xb5\x2f\xfd"}) // a zstd frame
	producer := proxied.start(nil, "enqueue", path)
	trap.await(t)
	c.awaitCount(1, "pg_stat_activity WHERE datname = current_database() AND wait_event = 'ClientRead' AND xact_start < now() - "+seconds(14))
	trap.fate <- deliver
	producer.expectExit(0)
	c.expectCount(1, "files")
}

func TestLongStatementIsNotTakenForSilence(t *testing.T) {
	c := newCluster(t)
	c.enqueue(onePack)
	obstacle := test.Must(c.db.Begin(t.Context()))
	defer func() { _ = obstacle.Rollback(t.Context()) }()
	test.Must(obstacle.Exec(t.Context(), `LOCK _puzzleq.outcome IN SHARE MODE`))
	c.worker()
	c.awaitCount(1, "_puzzleq.worker WHERE trouble LIKE '%holds a lock%'")
	c.awaitCount(1, "pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock' AND query_start < now() - "+seconds(14))
	test.Check(t, obstacle.Rollback(t.Context()))
	c.verify(onePack)
}

func TestPoolerWithOneConnectionIsEnough(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	url := testenv.DirectDatabaseURL(t)
	pooled := launcher{t: t, binary: binary, databaseURL: testenv.ThroughOneConnection(t, url)}
	pooled.run("status") // the first start
	c := connect(t, testenv.Home(t), url)
	pooled.redisURL = c.redisURL
	worker := pooled.worker()
	pooled.runner(threePacks).expectExit(1)
	c.verify(threePacks)
	c.expectCount(0, "_puzzleq.heartbeat WHERE backend IS NOT NULL")
	for _, command := range [][]string{
		{"results", "three", "--format", "csv"}, {"diff", "three", "three"}, {"sql", "table batches"}, {"retry", "three", "--all"}, {"cancel", "three"},
	} {
		if p := pooled.start(nil, command...); p.status() > 1 {
			t.Errorf("%s exits with %d", command[0], p.status())
		}
	}
	worker.signal(syscall.SIGTERM)
	worker.expectExit(0)

	hog := test.Must(pgx.Connect(t.Context(), pooled.databaseURL))
	test.Must(hog.Exec(t.Context(), "BEGIN"))
	waiter := pooled.start(nil, "status")
	waiter.awaitLog("a pooler has none to spare")
	test.Must(hog.Exec(t.Context(), "COMMIT"))
	test.Check(t, hog.Close(t.Context()))
	waiter.expectExit(0)
}
