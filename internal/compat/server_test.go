package compat_test

import (
	"io"
	"mime"
	"net/http"
	"os/exec"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/puzzleq/puzzleq/internal/test"
)

const (
	// The logins in testdata were made under this token, so it cannot change.
	pageToken = "token-of-the-tests"

	htmlType = "text/html"
	jsonType = "application/json"
	formType = "application/x-www-form-urlencoded"
)

// A process is a command that runs until it is stopped.
type process struct {
	t      *testing.T
	cmd    *exec.Cmd
	output *test.Transcript
	ended  chan struct{}
}

func (in installation) start(args ...string) process {
	p := process{in.t, in.command(args...), new(test.Transcript), make(chan struct{})}
	p.cmd.Env = append(p.cmd.Env, "PUZZLEQ_TOKEN="+pageToken)
	p.cmd.Stdout, p.cmd.Stderr = p.output, p.output
	test.Check(in.t, p.cmd.Start())
	go func() {
		_ = p.cmd.Wait() // stop looks at the status
		close(p.ended)
	}()
	in.t.Cleanup(func() { <-p.ended }) // the test's context has killed it
	return p
}

// await returns the submatches of pattern once the process has printed it.
func (p process) await(pattern string) (found []string) {
	p.t.Helper()
	wanted := regexp.MustCompile(pattern)
	test.Await(p.t, "the output "+pattern, func() bool {
		select {
		case <-p.ended:
			p.t.Fatalf("%v has ended:\n%s", p.cmd.Args, p.output)
		default:
		}
		found = wanted.FindStringSubmatch(p.output.String())
		return found != nil
	})
	return found
}

func (p process) stop() {
	p.t.Helper()
	test.Check(p.t, p.cmd.Process.Signal(syscall.SIGTERM))
	if <-p.ended; !p.cmd.ProcessState.Success() {
		p.t.Fatalf("%v: %v\n%s", p.cmd.Args, p.cmd.ProcessState, p.output)
	}
}

// A server is puzzleq serve on a port of its own choice.
type server struct {
	process
	url string
}

func (in installation) serve(flags ...string) server {
	p := in.start(append([]string{"serve", "--addr", "127.0.0.1:0"}, flags...)...)
	return server{p, p.await(`serving the page.* url=(\S+)\n`)[1]}
}

// A call is a request. It carries the token unless it is anonymous.
type call struct {
	route          string // such as "GET /batch"
	query          string
	accept         string
	bodyType, body string
	anonymous      bool
	cookie         string
}

type reply struct {
	status          int
	mediaType, body string
	location        string
	cookies         []*http.Cookie
}

// send makes a request. It does not follow redirects.
func (s server) send(c call) reply {
	s.t.Helper()
	method, path, _ := strings.Cut(c.route, " ")
	request, err := http.NewRequestWithContext(s.t.Context(), method, s.url+path+"?"+c.query, strings.NewReader(c.body))
	test.Check(s.t, err)
	for name, value := range map[string]string{"Accept": c.accept, "Content-Type": c.bodyType, "Cookie": c.cookie} {
		if value != "" {
			request.Header.Set(name, value)
		}
	}
	if !c.anonymous {
		request.Header.Set("Authorization", "Bearer "+pageToken)
	}
	response, err := http.DefaultTransport.RoundTrip(request)
	test.Check(s.t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	test.Check(s.t, err)
	mediaType, _, _ := mime.ParseMediaType(response.Header.Get("Content-Type")) // a redirect has none
	return reply{response.StatusCode, mediaType, string(body), response.Header.Get("Location"), response.Cookies()}
}

func (s server) expect(status int, c call) reply {
	s.t.Helper()
	r := s.send(c)
	if r.status != status {
		s.t.Fatalf("%s?%s gave %d, want %d:\n%s", c.route, c.query, r.status, status, r.body)
	}
	return r
}

// logIn returns the cookie of a new login.
func (s server) logIn() *http.Cookie {
	s.t.Helper()
	r := s.expect(http.StatusSeeOther, call{route: "POST /login", bodyType: formType, body: "token=" + pageToken, anonymous: true})
	if len(r.cookies) != 1 {
		s.t.Fatalf("a login gave the cookies %v", r.cookies)
	}
	return r.cookies[0]
}
