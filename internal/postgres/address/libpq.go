package address

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
)

var (
	// needless options neither choose the server nor protect the connection, and we have our own way with silence.
	needless = []string{"tcp_user_timeout", "load_balance_hosts", "sslcompression", "sslkeylogfile", "gsslib", "gssdelegation", "tty", "authtype"}
	// unsupported options ask for a check or a login that pgx lacks. Ignoring one would weaken the connection.
	unsupported = []string{
		"sslcrl", "sslcrldir", "requirepeer", "scram_client_key", "scram_server_key",
		"oauth_issuer", "oauth_client_id", "oauth_client_secret", "oauth_scope",
	}
	tlsVersions = map[string]uint16{"": 0, "tlsv1": tls.VersionTLS10, "tlsv1.1": tls.VersionTLS11, "tlsv1.2": tls.VersionTLS12, "tlsv1.3": tls.VersionTLS13}
)

// options are the parameters that pgx does not know. It sends them to the server as settings, which refuses libpq's own.
type options map[string]string

func (o options) take(name string) string {
	defer delete(o, name)
	return o[name]
}

func applyLibpqOptions(config *pgconn.Config) error {
	o := options(config.RuntimeParams)
	for _, name := range needless {
		o.take(name)
	}
	for _, name := range unsupported {
		if o.take(name) != "" {
			return fmt.Errorf("puzzleq cannot do what %s asks for; leave it out", name)
		}
	}
	if o.take("gssencmode") == "require" {
		return errors.New("puzzleq cannot encrypt with GSSAPI; write sslmode=require in place of gssencmode=require")
	}
	if o.take("requiressl") == "1" {
		return errors.New("write sslmode=require in place of requiressl=1")
	}
	o["application_name"] = cmp.Or(o["application_name"], o.take("fallback_application_name"))
	return cmp.Or(o.applyKeepalives(config), o.applyTLSVersions(config), o.applyHostAddresses(config))
}

func (o options) applyKeepalives(config *pgconn.Config) error {
	var failure error
	number := func(name string, unset int) int {
		n, err := strconv.Atoi(cmp.Or(o.take(name), strconv.Itoa(unset)))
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
	lowest, knowsLowest := tlsVersions[strings.ToLower(o.take("ssl_min_protocol_version"))]
	highest, knowsHighest := tlsVersions[strings.ToLower(o.take("ssl_max_protocol_version"))]
	if !knowsLowest || !knowsHighest {
		return errors.New("ssl_min_protocol_version and ssl_max_protocol_version take TLSv1, TLSv1.1, TLSv1.2 or TLSv1.3")
	}
	for _, way := range ways(config) {
		if way.TLSConfig != nil {
			way.TLSConfig.MinVersion, way.TLSConfig.MaxVersion = lowest, highest
		}
	}
	return nil
}

// applyHostAddresses keeps each host's name for TLS, and dials the address at its place in hostaddr.
func (o options) applyHostAddresses(config *pgconn.Config) error {
	list := o.take("hostaddr")
	if list == "" {
		return nil
	}
	hosts, addresses := hostsOf(config), strings.Split(list, ",")
	byName := map[string]string{}
	for i, h := range hosts[:min(len(hosts), len(addresses))] {
		byName[h.name] = addresses[i]
	}
	if len(byName) != len(addresses) || len(hosts) != len(addresses) || strings.HasPrefix(config.Host, "/") {
		return errors.New("hostaddr needs a different name in host for each of its addresses; an address by itself goes in host")
	}
	lookUp := config.LookupFunc
	config.LookupFunc = func(ctx context.Context, name string) ([]string, error) {
		return lookUp(ctx, cmp.Or(byName[name], name))
	}
	return nil
}
