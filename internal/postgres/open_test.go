package postgres

import (
	"errors"
	"net"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5/pgproto3"
)

func TestUnreachableServerIsNamedWithoutThePassword(t *testing.T) {
	empty := t.TempDir()
	for _, url := range []string{
		"postgres://ann:hunter2@/x?host=" + empty,
		"postgres:///x?user=ann&password=hunter2&host=" + empty,
		"user=ann password=hunter2 host=" + empty,
	} {
		_, err := Open(t.Context(), url)
		if !errors.Is(err, ErrUnavailable) || strings.Contains(err.Error(), "hunter") || !strings.Contains(err.Error(), empty) {
			t.Errorf("%s: %v", url, err)
		}
	}
}

func TestFailedConnectionTellsItsCause(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			client := pgproto3.NewBackend(conn, conn)
			first, _ := client.ReceiveStartupMessage()
			if _, wantsTLS := first.(*pgproto3.SSLRequest); wantsTLS {
				_, _ = conn.Write([]byte("N"))
			} else {
				client.Send(&pgproto3.ErrorResponse{Severity: "FATAL", Code: "28P01", Message: "wrong password"})
				_ = client.Flush()
			}
			conn.Close()
		}
	}()
	expect := func(sslmode, cause string, mentionsTLS bool) {
		t.Helper()
		_, err := Open(t.Context(), "postgres://ann@"+listener.Addr().String()+"/x?sslmode="+sslmode)
		if !errors.Is(err, ErrUnavailable) || strings.Count(err.Error(), cause) != 1 || strings.Contains(err.Error(), "TLS") != mentionsTLS {
			t.Errorf("sslmode=%s: want %q once, got %v", sslmode, cause, err)
		}
	}
	expect("prefer", "wrong password", false)
	expect("require", "refused TLS", true)
}
