package browser

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"sync"
	"testing"
	"time"

	"github.com/puzzleq/puzzleq/internal/test"
)

//go:embed firefox.js
var firefoxPreferences []byte

// untilInputEnds is a script that runs Firefox ($0) with a profile ($1) until the script's standard input closes.
// So even a panic, which runs no clean-up, leaves neither the browser nor the profile behind.
const untilInputEnds = `trap '' INT
"$0" --headless --no-remote --remote-debugging-port 0 --profile "$1" about:blank &
read -r _; kill $!; wait; rm -rf "$1"`

var listeningAt = regexp.MustCompile(`WebDriver BiDi listening on (ws://\S+)\n`)

// firefox is shared by all tests of a process.
var firefox struct {
	sync.Mutex
	session *session
	err     error
	stop    func()
}

// startFirefox skips the test without Firefox, even under PUZZLEQ_TEST_REQUIRE, since not every system can install it.
func startFirefox(t *testing.T) *session {
	program := findProgram("firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox")
	if program == "" {
		t.Skip("Firefox is not installed, or only as a snap (`make test` installs it where it can)")
	}
	firefox.Lock()
	defer firefox.Unlock()
	if firefox.session == nil && firefox.err == nil {
		firefox.session, firefox.err = launchFirefox(program)
	}
	test.Check(t, firefox.err)
	return firefox.session
}

func launchFirefox(program string) (*session, error) {
	profile, err := os.MkdirTemp("/tmp", "puzzleq-firefox-")
	if err != nil {
		return nil, err
	}
	log := new(test.Transcript)
	cmd := exec.Command("sh", "-c", untilInputEnds, program, profile)
	cmd.Env, cmd.Stderr, cmd.WaitDelay = append(os.Environ(), "HOME="+profile, "MOZ_CRASHREPORTER_DISABLE=1"), log, time.Second
	var input io.Closer
	if input, err = cmd.StdinPipe(); err == nil {
		err = os.WriteFile(filepath.Join(profile, "user.js"), firefoxPreferences, 0o600)
	}
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(profile))
	}
	firefox.stop = func() { _ = input.Close(); _ = cmd.Wait() }

	ctx, cancel := context.WithTimeout(context.Background(), test.Patience)
	defer cancel()
	for ; ctx.Err() == nil; time.Sleep(20 * time.Millisecond) {
		if found := listeningAt.FindStringSubmatch(log.String()); found != nil {
			return openSession(ctx, found[1]+"/session")
		}
	}
	return nil, fmt.Errorf("%s did not start:\n%s", program, log)
}

func stopFirefox() {
	if firefox.stop != nil {
		firefox.stop()
	}
}
