package worker

import (
	"errors"
	"log/slog"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/internal/local"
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
