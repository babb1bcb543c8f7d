package main

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"
	"time"

	"github.com/puzzleq/puzzleq/internal/source/cache"
)

// A source is a workload on disk: a ".tar", a ".zip", or a folder if it has no extension.
type source struct {
	workload  string
	inputs    int
	extension string
}

func (b *bench) path(src source) string {
	return filepath.Join(b.dir, src.workload+strconv.Itoa(src.inputs)+src.extension)
}

// generate writes a source, unless it is there already. That takes much memory, and so
// another process: a command's peak memory starts at that of its parent.
func (b *bench) generate(ctx context.Context, src source) error {
	if _, err := os.Stat(b.path(src)); err == nil {
		// The system may have dropped it from memory while other rows had their turn.
		_, err = execute(exec.CommandContext(ctx, "find", b.path(src), "-type", "f", "-exec", "cat", "{}", "+"))
		return err
	}
	_, err := execute(exec.CommandContext(ctx, os.Args[0], "-write", src.workload, "-files", strconv.Itoa(src.inputs), "-to", b.path(src)))
	settle()
	return err
}

// settle leaves files as a night's run finds them: old enough to be cached, and with no unwritten pages to compete with the commits.
func settle() {
	syscall.Sync()
	time.Sleep(cache.MinAge)
}

// editTests changes one in a hundred of the n tests in dir, by swapping its contents with another's.
func editTests(dir string, n int) (edited int, err error) {
	for i := 0; i+100 < n && err == nil; i += 200 {
		first, second := filepath.Join(dir, testStem(i)), filepath.Join(dir, testStem(i+100))
		err = errors.Join(swapContents(first+".in", second+".in"), swapContents(first+".ans", second+".ans"))
		edited += 2
	}
	return edited, err
}

func swapContents(a, b string) error {
	first, firstErr := os.ReadFile(a)
	second, secondErr := os.ReadFile(b)
	return errors.Join(firstErr, secondErr, os.WriteFile(a, second, 0o600), os.WriteFile(b, first, 0o600))
}
