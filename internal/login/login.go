// Package login checks the token that protects the web page, and keeps track of the browsers that have logged in with
// it.
//
// Logins are stored in Postgres, so that they survive a restart, and a logout applies to every server of the page at
// once. A login that cannot be stored, as when the server's database access is read-only, is kept in memory until the
// process ends.
package login

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"maps"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/postgres"
)

// Life is how long a login lasts.
const Life = 30 * 24 * time.Hour

// A key is the HMAC of a cookie under the token, so changing the token ends every login.
type key [sha256.Size]byte

// A Register holds the logins that were made with one token. It is safe for concurrent use.
type Register struct {
	db    *postgres.DB
	token string

	mu sync.Mutex
	// unrecorded holds the logins that could not be stored in Postgres, and this process's logouts. It takes precedence
	// over Postgres.
	unrecorded map[key]entry
}

type entry struct {
	expires time.Time
	ended   bool
}

// NewRegister returns the Register for token. It does not query the database.
func NewRegister(db *postgres.DB, token string) *Register {
	return &Register{db: db, token: token, unrecorded: map[key]entry{}}
}

func (r *Register) keyOf(text string) key {
	mac := hmac.New(sha256.New, []byte(r.token))
	mac.Write([]byte(text))
	return key(mac.Sum(nil))
}

// IsToken reports whether text is the token. It compares in constant time.
func (r *Register) IsToken(text string) bool {
	got, want := r.keyOf(text), r.keyOf(r.token)
	return hmac.Equal(got[:], want[:])
}

// Begin starts a new login, and returns its cookie.
func (r *Register) Begin(ctx context.Context) (cookie string) {
	cookie = rand.Text()
	k := r.keyOf(cookie)
	err := r.db.Write(ctx, "record a login", func(tx pgx.Tx) error {
		_, err := tx.Exec(ctx, `
			WITH expired AS (DELETE FROM _puzzleq.login WHERE expires_at < now())
			INSERT INTO _puzzleq.login VALUES ($1, now() + $2) ON CONFLICT DO NOTHING`, k[:], Life)
		return err
	})
	if err != nil {
		r.remember(k, false)
	}
	return cookie
}

// Has reports whether cookie belongs to a login that has neither ended nor expired.
func (r *Register) Has(ctx context.Context, cookie string) (live bool, err error) {
	k := r.keyOf(cookie)
	if e, known := r.recall(k); known {
		return !e.ended && time.Now().Before(e.expires), nil
	}
	err = r.db.Read(ctx, "look up a login", func(tx pgx.Tx) error {
		return tx.QueryRow(ctx, `SELECT EXISTS (SELECT FROM _puzzleq.login WHERE key = $1 AND expires_at > now())`, k[:]).Scan(&live)
	})
	return live, err
}

// End logs a cookie out. If it returns an error, the cookie is logged out in this process only.
func (r *Register) End(ctx context.Context, cookie string) error {
	k := r.keyOf(cookie)
	e, known := r.recall(k)
	if live, err := r.Has(ctx, cookie); !known && !live && err == nil {
		return nil
	}
	if r.remember(k, true); known && !e.ended {
		return nil // the login was never stored in Postgres
	}
	return r.db.Write(ctx, "end a login", func(tx pgx.Tx) error {
		_, err := tx.Exec(ctx, `DELETE FROM _puzzleq.login WHERE key = $1`, k[:])
		return err
	})
}

func (r *Register) recall(k key) (e entry, known bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	e, known = r.unrecorded[k]
	return e, known
}

func (r *Register) remember(k key, ended bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	now := time.Now()
	maps.DeleteFunc(r.unrecorded, func(_ key, e entry) bool { return now.After(e.expires) })
	r.unrecorded[k] = entry{now.Add(Life), ended}
}
