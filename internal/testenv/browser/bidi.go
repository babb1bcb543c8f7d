package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// A session speaks WebDriver BiDi (https://www.w3.org/TR/webdriver-bidi/) for all tabs. It is safe for concurrent use.
type session struct {
	conn   *websocket.Conn
	closed chan struct{}

	mu      sync.Mutex
	lastID  int
	waiting map[int]chan message
	faults  map[string][]string // the JavaScript errors of each tab
}

// A message is the reply to a command, or an entry of the console if it has no ID.
type message struct {
	ID             int
	Error, Message string
	Result         json.RawMessage
	Params         struct {
		Type, Level, Text string
		Source            struct{ Context string }
	}
}

func openSession(ctx context.Context, url string) (*session, error) {
	conn, _, err := websocket.Dial(ctx, url, nil)
	if err != nil {
		return nil, err
	}
	conn.SetReadLimit(-1) // for screenshots
	s := &session{conn: conn, closed: make(chan struct{}), waiting: map[int]chan message{}, faults: map[string][]string{}}
	go s.listen()
	if _, err := call[struct{}](ctx, s, "session.new", `{"capabilities": {}}`); err != nil {
		return nil, err
	}
	_, err = call[struct{}](ctx, s, "session.subscribe", `{"events": ["log.entryAdded"]}`)
	return s, err
}

// listen hands each reply to its caller and records JavaScript errors, until Firefox closes the connection.
func (s *session) listen() {
	defer close(s.closed)
	for {
		var m message
		if wsjson.Read(context.Background(), s.conn, &m) != nil {
			return
		}
		s.mu.Lock()
		if reply, found := s.waiting[m.ID]; found {
			reply <- m
			delete(s.waiting, m.ID)
		} else if entry := m.Params; entry.Type == "javascript" && entry.Level == "error" {
			s.faults[entry.Source.Context] = append(s.faults[entry.Source.Context], entry.Text)
		}
		s.mu.Unlock()
	}
}

func (s *session) faultsOf(tab string) []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.faults[tab]
}

// call sends a command, whose parameters are a JSON object, and returns its result.
func call[T any](ctx context.Context, s *session, method, parameters string) (result T, err error) {
	reply := make(chan message, 1)
	s.mu.Lock()
	s.lastID++
	s.waiting[s.lastID] = reply
	command := fmt.Appendf(nil, `{"id": %d, "method": %q, "params": %s}`, s.lastID, method, parameters)
	s.mu.Unlock()
	// The write is not cancelled, since that would close the connection that all tabs share.
	if err := s.conn.Write(context.WithoutCancel(ctx), websocket.MessageText, command); err != nil {
		return result, fmt.Errorf("%s: %w", method, err)
	}
	select {
	case m := <-reply:
		if m.Error != "" {
			return result, fmt.Errorf("%s: %s: %s", method, m.Error, m.Message)
		}
		return result, json.Unmarshal(m.Result, &result)
	case <-s.closed:
		return result, fmt.Errorf("%s: Firefox has ended", method)
	case <-ctx.Done():
		return result, fmt.Errorf("%s: %w", method, ctx.Err())
	}
}
