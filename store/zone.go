package store

import (
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
)

// useLocalZone gives a transaction the time zone of this process, unless PGTZ or the URL has chosen one.
// If the server does not know that zone's name, the zone's present offset is used.
func useLocalZone(ctx context.Context, conn *pgx.Conn) error {
	for name := range conn.Config().RuntimeParams {
		if strings.EqualFold(name, "timezone") {
			return nil
		}
	}
	_, offset := time.Now().Zone()
	if _, err := conn.Exec(ctx, fmt.Sprintf(`SET LOCAL TIME ZONE INTERVAL '%d seconds'; SAVEPOINT zone`, offset)); err != nil {
		return err
	}
	_, err := conn.Exec(ctx, `SELECT set_config('TimeZone', $1, true)`, pgx.QueryExecModeExec, localZoneName())
	if err != nil {
		_, err = conn.Exec(ctx, `ROLLBACK TO zone`)
	}
	return err
}

// localZoneName returns a name such as Europe/Berlin. Package time knows the name only if TZ is set, so it falls back
// on the link /etc/localtime.
func localZoneName() string {
	name := time.Local.String()
	if link, err := os.Readlink("/etc/localtime"); name == "Local" && err == nil {
		name = link
	}
	if _, inDatabase, found := strings.Cut(name, "zoneinfo/"); found {
		return inDatabase
	}
	return name
}
