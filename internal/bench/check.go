package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/puzzleq/puzzleq/internal/contestant"
)

func (b *bench) contestant() string { return filepath.Join(b.dir, "contestant") }

func (b *bench) buildContestant(ctx context.Context) (sample, error) {
	return execute(exec.CommandContext(ctx, "go", "build", "-o", b.contestant(), "github.com/puzzleq/puzzleq/internal/contestant/cmd"))
}

// check times puzzleq check, which must list every input under a header, and pass.
func (b *bench) check(src source) trial {
	return b.list(1+src.inputs, "check", b.path(src), "--strict", "--format", "csv")
}

// findAndShrink times the search for a compiled program's mistake, down to one pair and at most 6 squares.
func (b *bench) findAndShrink(ctx context.Context) (sample, error) {
	saved := filepath.Join(b.dir, "bad.in")
	defer os.Remove(saved)
	s, status := execute(exec.CommandContext(ctx, b.puzzleq, "check", "--random", "300", "--kind", "game", "--save", saved,
		"--", b.contestant(), "game", string(contestant.StaysInside)))
	input, err := os.ReadFile(saved)
	var width, height int
	if _, scanErr := fmt.Sscan(string(input), &width, &height); err != nil || scanErr != nil || status == nil {
		return s, errors.Join(errors.New("the mistake was not found"), status, err)
	}
	// Beside the rows, it has a header, a pair, and two lines of zeros.
	if width*height > 6 || strings.Count(string(input), "\n") != height+4 {
		return s, fmt.Errorf("it shrank only to:\n%s", input)
	}
	return s, nil
}

// generateTar times puzzleq generate, and checks what that has written.
func (b *bench) generateTar(ctx context.Context) (sample, error) {
	src := source{"generated", b.files, ".tar"}
	defer os.Remove(b.path(src))
	s, err := execute(b.command(ctx, "generate", b.path(src), "--files", strconv.Itoa(b.files)))
	if err == nil {
		_, err = b.check(src)(ctx)
	}
	return s, err
}
