package faults

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/puzzleq/puzzleq/internal/local"
	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/internal/testenv"
)

const postgresPort, redisPort = 5432, 6379

// A network has the servers on one host, and links to a producer's and three workers'. The test itself uses their Unix sockets.
type network struct {
	*cluster
	servers *host
	links   []link // the producer's first
}

func newNetwork(t *testing.T) *network {
	t.Helper()
	if !*hostsWanted {
		t.Skip("make hosts runs this")
	}
	n := &network{servers: newHost(t)}
	for i := range 4 {
		n.links = append(n.links, newLink(i, n.servers, newHost(t)))
	}
	home := testenv.Home(t)
	postgres := local.Postgres(home)
	url := startServer(t, postgres)
	test.Must(postgres.Stop(t.Context()))
	listenOnTCP(t, postgres)
	for _, server := range []*local.Server{postgres, local.Redis(home)} {
		var err error
		n.servers.do(func() { _, _, err = server.Start(t.Context()) })
		test.Check(t, err)
	}
	n.cluster = connect(t, home, url)
	n.setRedis("protected-mode", "no")
	n.setRedis("port", fmt.Sprint(redisPort))
	return n
}

// listenOnTCP overrides the private server's command line, through a script that comes first on the PATH.
func listenOnTCP(t *testing.T, postgres *local.Server) {
	t.Helper()
	rules := filepath.Join(test.Must(postgres.Status()).DataDir, "pg_hba.conf")
	test.Check(t, os.WriteFile(rules, []byte("local all all trust\nhost all all all trust\n"), 0o600))
	dir := test.Must(os.MkdirTemp("/tmp", "puzzleq-hosts-"))
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	test.Check(t, os.Chmod(dir, 0o755))
	script := fmt.Sprintf("#!/bin/sh\nexec '%s' \"$@\" -c listen_addresses=0.0.0.0\n", testenv.Program(t, "postgres"))
	test.Check(t, os.WriteFile(filepath.Join(dir, "postgres"), []byte(script), 0o755))
	t.Setenv("PATH", dir+":"+os.Getenv("PATH"))
}

// across returns a launcher at the far end of a link.
func (n *network) across(l link, postgresPort, redisPort int) launcher {
	far := n.launcher
	far.host = l.ends[clientsEnd].do
	far.databaseURL = fmt.Sprintf("postgres://postgres@%s:%d/postgres?sslmode=disable", l.address(serversEnd), postgresPort)
	far.redisURL = fmt.Sprintf("redis://%s:%d", l.address(serversEnd), redisPort)
	return far
}

func TestHostsWhoseLinksAreCut(t *testing.T) {
	n := newNetwork(t)
	var workers []*process
	for _, l := range n.links[1:] {
		workers = append(workers, n.across(l, postgresPort, redisPort).worker())
	}
	ctx, endFaults := context.WithCancel(t.Context())
	s := &soak{cluster: n.cluster, ctx: ctx, faults: map[string]int{}}
	began := time.Now()
	var cutters sync.WaitGroup
	for i, l := range n.links {
		busy := "pg_stat_activity WHERE application_name ~ '^puzzleq [0-9a-f-]{36}' AND client_addr = '" + l.address(clientsEnd) + "'"
		cutters.Go(func() { lane{s, rand.New(rand.NewPCG(*soakSeed, uint64(i)))}.cut(l, busy) })
	}
	go func() { cutters.Wait(); endFaults() }()

	producer := n.across(n.links[0], postgresPort, redisPort)
	for i := 0; ctx.Err() == nil; i++ {
		b := batch{name: fmt.Sprint("far", i), size: 40_000, seed: *soakSeed + uint64(i), odd: []file{cutShort}}
		s.batches = append(s.batches, b)
		lane{soak: s}.insist(func() *process { return producer.producer(b, "--max-attempts", "100") })
	}
	lasted := time.Since(began).Round(time.Second)
	n.verify(s.batches...)
	n.expectCount(len(s.batches), "batches WHERE state = 'finished'")
	s.report(lasted)
	for _, worker := range workers {
		n.awaitCount(1, fmt.Sprintf("_puzzleq.worker WHERE name LIKE '%%:%d:%%' AND deadline > now() AND trouble = ''", worker.cmd.Process.Pid))
	}
}

// cut loses a link's packets in each direction and in both, once within the term of a claim and once beyond it.
// It strikes when there are rows in busy, which is in the middle of a transaction.
func (l lane) cut(link link, busy string) {
	for _, round := range l.rng.Perm(6) {
		ends := [][]int{{serversEnd}, {clientsEnd}, {serversEnd, clientsEnd}}[round%3]
		l.pause(12 * time.Second)
		for began := time.Now(); l.count(busy) == 0 && time.Since(began) < 2*longFreeze; {
			l.sleep(10 * time.Millisecond)
		}
		link.drop(ends...)
		l.sleep([]time.Duration{2 * time.Second, longFreeze}[round/3])
		l.pause(4 * time.Second)
		link.drop()
		role := map[bool]string{true: "producer", false: "worker"}[link.number == 0]
		l.note(role + " cut off " + []string{"on the way out", "on the way back", "both ways"}[round%3])
	}
}

func TestHostsWhoseLinksAreSlow(t *testing.T) {
	n := newNetwork(t)
	const files = 200_000
	var batches []batch
	for _, roundTrip := range []time.Duration{0, 2 * time.Millisecond, 10 * time.Millisecond, 50 * time.Millisecond} {
		postgres, redis := n.servers.delay(postgresPort, roundTrip/2), n.servers.delay(redisPort, roundTrip/2)
		var workers []*process
		for _, l := range n.links[1:] {
			workers = append(workers, n.across(l, postgres, redis).worker())
		}
		b := batch{name: fmt.Sprint("delayed ", roundTrip), size: files, seed: uint64(roundTrip)}
		batches = append(batches, b)
		began := time.Now()
		n.across(n.links[0], postgres, redis).enqueue(b, "--wait")
		t.Logf("%6.0f files/s with %v added to each round trip", files/time.Since(began).Seconds(), roundTrip)
		n.settle()
		for _, worker := range workers {
			worker.signal(syscall.SIGTERM)
			worker.expectExit(0)
		}
	}
	n.verify(batches...)
	n.expectNoCharge()
}
