package local

import (
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
)

// StartCommand is the command that starts the private servers, for use in messages.
const StartCommand = "puzzleq local start"

// WhyUnreachable returns an error that says how to start the server, if err comes from dialling a private server that
// is down. Otherwise it returns nil.
func WhyUnreachable(err error) error {
	dial, found := errors.AsType[*net.OpError](err)
	if !found || dial.Op != "dial" || dial.Net != "unix" || unlessAbsent(dial) != nil {
		return nil
	}
	dir, socket := filepath.Split(dial.Addr.String())
	title := map[string]string{postgresSocket: "Postgres", redisSocket: "Redis"}[socket]
	if title == "" || !strings.HasPrefix(dir, linkDir()+"/") && !isDataDir(filepath.Clean(dir)) {
		return nil
	}
	return fmt.Errorf("the private %s is not running; start it with: %s", title, StartCommand)
}

func isDataDir(dir string) bool {
	s := Server{dir: filepath.Dir(dir)}
	_, err := os.Stat(s.lockPath())
	return err == nil && dir == s.dataDir()
}
