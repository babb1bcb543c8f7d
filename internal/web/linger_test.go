package web

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/internal/test"
)

func TestClientThatIsStillSendingGetsItsAnswer(t *testing.T) {
	t.Parallel()
	// The rest is more than the buffers of both ends hold, so it can be sent only if the site reads it.
	const limit, rest = 40 << 20, 32 << 20
	const token, form = "Authorization: Bearer secret\r\n", "Content-Type: multipart/form-data; boundary=b\r\n"
	f := newFixture(t, Options{Token: "secret", MaxUpload: limit})
	small := serveOn(t, f.databaseURL, Options{MaxUpload: 10})
	length := func(start int) string { return fmt.Sprintf("Content-Length: %d\r\n", start+rest) }
	lateField := "--b\r\nContent-Disposition: form-data; name=file; filename=a.in\r\n\r\n" + maze +
		"\r\n--b\r\nContent-Disposition: form-data; name=note\r\n\r\n" + strings.Repeat("late ", 10)
	for name, c := range map[string]struct {
		site                   *fixture
		target, headers, start string
		status                 int
	}{
		"a bad option":          {f, "/enqueue?kind=chess", token + length(len(maze)), maze, http.StatusBadRequest},
		"a field after a file":  {f, "/enqueue", token + form + length(len(lateField)), lateField, http.StatusBadRequest},
		"a length over a limit": {f, "/enqueue", token + length(limit), "", http.StatusRequestEntityTooLarge},
		"a stream over a limit": {small, "/enqueue", "Transfer-Encoding: chunked\r\n", fmt.Sprintf("%x\r\n%s", len(maze)+rest, maze), http.StatusRequestEntityTooLarge},
		"no token":              {f, "/enqueue", length(0), "", http.StatusUnauthorized},
		"another route":         {f, "/upload", token + length(0), "", http.StatusMethodNotAllowed},
	} {
		conn := c.site.dial()
		test.Must(fmt.Fprintf(conn, "POST %s HTTP/1.1\r\nHost: localhost\r\nAccept: %s\r\n%s\r\n%s", c.target, jsonType, c.headers, c.start))
		answer := test.Must(http.ReadResponse(bufio.NewReader(conn), nil))
		if text := string(test.Must(io.ReadAll(answer.Body))); answer.StatusCode != c.status || !strings.HasPrefix(text, `{"error":`) {
			t.Errorf("%s: status %d, and %s", name, answer.StatusCode, text)
		}
		if _, err := conn.Write(make([]byte, rest)); err != nil {
			t.Errorf("%s: the rest cannot be sent: %v", name, err)
		}
	}
}
