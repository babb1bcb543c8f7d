package faults

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"time"

	"github.com/puzzleq/puzzleq/internal/testenv"
	"github.com/puzzleq/puzzleq/store"
)

// marked returns a valid file whose title tells a rigged process to panic, kill itself or stall.
func marked(title string, fails store.Cause) file {
	return file{path: title + ".in", data: []byte(title + "\n2 2\n/\\\n\\/\n0 0\n"), fails: fails}
}

// rigged returns a launcher whose processes misbehave on marked files.
func (l launcher) rigged() launcher {
	l.env = append(slices.Clone(l.env), "PUZZLEQ_TEST_RIGGED=1")
	return l
}

// second is the unit of the binary's timeouts. At half a second, a worker on a busy machine still renews its claims in time.
var second = time.Second / 2

// seconds is so many of those, in SQL.
func seconds(n float64) string { return fmt.Sprintf("interval '%g s'", n*second.Seconds()) }

// binary is the path of the one puzzleq that all tests run.
var binary string

// build gives the binary the race detector if the tests have it, and puts testdata/rigged.go before its solver.
func build() (err error) {
	dir, err := os.MkdirTemp("", "puzzleq-overlay-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	const original, call = "../../worker/attempt.go", "solver.Solve("
	source, err := os.ReadFile(original)
	if err != nil || !bytes.Contains(source, []byte(call)) {
		return cmp.Or(err, errors.New(original+" no longer calls the solver"))
	}
	edited, overlay := filepath.Join(dir, "attempt.go"), filepath.Join(dir, "overlay.json")
	replacements, err := json.Marshal(map[string]map[string]string{"Replace": {
		original: edited,
		filepath.Join(filepath.Dir(original), "rigged.go"): "testdata/rigged.go",
	}})
	err = errors.Join(err, os.WriteFile(overlay, replacements, 0o600),
		os.WriteFile(edited, bytes.Replace(source, []byte(call), []byte("riggedSolve("), 1), 0o600))
	if err != nil {
		return err
	}
	info, _ := debug.ReadBuildInfo()
	race := slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
	binary, err = testenv.Build("-overlay", overlay, fmt.Sprint("-race=", race),
		"-ldflags=-s -w -X github.com/puzzleq/puzzleq/internal/pace.unit="+second.String())
	return err
}
