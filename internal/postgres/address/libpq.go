package address

import (
	"cmp"
	"context"
	"crypto/tls"
	"fmt"
	"net"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
)

var (
	// needless lists the libpq options that are ignored. They neither choose the server nor protect the connection, and
	// package postgres detects dead connections by itself.
	needless = []string{"tcp_user_timeout", "load_balance_hosts", "sslcompression", "sslkeylogfile", "gsslib", "gssdelegation", "tty", "authtype"}
	// unsupported options ask for a check or a login that pgx lacks. Ignoring one would weaken the connection.
	unsupported = []string{
		"sslcrl", "sslcrldir", "requirepeer", "scram_client_key", "scram_server_key",
		"oauth_issuer", "oauth_client_id", "oauth_client_secret", "oauth_scope",
	}
	// variables names the environment variable of each libpq option that pgx does not read from the environment.
	variables = map[string]string{
		"gssencmode": "PGGSSENCMODE", "requiressl": "PGREQUIRESSL", "requirepeer": "PGREQUIREPEER", "sslcrl": "PGSSLCRL", "sslcrldir": "PGSSLCRLDIR",
		"ssl_min_protocol_version": "PGSSLMINPROTOCOLVERSION", "ssl_max_protocol_version": "PGSSLMAXPROTOCOLVERSION", "hostaddr": "PGHOSTADDR",
	}
	tlsVersions = map[string]uint16{"": 0, "tlsv1": tls.VersionTLS10, "tlsv1.1": tls.VersionTLS11, "tlsv1.2": tls.VersionTLS12, "tlsv1.3": tls.VersionTLS13}
)

// options holds the URL parameters that pgx does not know. pgx sends them to the server as settings, and the server
// refuses those that are libpq options, so they must be removed first.
type options map[string]string

// take removes an option, and returns its value from the URL or else from the environment. givenAs is the name of the
// option or of the variable, for error messages.
func (o options) take(name string) (value, givenAs string) {
	defer delete(o, name)
	if value, inURL := o[name]; inURL || variables[name] == "" {
		return value, name
	}
	return os.Getenv(variables[name]), variables[name]
}

func applyLibpqOptions(config *pgconn.Config) error {
	o := options(config.RuntimeParams)
	for _, name := range needless {
		o.take(name)
	}
	for _, name := range unsupported {
		if value, givenAs := o.take(name); value != "" {
			return fmt.Errorf("puzzleq cannot do what %s asks for; leave it out", givenAs)
		}
	}
	if mode, givenAs := o.take("gssencmode"); mode != "" && mode != "prefer" && mode != "disable" {
		return fmt.Errorf("puzzleq cannot encrypt with GSSAPI, as %s asks; for TLS in its place, add gssencmode=disable and sslmode=require to the URL", givenAs)
	}
	fallback, _ := o.take("fallback_application_name")
	o["application_name"] = cmp.Or(o["application_name"], fallback)
	return cmp.Or(o.applyKeepalives(config), o.applyRequiredTLS(config), o.applyTLSVersions(config), o.applyHostAddresses(config))
}

// applyRequiredTLS drops the attempts without TLS. As in libpq, a Unix socket needs none.
func (o options) applyRequiredTLS(config *pgconn.Config) error {
	value, givenAs := o.take("requiressl")
	if !strings.HasPrefix(value, "1") {
		return nil
	}
	if !dropWays(config, func(way *pgconn.FallbackConfig) bool {
		return way.TLSConfig == nil && !strings.HasPrefix(way.Host, "/")
	}) {
		return fmt.Errorf("%s asks for TLS, and sslmode=disable forbids it; leave out one of the two", givenAs)
	}
	return nil
}

func (o options) applyKeepalives(config *pgconn.Config) error {
	var failure error
	number := func(name string, unset int) int {
		text, _ := o.take(name)
		n, err := strconv.Atoi(cmp.Or(text, strconv.Itoa(unset)))
		if err != nil && failure == nil {
			failure = fmt.Errorf("%s takes a whole number", name)
		}
		return n
	}
	dialer := &net.Dialer{Timeout: config.ConnectTimeout, KeepAlive: -1, KeepAliveConfig: net.KeepAliveConfig{
		Enable:   number("keepalives", 1) != 0,
		Idle:     time.Duration(max(number("keepalives_idle", 0), 0)) * time.Second,
		Interval: time.Duration(max(number("keepalives_interval", 0), 0)) * time.Second,
		Count:    max(number("keepalives_count", 0), 0),
	}}
	config.DialFunc = dialer.DialContext
	return failure
}

func (o options) applyTLSVersions(config *pgconn.Config) error {
	var versions [2]uint16
	for i, name := range []string{"ssl_min_protocol_version", "ssl_max_protocol_version"} {
		text, givenAs := o.take(name)
		var known bool
		if versions[i], known = tlsVersions[strings.ToLower(text)]; !known {
			return fmt.Errorf("%s takes TLSv1, TLSv1.1, TLSv1.2 or TLSv1.3", givenAs)
		}
	}
	for _, way := range ways(config) {
		if way.TLSConfig != nil {
			way.TLSConfig.MinVersion, way.TLSConfig.MaxVersion = versions[0], versions[1]
		}
	}
	return nil
}

// applyHostAddresses applies the option hostaddr: the nth host is dialled at the nth address, and keeps its name for
// TLS.
func (o options) applyHostAddresses(config *pgconn.Config) error {
	list, givenAs := o.take("hostaddr")
	if list == "" {
		return nil
	}
	hosts, addresses := hostsOf(config), strings.Split(list, ",")
	byName := map[string]string{}
	for i, h := range hosts[:min(len(hosts), len(addresses))] {
		byName[h.name] = addresses[i]
	}
	if len(byName) != len(addresses) || len(hosts) != len(addresses) || strings.HasPrefix(config.Host, "/") {
		return fmt.Errorf("%s needs a different name in host for each address; to connect by address alone, give it as the host", givenAs)
	}
	lookUp := config.LookupFunc
	config.LookupFunc = func(ctx context.Context, name string) ([]string, error) {
		return lookUp(ctx, cmp.Or(byName[name], name))
	}
	return nil
}
