package cli

import (
	"context"
	"log/slog"
	"strings"

	"github.com/spf13/cobra"
)

type logFlags struct{ format, level string }

// add takes the defaults from f. An empty format is plain lines for a person.
func (f *logFlags) add(cmd *cobra.Command) {
	choiceFlag(cmd, &f.format, "log-format", "format of the log on stderr", "text", "json")
	choiceFlag(cmd, &f.level, "log-level", "log from this level up", "debug", "info", "warn", "error")
}

func (a *app) logger(f logFlags) *slog.Logger {
	level := slog.LevelWarn
	if f.level != "" {
		_ = level.UnmarshalText([]byte(f.level)) // the flag has checked it
	}
	options := &slog.HandlerOptions{Level: level}
	switch f.format {
	case "json":
		return slog.New(slog.NewJSONHandler(a.stderr, options))
	case "text":
		return slog.New(slog.NewTextHandler(a.stderr, options))
	}
	return slog.New(plainHandler{a.stderr, level})
}

// A plainHandler logs in the form of the command's other messages. Nothing in
// puzzleq derives loggers, so it keeps no attributes or groups.
type plainHandler struct {
	out   *messages
	level slog.Level
}

func (h plainHandler) Enabled(_ context.Context, level slog.Level) bool { return level >= h.level }
func (h plainHandler) WithAttrs([]slog.Attr) slog.Handler               { return h }
func (h plainHandler) WithGroup(string) slog.Handler                    { return h }

func (h plainHandler) Handle(_ context.Context, record slog.Record) error {
	var line strings.Builder
	line.WriteString(record.Message)
	record.Attrs(func(attr slog.Attr) bool {
		if attr.Key == "error" {
			line.WriteString(": " + attr.Value.String())
		} else {
			line.WriteString(" " + attr.String())
		}
		return true
	})
	h.out.sayLines("puzzleq: " + line.String())
	return nil
}
