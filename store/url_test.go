package store

import (
	"errors"
	"strings"
	"testing"
)

func TestURLThatWouldSpillItsPasswordIsRefused(t *testing.T) {
	for _, url := range []string{
		"postgres://ann:hunter%zz@db/x",
		"postgres://ann:hunter2@db:port/x",
		"postgres://ann:hunter2@db/x?sslmode=perhaps",
		"postgres://ann:12/hunter@db/x",
		"postgres://ann:a@hunter@db/x",
		"postgres://ann:a@hunter?x=2@db/x",
		"postgres://ann:a@hunter/2@db/x",
		"postgres://ann:a@hunter?2@db/x",
		"postgres://ann:12/hunter?2@db/x",
		" postgres://ann:hunter2@db/x?sslmode=disable",
		"postgresql+psycopg://ann:hunter2@db/x?sslmode=disable",
		"jdbc:postgresql://ann:hunter2@db/x?ssl=true",
		"host=db password='hunter2",
		"host=db password=my hunter dbname=x",
	} {
		if _, err := parseURL(url); !errors.Is(err, ErrBadURL) || strings.Contains(err.Error(), "hunter") {
			t.Errorf("%s: %v", url, err)
		}
	}
}

func TestURLMayHoldSpecialCharacters(t *testing.T) {
	for url, password := range map[string]string{
		"postgres://ann:a%2F%3F%23%40@db:5432/x":             "a/?#@",
		"postgres://ann:a?b#c@db/x%40y":                      "a?b#c",
		"postgres://db:5432/x?user=ann@corp&password=a@b":    "a@b",
		"postgres://ann:a@/x?host=/home/ann@corp&auto.x_y=1": "a",
		"host=db user=ann@corp password='a/b @c'":            "a/b @c",
	} {
		if config, err := parseURL(url); err != nil || config.ConnConfig.Password != password {
			t.Errorf("%s: %v", url, err)
		}
	}
}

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
