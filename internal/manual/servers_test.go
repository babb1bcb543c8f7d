package manual

import (
	"crypto/rand"
	"strings"
	"testing"

	"github.com/redis/go-redis/v9"

	"github.com/puzzleq/puzzleq/internal/local"
	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/internal/testenv"
)

// asynq would leak a connection each time that it is refused its channel.
func TestRedisLoginOfTheManualIsRefusedNothing(t *testing.T) {
	t.Parallel()
	url, _, err := local.Redis(testenv.Home(t)).Start(t.Context())
	test.Check(t, err)
	admin := redis.NewClient(test.Must(redis.ParseURL(url)))
	defer admin.Close()
	var command []any
	for word := range strings.FieldsSeq(blocks(t, "servers.md")["A Redis login"][0]) {
		command = append(command, word)
	}
	test.Check(t, admin.Do(t.Context(), command...).Err())

	u := newUser(t, testenv.DatabaseURL(t), strings.Replace(url, "unix://", "unix://puzzleq:password@", 1)+"?db=2")
	u.write(map[string]string{"tests/a.in": oneCycle})
	u.run(1, `puzzleq run tests --timeout 1ns --max-attempts 2`)
	u.run(0, `puzzleq retry tests; puzzleq worker --drain`)
	u.sql(`select state from files`).prints("state", "solved")
	for _, refusal := range test.Must(admin.ACLLog(t.Context(), 10).Result()) {
		t.Errorf("Redis has refused the %s %s", refusal.Reason, refusal.Object)
	}
}

func TestPrivateServerIgnoresTheSettingsForOthers(t *testing.T) {
	t.Parallel()
	u := newUser(t, "", "")
	u.write(map[string]string{"tests/a.in": oneCycle})
	u.env = append(u.env, "PGSSLMODE=verify-full", "PGSSLCERTMODE=require", "PGSERVICE=elsewhere", "PGCHANNELBINDING=require",
		"PGOPTIONS=-c default_transaction_read_only=on", "PGTARGETSESSIONATTRS=standby", "PGREQUIREAUTH=scram-sha-256", "PGDATA=/nowhere")
	u.run(0, `puzzleq run tests`)
	u.sql(`select longest from mazes`).prints("longest", "4")
	u.run(0, `puzzleq __complete status ''`).shows(`^tests\b`)
}

func TestRevokeClosesEveryView(t *testing.T) {
	t.Parallel()
	u := newUser(t, testenv.DirectDatabaseURL(t), "")
	role := "anon_" + strings.ToLower(rand.Text())
	u.run(0, `puzzleq status`)
	u.psql(strings.ReplaceAll(`create role anon; grant all on all tables in schema public to anon; `+blocks(t, "servers.md")["Who can read"][0], "anon", role))
	u.sql(`select table_name from information_schema.table_privileges where grantee = '` + role + `'`).prints("table_name")
}
