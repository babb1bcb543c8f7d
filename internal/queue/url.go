package queue

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/puzzleq/puzzleq/internal/local"
)

const dialTimeout = 2 * time.Second

// ErrBadURL reports a URL that cannot be parsed. The error never quotes the URL, which may hold a password.
var ErrBadURL = errors.New("the Redis URL is not valid")

// CheckURL returns the error that [Open] would give for a malformed url, without connecting.
func CheckURL(url string) error {
	_, err := parseURL(url)
	return err
}

// A server is one Redis, or the current master of a set of sentinels.
type server struct {
	where     string
	newClient func() *redis.Client
}

func parseURL(url string) (server, error) {
	parse, form := parsePlain, "redis://user:password@host:6379/0"
	if scheme, _, _ := strings.Cut(url, ":"); strings.Contains(url, "master_name=") || strings.Contains(scheme, "sentinel") {
		parse, form = parseSentinel, "redis://sentinel1:26379/0?addr=sentinel2:26379&master_name=NAME&username=user&password=password"
	}
	// Drop the parsers' errors, which can quote the password. Refuse an unescaped #, which would turn part of the
	// password into the host name.
	s, valid := parse(url)
	if !valid || strings.Contains(url, "#") {
		return s, fmt.Errorf("%w: write %s, or rediss:// for TLS, and percent-encode special characters in the password", ErrBadURL, form)
	}
	return s, nil
}

func parsePlain(url string) (s server, valid bool) {
	o, err := redis.ParseURL(url)
	if err != nil {
		return s, false
	}
	o.ContextTimeoutEnabled, o.DialerRetries, o.DialTimeout, o.MaxRetries = true, 1, cmp.Or(o.DialTimeout, dialTimeout), cmp.Or(o.MaxRetries, 1)
	dial := redis.NewDialer(o)
	o.Dialer = func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := dial(ctx, network, address)
		return conn, cmp.Or(local.WhyUnreachable(err), err)
	}
	return server{o.Addr, func() *redis.Client { return redis.NewClient(new(*o)) }}, true
}

func parseSentinel(url string) (s server, valid bool) {
	o, err := redis.ParseFailoverURL(url)
	// Refuse the options that send commands to a replica: a queue must write, and the client would panic.
	if err != nil || o.MasterName == "" || o.ReplicaOnly || o.RouteByLatency || o.RouteRandomly {
		return s, false
	}
	o.ContextTimeoutEnabled, o.DialerRetries, o.DialTimeout, o.MaxRetries = true, 1, cmp.Or(o.DialTimeout, dialTimeout), cmp.Or(o.MaxRetries, 1)
	if o.TLSConfig != nil {
		// The parser sets this to the first sentinel's name. If it is empty, each certificate is checked against the
		// host that was dialled.
		o.TLSConfig.ServerName = ""
	}
	where := fmt.Sprintf("the master %q of the sentinels %s", o.MasterName, strings.Join(o.SentinelAddrs, ", "))
	return server{where, func() *redis.Client { return redis.NewFailoverClient(new(*o)) }}, true
}
