package local_test

import (
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/puzzleq/puzzleq/internal/local"
	"github.com/puzzleq/puzzleq/internal/test"
)

func TestTokenIsMadeOnceAndKeptPrivate(t *testing.T) {
	home := filepath.Join(t.TempDir(), "new")
	tokens := make([]string, 8)
	var callers sync.WaitGroup
	for i := range tokens {
		callers.Go(func() { tokens[i] = test.Must(local.Token(home)) })
	}
	callers.Wait()
	if tokens = slices.Compact(tokens); len(tokens) != 1 || len(tokens[0]) < 16 || tokens[0] == test.Must(local.Token(t.TempDir())) {
		t.Errorf("the tokens are %q", tokens)
	}
	if mode := test.Must(os.Stat(local.TokenPath(home))).Mode(); mode != 0o600 || len(test.Must(os.ReadDir(home))) != 1 {
		t.Errorf("the mode is %v, and the home has %v", mode, test.Must(os.ReadDir(home)))
	}

	test.Check(t, os.Chmod(local.TokenPath(home), 0o644))
	_, err := local.Token(home)
	wantError(t, err, "others may know it")
}
