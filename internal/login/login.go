// Package login knows the page's token, and which browsers have shown it.
//
// A login is kept in Postgres, so that it outlasts a restart and ends for every site at once.
// One that Postgres does not take, as from a site that may only read, lasts as long as the process.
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

// A key stands for a cookie under one token, so that changing the token ends every login.
type key [sha256.Size]byte

// A Register lists the logins to one token. It is safe for concurrent use.
type Register struct {
	db    *postgres.DB
	token string

	mu sync.Mutex
	// unrecorded has what Postgres could not be told, and overrules it.
	unrecorded map[key]entry
}

type entry struct {
	expires time.Time
	ended   bool
}

// NewRegister reads nothing yet.
func NewRegister(db *postgres.DB, token string) *Register {
	return &Register{db: db, token: token, unrecorded: map[key]entry{}}
}

func (r *Register) keyOf(text string) key {
	mac := hmac.New(sha256.New, []byte(r.token))
	mac.Write([]byte(text))
	return key(mac.Sum(nil))
}

// IsToken takes the same time wherever text differs.
func (r *Register) IsToken(text string) bool {
	got, want := r.keyOf(text), r.keyOf(r.token)
	return hmac.Equal(got[:], want[:])
}

// Begin returns the cookie of a new login.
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

// Has reports whether a cookie is that of a login that has neither ended nor expired.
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

// End logs a cookie out. After an error, that holds only for this process.
func (r *Register) End(ctx context.Context, cookie string) error {
	k := r.keyOf(cookie)
	e, known := r.recall(k)
	if live, err := r.Has(ctx, cookie); !known && !live && err == nil {
		return nil
	}
	if r.remember(k, true); known && !e.ended {
		return nil // Postgres never had it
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
