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

// stragglers is how long other hosts have to accept a connection once one will do. A dead host never does.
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

// dropWays takes attempts out of config, unless it would leave none.
func dropWays(config *pgconn.Config, unwanted func(*pgconn.FallbackConfig) bool) (done bool) {
	kept := slices.DeleteFunc(ways(config), unwanted)
	if len(kept) == 0 {
		return false
	}
	config.Host, config.Port, config.TLSConfig, config.Fallbacks = kept[0].Host, kept[0].Port, kept[0].TLSConfig, kept[1:]
	return true
}

// aim leaves config only the ways to h.
func (h host) aim(config *pgconn.Config) {
	dropWays(config, func(way *pgconn.FallbackConfig) bool { return host{way.Host, way.Port} != h })
}

// A Leader is the host of a URL that all new connections go to. By itself pgx takes the first
// host that answers, even a primary that has been replaced, and waits for each dead one every time.
type Leader struct {
	config *pgx.ConnConfig
	hosts  []host
	onMove func()

	elections singleflight.Group
	elected   atomic.Pointer[candidate]
	trusted   atomic.Bool
}

// NewLeader calls onMove whenever another host takes over. Unless the URL
// has target_session_attrs, it makes config accept only a primary among several hosts.
func NewLeader(config *pgx.ConnConfig, onMove func()) *Leader {
	l := &Leader{config: config, hosts: hostsOf(&config.Config), onMove: onMove}
	if reflect.ValueOf(config.ValidateConnect).Pointer() == reflect.ValueOf(pgconn.ValidateConnectTargetSessionAttrsPreferStandby).Pointer() {
		l.hosts = nil // the choice is left to pgx
	}
	if len(l.hosts) > 1 && config.ValidateConnect == nil {
		// A standby may lag, and a producer reads back what it has written.
		config.ValidateConnect = pgconn.ValidateConnectTargetSessionAttrsPrimary
	}
	return l
}

// Doubt has the next connection look at all hosts again.
func (l *Leader) Doubt() { l.trusted.Store(false) }

// Aim points a copy of the URL's settings at the leader.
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

// A candidate is what a host says of itself.
type candidate struct {
	host
	// timeline is a number of fixed width that each promotion within the cluster raises.
	// Both are empty for a standby, and for a server that will not say.
	cluster, timeline string
	writable          bool
	err               error
}

// replaces reports whether old is an earlier primary. Timelines say so only within one cluster.
// Across two, as after a move by dump or logical replication, the old one is that which was made read-only.
func (c candidate) replaces(old candidate) bool {
	switch {
	case c.cluster == "" || old.cluster == "":
		return false
	case c.cluster == old.cluster:
		return c.timeline > old.timeline
	}
	return c.writable && !old.writable
}

// choose takes the latest primary of each cluster. It prefers one that can write, then one that has told its timeline, then the first.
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
