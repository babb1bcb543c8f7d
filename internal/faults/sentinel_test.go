package faults

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/puzzleq/puzzleq/internal/local"
	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/internal/testenv"
)

// certify returns the settings of a server that is only the given host, and adds its certificate to the file of trusted ones.
func certify(trusted *os.File, host string) *tls.Config {
	public, private, err := ed25519.GenerateKey(nil)
	test.MustDo(err)
	template := &x509.Certificate{NotAfter: time.Now().Add(time.Hour), DNSNames: []string{host}}
	if ip := net.ParseIP(host); ip != nil {
		template.DNSNames, template.IPAddresses = nil, []net.IP{ip}
	}
	certificate := test.Must(x509.CreateCertificate(rand.Reader, template, template, public, private))
	test.MustDo(pem.Encode(trusted, &pem.Block{Type: "CERTIFICATE", Bytes: certificate}))
	return &tls.Config{Certificates: []tls.Certificate{{Certificate: [][]byte{certificate}, PrivateKey: private}}}
}

// The sentinel is reached by a name, and gives an address for the master.
func TestSentinelOverTLSChecksEachHostsOwnName(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("SSL_CERT_FILE is not read here")
	}
	c := newCluster(t)
	trusted := test.Must(os.Create(filepath.Join(t.TempDir(), "trusted.pem")))
	defer trusted.Close()
	byName, byAddress := certify(trusted, "localhost"), certify(trusted, "127.0.0.1")
	// Reading the system's certificates too would take a good part of the time for a dial.
	c.env = []string{"SSL_CERT_FILE=" + trusted.Name(), "SSL_CERT_DIR=" + t.TempDir()}
	socket := c.redisSocket()
	for master, status := range map[*tls.Config]int{byAddress: 0, byName: 3} {
		sentinel := newProxy(t, byName, startSentinel(t, newProxy(t, master, socket).addresses[0])).addresses[0]
		c.redisURL = "rediss://" + strings.Replace(sentinel, "127.0.0.1", "localhost", 1) + "/0?master_name=jobs"
		worker := c.start(nil, "worker", "--drain")
		if worker.expectExit(status); status != 0 {
			worker.awaitLog("certificate")
		}
	}
}

// startSentinel returns the socket of a sentinel that watches master under the name "jobs".
func startSentinel(t *testing.T, master string) (socket string) {
	t.Helper()
	dir := testenv.Home(t)
	config := "port 0\nunixsocket sentinel.sock\nsentinel monitor jobs " + strings.Replace(master, ":", " ", 1) + " 1\n" +
		"sentinel down-after-milliseconds jobs 5000\nsentinel failover-timeout jobs 5000\n"
	test.Check(t, os.WriteFile(filepath.Join(dir, "sentinel.conf"), []byte(config), 0o600))
	sentinel := exec.CommandContext(t.Context(), testenv.Program(t, "redis-server", "valkey-server"), "sentinel.conf", "--sentinel")
	sentinel.Dir, sentinel.SysProcAttr = dir, noOrphan()
	test.Check(t, sentinel.Start())
	t.Cleanup(func() { _ = sentinel.Wait() })
	socket = filepath.Join(dir, "sentinel.sock")
	client := redis.NewSentinelClient(&redis.Options{Network: "unix", Addr: socket})
	defer client.Close()
	test.Await(t, "the sentinel", func() bool { return client.Ping(t.Context()).Err() == nil })
	return socket
}

func TestSentinelMovesWorkersToTheNewMaster(t *testing.T) {
	c := newCluster(t)
	replicaURL := startServer(t, local.Redis(testenv.Home(t)))
	replica := redis.NewClient(test.Must(redis.ParseURL(replicaURL)))
	defer replica.Close()
	addresses := newProxy(t, nil, c.redisSocket(), strings.TrimPrefix(replicaURL, "unix://")).addresses
	host, masterPort, _ := net.SplitHostPort(addresses[0])
	_, replicaPort, _ := net.SplitHostPort(addresses[1])
	c.setRedis("repl-diskless-sync-delay", "0")
	test.Check(t, replica.Do(t.Context(), "CONFIG", "SET", "replica-announce-ip", host, "replica-announce-port", replicaPort).Err())
	test.Check(t, replica.Do(t.Context(), "REPLICAOF", host, masterPort).Err())
	test.Await(t, "the replica's copy", func() bool { return strings.Contains(replica.Info(t.Context()).Val(), "master_link_status:up") })
	address := newProxy(t, nil, startSentinel(t, addresses[0])).addresses[0]
	client := redis.NewSentinelClient(&redis.Options{Addr: address})
	defer client.Close()
	test.Await(t, "the sentinel to find the replica", func() bool { return len(client.Replicas(t.Context(), "jobs").Val()) == 1 })
	sentinel := "redis://" + address + "/0"
	for query, advice := range map[string]string{"": "add ?master_name", "?master_name=job": "no master of that name"} {
		c.redisURL = sentinel + query
		c.start(nil, "worker").awaitLog(advice)
	}
	c.redisURL = sentinel + "?master_name=jobs"

	c.enqueue(threePacks, "--max-attempts", "1")
	worker, trap := c.busyWorker()
	crashServer(t, local.Redis(c.home))
	trap.fate <- deliver
	c.redis = replica
	c.verify(threePacks)
	c.enqueue(onePack, "--wait")
	c.verify(threePacks, onePack)
	c.expectNoCharge()
	worker.expectQuiet()
}
