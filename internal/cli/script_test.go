package cli_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/internal/testenv"
	"github.com/puzzleq/puzzleq/internal/workload"
)

func TestMain(m *testing.M) { os.Exit(testenv.Main(m)) }

// TestScripts runs the real binary. In a script, $EXAMPLES is the folder of examples, and $CONTESTANT a solution.
func TestScripts(t *testing.T) {
	t.Parallel()
	bin := filepath.Dir(testenv.Binary(t))
	examples := copyExamples(t)
	scripts, _ := filepath.Glob("testdata/script/*.txtar")
	for _, script := range scripts {
		// Each has a test of its own, which can skip for want of the server programs.
		t.Run(filepath.Base(script), func(t *testing.T) {
			t.Parallel()
			env := append(serversFor(t, script), "PATH="+bin+string(os.PathListSeparator)+os.Getenv("PATH"), "EXAMPLES="+examples, "CONTESTANT="+testenv.Contestant(t),
				"XDG_CACHE_HOME="+t.TempDir())
			testscript.Run(t, testscript.Params{
				Files: []string{script},
				Setup: func(e *testscript.Env) error { e.Vars = append(e.Vars, env...); return nil },
				Cmds:  map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "slow": writeSlow},
			})
		})
	}
}

// copyExamples leaves out any further kind, which would change the counts that tests expect.
func copyExamples(t *testing.T) string {
	dir := filepath.Join(t.TempDir(), "examples")
	for _, kind := range []string{"maze", "game"} {
		test.Check(t, os.CopyFS(filepath.Join(dir, kind), os.DirFS(filepath.Join("../../examples", kind))))
	}
	return dir
}

// serversFor gives a script a database of its own, unless it is about having none.
func serversFor(t *testing.T, script string) []string {
	switch filepath.Base(script) {
	case "solve.txtar", "usage.txtar", "check.txtar", "program.txtar", "outputs.txtar", "generate.txtar":
		return []string{"PUZZLEQ_HOME=" + filepath.Join(os.DevNull, "unusable")}
	case "local.txtar":
		if testing.Short() {
			t.Skip("it runs initdb")
		}
		return []string{"PUZZLEQ_HOME=" + testenv.Home(t)}
	}
	return newInstallation(t)
}

// exits is the command "exits STATUS ARG...", which runs puzzleq and checks its exit status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	err := ts.Exec("puzzleq", args[1:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

// writeSlow is the command "slow FILE", which writes a file that takes seconds to solve.
func writeSlow(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), workload.Slow(), 0o644))
}
