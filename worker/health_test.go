package worker

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/puzzleq/puzzleq/internal/local"
	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/internal/queue"
	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/internal/testenv"
	"github.com/puzzleq/puzzleq/store"
)

func TestRemedyIsLoggedAtOnceAndOnlyOnce(t *testing.T) {
	var log strings.Builder
	h := health{server: "Redis", calm: calm, log: slog.New(slog.NewTextHandler(&log, nil))}
	for _, cause := range []string{"broken pipe", "EOF", "take tasks: " + local.StartCommand, "ping: " + local.StartCommand} {
		h.report(errors.New(cause))
	}
	if text := log.String(); strings.Count(text, "\n") != 2 || !strings.Contains(text, "take tasks: "+local.StartCommand) {
		t.Errorf("the log is:\n%s", text)
	}
}

// stoppedServerErrors returns what calls meet once each server has stopped.
func stoppedServerErrors(t *testing.T) (ofPostgres, ofRedis error) {
	home := testenv.Home(t)
	databaseURL, _, err := local.Postgres(home).Start(t.Context())
	test.Check(t, err)
	redisURL, _, err := local.Redis(home).Start(t.Context())
	test.Check(t, err)
	db := test.Must(store.Open(t.Context(), databaseURL))
	defer db.Close()
	q := test.Must(queue.Open(t.Context(), redisURL, db.Installation()))
	defer q.Close()
	test.Must(local.Postgres(home).Stop(t.Context()))
	test.Must(local.Redis(home).Stop(t.Context()))
	ctx, giveUp := context.WithCancelCause(t.Context())
	_, _ = db.Workers(postgres.OnDelay(ctx, giveUp))
	return context.Cause(ctx), q.Ping(t.Context())
}

func TestTroubleEndsWithTheOutage(t *testing.T) {
	t.Parallel()
	ofPostgres, ofRedis := stoppedServerErrors(t)
	h := health{server: "it", calm: time.Hour, log: slog.New(slog.DiscardHandler)}
	troubled := func(want bool, when string) {
		t.Helper()
		if got := h.trouble(); (got != "") != want {
			t.Errorf("%s, the trouble is %q", when, got)
		}
	}
	for _, outage := range []error{ofPostgres, ofRedis} {
		h.report(outage)
		troubled(true, "in an outage")
		h.report(nil)
		troubled(false, "after the first answer")
	}

	_, failed, done := h.follow(t.Context())
	failed(ofPostgres)
	h.report(nil)
	troubled(true, "while a call still waits")
	done()
	troubled(false, "once that has gone through")

	h.report(errors.New("the replica is read-only"))
	h.report(nil)
	troubled(true, "after a refused write and a good read")
}
