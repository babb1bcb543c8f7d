package faults

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"

	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/store"
)

// marked returns a valid file whose title tells the rigged binary to panic, kill itself or stall.
func marked(title string, fails store.Cause) file {
	return file{path: title + ".in", data: []byte(title + "\n2 2\n/\\\n\\/\n0 0\n"), fails: fails}
}

var rigging struct {
	sync.Once
	binary string
	err    error
}

// rigged returns a launcher of the binary that misbehaves on marked files.
func (l launcher) rigged() launcher {
	l.t.Helper()
	rigging.Do(func() {
		// The real binary's folder lasts as long as the tests do.
		rigging.binary = l.binary + "-rigged"
		rigging.err = buildRigged(rigging.binary)
	})
	test.Check(l.t, rigging.err)
	l.binary = rigging.binary
	return l
}

func buildRigged(binary string) error {
	const original = "../../worker/try.go"
	source, err := os.ReadFile(original)
	if err != nil {
		return err
	}
	renamed, overlay := binary+"-try.go", binary+"-overlay.json"
	replacements, err := json.Marshal(map[string]map[string]string{"Replace": {
		original: renamed,
		filepath.Join(filepath.Dir(original), "rigged.go"): "testdata/rigged.go",
	}})
	err = errors.Join(err, os.WriteFile(overlay, replacements, 0o600),
		os.WriteFile(renamed, bytes.Replace(source, []byte("solver.Solve("), []byte("riggedSolve("), 1), 0o600))
	if err != nil {
		return err
	}
	output, err := exec.Command("go", "build", "-overlay", overlay, "-ldflags=-s -w", "-o", binary, "../../cmd/puzzleq").CombinedOutput()
	if err != nil {
		return fmt.Errorf("build the rigged binary: %w\n%s", err, output)
	}
	return nil
}
