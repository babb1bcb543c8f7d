package faults

import (
	"archive/zip"
	"bytes"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"

	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/internal/testenv"
)

// A service is what docker-compose.yml says of one container.
type service struct {
	Command     []string
	Environment map[string]string
	ReadOnly    bool `yaml:"read_only"`
	Tmpfs       []string
	Volumes     []yaml.Node
}

func composeServices(t *testing.T) map[string]service {
	var file struct{ Services map[string]service }
	test.Check(t, yaml.Unmarshal(test.Must(os.ReadFile("../../docker-compose.yml")), &file))
	return file.Services
}

func TestComposeHasNoDefaultPassword(t *testing.T) {
	services := composeServices(t)
	postgres, redis := services["postgres"], services["redis"]
	for _, password := range []string{postgres.Environment["POSTGRES_PASSWORD"], redis.Command[slices.Index(redis.Command, "--requirepass")+1]} {
		// This form stops Compose if the variable is unset or empty.
		advice, required := strings.CutPrefix(password, "${PUZZLEQ_PASSWORD:?make one with: ")
		if !required {
			t.Fatalf("the password is %s", password)
		}
		shell := exec.Command("sh", "-ec", strings.ReplaceAll(strings.TrimSuffix(advice, "}"), "$$", "$"))
		shell.Dir = t.TempDir()
		test.Check(t, shell.Run())
		made := filepath.Join(shell.Dir, ".env")
		if line := test.Must(os.ReadFile(made)); !regexp.MustCompile(`^PUZZLEQ_PASSWORD=\w{32}\n$`).Match(line) || test.Must(os.Stat(made)).Mode() != 0o600 {
			t.Errorf("the advice has made %q, with the mode %v", line, test.Must(os.Stat(made)).Mode())
		}
	}
}

// contain returns a launcher whose processes have a service's user, file system and environment. Its volumes are folders under dir.
func (l launcher) contain(s service, dir string) launcher {
	l.wrapper = []string{testenv.Program(l.t, "bwrap"), "--unshare-user", "--uid", "10001", "--gid", "10001", "--cap-drop", "ALL", "--die-with-parent",
		"--proc", "/proc", "--dev", "/dev", "--remount-ro", "/dev", "--dir", "/tmp", "--ro-bind", l.binary, "/puzzleq", "--chdir", "/",
		"--clearenv", "--setenv", "HOME", "/home/puzzleq", "--setenv", "GORACE", raceOptions}
	add := func(args ...string) { l.wrapper = append(l.wrapper, args...) }
	for _, system := range []string{"/usr", "/lib", "/lib64"} {
		add("--ro-bind-try", system, system)
	}
	for _, path := range s.Tmpfs {
		add("--tmpfs", path)
	}
	for _, volume := range s.Volumes {
		var input struct{ Target string }
		if name, target, named := strings.Cut(volume.Value, ":"); named {
			test.Check(l.t, os.MkdirAll(filepath.Join(dir, name), 0o700))
			add("--bind", filepath.Join(dir, name), target)
		} else if test.Check(l.t, volume.Decode(&input)); input.Target != "" {
			add("--ro-bind", filepath.Join(dir, "input"), input.Target)
		}
	}
	if s.ReadOnly {
		add("--remount-ro", "/")
	}
	for name, value := range s.Environment {
		add("--setenv", name, regexp.MustCompile(`\$\{\w+:-\}`).ReplaceAllString(value, ""))
	}
	add("--setenv", "PUZZLEQ_DATABASE_URL", l.databaseURL, "--setenv", "PUZZLEQ_REDIS_URL", l.redisURL)
	l.binary = "/puzzleq"
	return l
}

// up starts a service's command on a free port of loopback, and returns its address.
func (l launcher) up(s service, logged string) string {
	p := l.start(nil, append(slices.Clone(s.Command[:len(s.Command)-1]), "127.0.0.1:0")...)
	p.awaitLog(logged)
	return "http://" + regexp.MustCompile(logged + `.*?(127\.0\.0\.1:\d+)`).FindStringSubmatch(p.stderr.String())[1]
}

func zipOf(files map[string][]byte) []byte {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for name, data := range files {
		test.Must(test.Must(w.CreateHeader(&zip.FileHeader{Name: name})).Write(data))
	}
	test.MustDo(w.Close())
	return archive.Bytes()
}

func TestComposeServicesWorkWithinTheirLimits(t *testing.T) {
	c, services, dir := newCluster(t), composeServices(t), t.TempDir()
	if output, err := exec.Command(testenv.Program(t, "bwrap"), "--unshare-user", "--ro-bind", "/", "/", "--proc", "/proc", "true").CombinedOutput(); err != nil {
		t.Skipf("this system allows no user namespaces: %s", output)
	}
	network, _ := c.viaPostgresProxy()
	network, _ = network.viaRedisProxy()
	worker, web, cli := network.contain(services["worker"], dir), network.contain(services["web"], dir), network.contain(services["cli"], dir)

	// It is too large to wait in memory.
	archive := zipOf(map[string][]byte{"1.in": []byte("2 1\n//\n0 0\n"), "noise.bin": test.Must(io.ReadAll(io.LimitReader(rand.NewChaCha8([32]byte{}), 6<<20)))})
	test.Check(t, os.Mkdir(filepath.Join(dir, "input"), 0o755))
	test.Check(t, os.WriteFile(filepath.Join(dir, "input", "outer.zip"), zipOf(map[string][]byte{"inner.zip": archive}), 0o644))

	ask := func(method, url, token string, body []byte) {
		t.Helper()
		request := test.Must(http.NewRequestWithContext(t.Context(), method, url, bytes.NewReader(body)))
		request.Header = http.Header{"Authorization": {"Bearer " + token}, "Accept": {"application/json"}}
		response := test.Must(http.DefaultTransport.RoundTrip(request))
		defer response.Body.Close()
		if text := test.Must(io.ReadAll(response.Body)); response.StatusCode != http.StatusOK {
			t.Fatalf("%s: %s\n%s", url, response.Status, text)
		}
	}
	metrics, site := worker.up(services["worker"], "serving metrics"), web.up(services["web"], "serving the page")
	ask(http.MethodPost, site+"/enqueue?batch=uploaded&filename=a.zip&wait=600", strings.TrimSpace(web.run("local", "token")), archive)
	ask(http.MethodGet, metrics+"/readyz", "", nil)
	cli.run("enqueue", "/input", "--name", "archive", "--wait")
	c.expectCount(2, "files WHERE state = 'solved'")
	if exported := cli.run("export", "archive", "-"); !strings.Contains(exported, "There are no cycles.") {
		t.Errorf("the export is %q", exported)
	}
}
