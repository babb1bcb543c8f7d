package address

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"golang.org/x/sync/singleflight"
)

// stragglers is how long the other hosts get to accept a connection after one usable host has answered. Without this
// limit, a dead host would hold up each election until the connect timeout.
const stragglers = 500 * time.Millisecond

type host struct {
	name string
	port uint16
}

// ways lists the attempts that pgx makes at a connection: each host, with TLS and without.
func ways(config *pgconn.Config) []*pgconn.FallbackConfig {
	return append([]*pgconn.FallbackConfig{{Host: config.Host, Port: config.Port, TLSConfig: config.TLSConfig}}, config.Fallbacks...)
}

func hostsOf(config *pgconn.Config) (hosts []host) {
	for _, way := range ways(config) {
		hosts = append(hosts, host{way.Host, way.Port})
	}
	return slices.Compact(hosts)
}

// dropWays removes the unwanted connection attempts from config. If none would be left, it changes nothing and returns
// false.
func dropWays(config *pgconn.Config, unwanted func(*pgconn.FallbackConfig) bool) (done bool) {
	kept := slices.DeleteFunc(ways(config), unwanted)
	if len(kept) == 0 {
		return false
	}
	config.Host, config.Port, config.TLSConfig, config.Fallbacks = kept[0].Host, kept[0].Port, kept[0].TLSConfig, kept[1:]
	return true
}

// aim restricts config to the host h.
func (h host) aim(config *pgconn.Config) {
	dropWays(config, func(way *pgconn.FallbackConfig) bool { return host{way.Host, way.Port} != h })
}

// A Leader chooses which of a URL's hosts all new connections go to. By itself pgx takes the first host that answers,
// even a primary that has been replaced, and waits for each dead host on every connection.
type Leader struct {
	config *pgx.ConnConfig
	hosts  []host
	onMove func()

	elections singleflight.Group
	elected   atomic.Pointer[candidate]
	trusted   atomic.Bool
}

// NewLeader returns a Leader that calls onMove whenever another host takes over. If the URL has several hosts and no
// target_session_attrs, it changes config to accept only a primary.
func NewLeader(config *pgx.ConnConfig, onMove func()) *Leader {
	l := &Leader{config: config, hosts: hostsOf(&config.Config), onMove: onMove}
	if reflect.ValueOf(config.ValidateConnect).Pointer() == reflect.ValueOf(pgconn.ValidateConnectTargetSessionAttrsPreferStandby).Pointer() {
		l.hosts = nil // with prefer-standby, pgx chooses the host
	}
	if len(l.hosts) > 1 && config.ValidateConnect == nil {
		// Require a primary, because a producer reads back what it has written and a standby may lag.
		config.ValidateConnect = pgconn.ValidateConnectTargetSessionAttrsPrimary
	}
	return l
}

// Doubt makes the next connection check all hosts again.
func (l *Leader) Doubt() { l.trusted.Store(false) }

// Aim points config, a copy of the URL's settings, at the chosen host. It chooses one first if that is in doubt.
func (l *Leader) Aim(ctx context.Context, config *pgx.ConnConfig) error {
	if len(l.hosts) < 2 {
		return nil
	}
	if !l.trusted.Load() {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case result := <-l.elections.DoChan("", func() (any, error) { return nil, l.elect(context.WithoutCancel(ctx)) }):
			if result.Err != nil {
				return result.Err
			}
		}
	}
	l.elected.Load().aim(&config.Config)
	return nil
}

// A candidate is a host with what it reported about itself.
type candidate struct {
	host
	// cluster is the system identifier. timeline is a number of fixed width that each promotion within the cluster
	// raises. Both are empty for a standby, and for a server that refuses the query.
	cluster, timeline string
	writable          bool
	err               error
}

// replaces reports whether c has taken over from the primary old. Within one cluster, the later timeline wins. Across
// two clusters, as after a move by dump or logical replication, the old one is the one that was made read-only.
func (c candidate) replaces(old candidate) bool {
	switch {
	case c.cluster == "" || old.cluster == "":
		return false
	case c.cluster == old.cluster:
		return c.timeline > old.timeline
	}
	return c.writable && !old.writable
}

// choose returns the best host, considering only the latest primary of each cluster. It prefers one that can write,
// then one whose timeline is known, then the first in the URL.
func choose(candidates []candidate) (best *candidate, failures error) {
	for i, c := range candidates {
		failures = errors.Join(failures, c.err)
		if c.err != nil || slices.ContainsFunc(candidates, func(other candidate) bool { return other.err == nil && other.cluster == c.cluster && other.replaces(c) }) {
			continue
		}
		if best == nil || c.writable && !best.writable || c.writable == best.writable && c.cluster != "" && best.cluster == "" {
			best = &candidates[i]
		}
	}
	if best == nil {
		return nil, failures
	}
	return best, nil
}

func (l *Leader) elect(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, l.config.ConnectTimeout)
	defer cancel()
	before := cmp.Or(l.elected.Load(), &candidate{})
	dialing, stopDialing := context.WithCancel(ctx)
	defer stopDialing()
	candidates := make([]candidate, len(l.hosts))
	var interviews sync.WaitGroup
	for i, h := range l.hosts {
		interviews.Go(func() {
			c := l.interview(ctx, dialing, h)
			if c.err == nil && before.replaces(c) {
				c.err = fmt.Errorf("%s:%d is a primary that has been replaced by %s:%d", h.name, h.port, before.name, before.port)
			}
			if candidates[i] = c; c.err == nil {
				time.AfterFunc(stragglers, stopDialing)
			}
		})
	}
	interviews.Wait()

	best, err := choose(candidates)
	if err != nil {
		return err
	}
	l.elected.Store(best)
	if l.trusted.Store(true); before.name != "" && before.host != best.host {
		l.onMove()
	}
	return nil
}

func (l *Leader) interview(ctx, dialing context.Context, h host) (c candidate) {
	config := l.config.Copy()
	config.DialFunc = func(_ context.Context, network, address string) (net.Conn, error) {
		return l.config.DialFunc(dialing, network, address)
	}
	h.aim(&config.Config)
	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return candidate{host: h, err: err}
	}
	defer func() { _ = conn.Close(ctx) }()
	c.host = h
	c.err = conn.QueryRow(ctx, `SELECT NOT current_setting('transaction_read_only')::boolean`).Scan(&c.writable)
	err = conn.QueryRow(ctx, `SELECT system_identifier::text, left(pg_walfile_name(pg_current_wal_lsn()), 8) FROM pg_control_system()`).
		Scan(&c.cluster, &c.timeline)
	if _, refused := errors.AsType[*pgconn.PgError](err); !refused {
		c.err = cmp.Or(c.err, err)
	}
	return c
}
