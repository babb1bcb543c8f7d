package faults

import (
	"fmt"
	"sync"
	"syscall"
	"time"

	"github.com/puzzleq/puzzleq/internal/local"
	"github.com/puzzleq/puzzleq/internal/test"
)

const (
	// trapWait is how long a lane waits for traffic to strike. A fault that meets none is not counted.
	trapWait = 3 * time.Second
	// batchEvery paces a producer, so that the files of a run depend little on the machine.
	batchEvery = 3 * time.Second
	// longFreeze is beyond the term of a claim.
	longFreeze = 12 * time.Second
)

// strike does something random to a process that a trap holds.
func (l lane) strike(role string, p *process, held *trap) {
	fault := pick(l, "killed", "killed", "frozen", "stopped by SIGTERM", "cut off before a message", "cut off after a message", "left in silence")
	freeze, fate := time.Duration(l.rng.Int64N(int64(longFreeze))), deliver
	cut, silence := pick(l, cutBefore, cutAfter), pick(l, silenceBefore, silenceAfter)
	if !held.springsWithin(trapWait) {
		return
	}
	switch fault {
	case "killed":
		p.kill()
		fate = cut
	case "frozen":
		p.signal(syscall.SIGSTOP)
		l.sleep(freeze)
		p.signal(syscall.SIGCONT)
	case "stopped by SIGTERM":
		p.signal(syscall.SIGTERM)
		defer p.status()
	case "left in silence":
		fate = silence
	case "cut off before a message":
		fate = cutBefore
	default:
		fate = cutAfter
	}
	held.fate <- fate
	l.note(role + " " + fault)
}

// troubleWorker leaves a live worker behind.
func (l lane) troubleWorker() {
	proxied, link := l.viaPostgresProxy()
	var worker *process
	revive := func() bool {
		if worker != nil && worker.exited() {
			// A worker may be refused at its start, but must sit out whatever comes later.
			if status := worker.status(); status > 0 && (status != 3 || worker.logged("worker started")) {
				l.t.Errorf("a worker exited with status %d:\n%s", status, worker.stderr.String())
			}
		}
		if worker == nil || worker.exited() {
			worker = proxied.start(nil, "worker")
		}
		return worker.logged("worker started")
	}
	for more := true; more; more = l.pause(2 * time.Second) {
		test.Await(l.t, "a worker's start", revive)
		l.strike("worker", worker, link.arm(pick(l, claimCommit, packRead, recordCopy, recordCommit)))
		test.Await(l.t, "a worker's start", revive)
	}
}

func (l lane) produce(name string) {
	proxied, link := l.viaPostgresProxy()
	// A worker that is killed under a suspect file charges it an attempt, and the lanes kill without end.
	policy := []string{"--max-attempts", "100"}
	began := time.Now()
	for n, more := 0, true; more; n++ {
		b := batch{name: fmt.Sprint(name, "-", n), size: l.batchSize / pick(l, 1, 8, 40), seed: l.rng.Uint64(), odd: []file{cutShort}}
		flags := append([]string{"--priority", pick(l, "high", "normal", "low")}, policy...)
		trap := link.arm(pick(l, storeCopy, storeCommit, endCommit))
		first := proxied.producer(b, flags...)
		if l.strike("producer", first, trap); first.status() != 0 {
			l.insist(func() *process { return l.producer(b, flags...) })
		}
		if l.rng.IntN(5) == 0 {
			l.insist(func() *process { return l.start(nil, "cancel", b.name) })
			l.insist(func() *process { return l.start(nil, append([]string{"retry", b.name}, flags...)...) })
			l.note("batch cancelled and retried")
		}
		if l.rng.IntN(2) == 0 {
			l.steer(b, policy)
		}
		l.mu.Lock()
		l.batches = append(l.batches, b)
		l.mu.Unlock()
		more = l.sleep(time.Until(began.Add(time.Duration(n+1) * batchEvery)))
	}
}

// steer has a pause, a change of priority, a cancel and a retry race each other, and then lets the batch go on.
func (l lane) steer(b batch, policy []string) {
	retry := append([]string{"retry", b.name}, policy...)
	var racers sync.WaitGroup
	for _, args := range [][]string{
		{"pause", b.name}, {"resume", b.name, "--priority", pick(l, "high", "normal", "low")},
		pick(l, []string{"cancel", b.name}, []string{"cancel", b.name, cutShort.path}), retry,
	} {
		racers.Go(func() { l.insist(func() *process { return l.start(nil, args...) }) })
	}
	racers.Wait()
	l.pause(time.Second)
	l.insist(func() *process { return l.start(nil, retry...) })
	l.insist(func() *process { return l.start(nil, "resume", b.name) })
	l.note("batch steered in a race")
}

// insist repeats a command, as an operator would, while it finds a server down.
func (l lane) insist(start func() *process) {
	test.Await(l.t, "a command's success", func() bool {
		p := start()
		if p.status() != 0 && (p.status() != 3 || !p.logged("cannot reach")) {
			l.t.Fatalf("puzzleq %s exited with status %d:\n%s", p.cmd.Args[1], p.status(), p.stderr.String())
		}
		return p.status() == 0
	})
}

func (l lane) troubleRedis() {
	server := local.Redis(l.home)
	for l.pause(8 * time.Second) {
		fault := pick(l, "flushed", "restarted empty", "out of memory", "frozen", "lost single keys")
		switch fault {
		case "flushed":
			test.Check(l.t, l.redis.FlushAll(l.t.Context()).Err())
		case "restarted empty":
			crashServer(l.t, server)
			l.pause(2 * time.Second)
			startServer(l.t, server)
		case "out of memory":
			l.setRedis("maxmemory", "1")
			l.pause(3 * time.Second)
			l.setRedis("maxmemory", "0")
		case "frozen":
			signalServer(l.t, server, syscall.SIGSTOP)
			l.pause(4 * time.Second)
			signalServer(l.t, server, syscall.SIGCONT)
		default:
			keys := l.keys(pick(l, "t:*", "pending", "active", "lease"))
			test.Check(l.t, l.redis.Del(l.t.Context(), append(keys, "asynq:queues")...).Err())
		}
		l.note("Redis " + fault)
	}
}

func (l lane) troublePostgres() {
	for l.pause(25 * time.Second) {
		fault := pick(l, "crashed", "read-only", "read-only", "failed over")
		switch fault {
		case "crashed":
			crashServer(l.t, l.pair.primary)
			l.pause(2 * time.Second)
			startServer(l.t, l.pair.primary)
		case "read-only":
			l.makeReadOnly()
			l.pause(6 * time.Second)
			l.setDefault("default_transaction_read_only", "off")
		default:
			crashServer(l.t, l.pair.primary)
			l.pause(2 * time.Second)
			l.pair.promote()
			l.pair.follow(synchronous)
		}
		l.db.Reset()
		l.note("Postgres " + fault)
	}
}
