// Package address reads a database URL as psql would, and finds the primary among its hosts.
package address

import (
	"errors"
	"fmt"
	"regexp"
	"runtime"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

const connectTimeout = 4 * time.Second

// IdleLimit is how long an unused connection stays open. It is short, so that a process soon frees its connections for
// others.
const IdleLimit = 2 * time.Second

// ErrBadURL reports a URL that [Parse] cannot read. The error never quotes the URL, which may hold a password.
var ErrBadURL = errors.New("the database URL is not valid")

// Parse returns the settings for a pool of connections to url.
func Parse(url string) (*pgxpool.Config, error) {
	config, err := pgxpool.ParseConfig(url)
	// Drop the parser's error, which can quote the password.
	if err != nil || misread(url, config.ConnConfig) {
		return nil, fmt.Errorf("%w: write postgres://user:password@host:5432/database, percent-encode special characters "+
			"in the password, and check the PG* variables and any certificate file that it names", ErrBadURL)
	}
	conn := config.ConnConfig
	if conn.ConnectTimeout == 0 {
		conn.ConnectTimeout = connectTimeout
	}
	if err := applyLibpqOptions(&conn.Config); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrBadURL, err)
	}
	if conn.RuntimeParams["application_name"] == "" {
		conn.RuntimeParams["application_name"] = "puzzleq"
	}
	conn.RuntimeParams["client_encoding"] = "UTF8"
	// A prepared statement would keep a plan made while the tables were empty,
	// and would not survive a transaction pooler.
	conn.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	if !strings.Contains(url, "pool_max_conns") {
		config.MaxConns = int32(min(runtime.GOMAXPROCS(0)+6, 24))
	}
	if !strings.Contains(url, "pool_max_conn_idle_time") {
		config.MaxConnIdleTime = IdleLimit
	}
	if !strings.Contains(url, "pool_health_check_period") {
		config.HealthCheckPeriod = IdleLimit / 4
	}
	return config, nil
}

var (
	// cutPassword matches a URL in which an unescaped @ or / ends the password early.
	cutPassword = regexp.MustCompile(`^postgres(ql)?://([^/@]*@[^/]*|[^/?]*/[^?]*)@`)
	settingName = regexp.MustCompile(`^[\w.]+$`)
)

// misread reports whether part of the URL's password would be parsed as a host, a database or the name of a setting.
// Connection errors print all of those.
func misread(url string, config *pgx.ConnConfig) bool {
	for name := range config.RuntimeParams {
		if !settingName.MatchString(name) {
			return true
		}
	}
	return cutPassword.MatchString(url)
}
