package source_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/internal/source"
	"github.com/puzzleq/puzzleq/internal/test"
)

func TestLargeFileThatChangesAfterItWasReadIsNoticed(t *testing.T) {
	was := strings.Repeat("1 1\n/\n", 20_000)
	for name, now := range map[string]string{"same": was, "grown": was + "0 0\n", "cut": was[:len(was)-6], "edited": "2" + was[1:]} {
		path := filepath.Join(t.TempDir(), "1.in")
		test.Check(t, os.WriteFile(path, []byte(was), 0o600))
		list := test.Must(source.Read(t.Context(), source.Spec{Paths: []string{path}}, source.ReadOptions{}))
		defer list.Close()
		test.Check(t, os.WriteFile(path, []byte(now), 0o600))

		data, err := list.Bytes(list.Entries[0])
		if changed := errors.As(err, new(source.ChangedError)); changed != (now != was) || !changed && string(data) != was {
			t.Errorf("%s: got %d bytes and %v", name, len(data), err)
		}
	}
}
