package solver_test

import (
	"errors"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/internal/workload"
	"github.com/puzzleq/puzzleq/solver"
)

func solve(t testing.TB, data string) *solver.Result {
	t.Helper()
	result, err := solver.Solve(t.Context(), []byte(data), solver.Options{})
	if err != nil {
		t.Fatalf("Solve(%.200q): %v", data, err)
	}
	return result
}

func judge(t testing.TB, r *solver.Result) string {
	t.Helper()
	var out strings.Builder
	test.Check(t, r.WriteJudge(&out))
	return out.String()
}

func TestExamples(t *testing.T) {
	for path, files := range pairedFiles(t, "../examples") {
		result := solve(t, files.input)
		if got := judge(t, result); got != files.answer {
			t.Errorf("%s: got\n%swant\n%s", path, got, files.answer)
		}
	}
}

func TestPublicData(t *testing.T) {
	dir := os.Getenv("PUZZLEQ_PUBLIC_DATA")
	if dir == "" {
		t.Skip("PUZZLEQ_PUBLIC_DATA names no directory of .in and .ans files")
	}
	for path, files := range pairedFiles(t, dir) {
		result := solve(t, files.input)
		if difference, match := result.Check([]byte(files.answer)); !match {
			t.Errorf("%s: %s", path, difference)
		}
		// Only a judge's own answers are exact; others may differ in white space.
		if strings.HasPrefix(filepath.Base(path), "judge") && judge(t, result) != files.answer {
			t.Errorf("%s: the output is not the judge's, byte for byte", path)
		}
	}
}

type paired struct{ input, answer string }

func pairedFiles(t *testing.T, dir string) map[string]paired {
	t.Helper()
	root, files := os.DirFS(dir), map[string]paired{}
	err := fs.WalkDir(root, ".", func(path string, _ fs.DirEntry, err error) error {
		stem, isInput := strings.CutSuffix(path, ".in")
		if err != nil || !isInput {
			return err
		}
		input, inputErr := fs.ReadFile(root, path)
		answer, answerErr := fs.ReadFile(root, stem+".ans")
		files[path] = paired{string(input), string(answer)}
		return errors.Join(inputErr, answerErr)
	})
	if err != nil || len(files) == 0 {
		t.Fatalf("found %d inputs in %s: %v", len(files), dir, err)
	}
	return files
}

// Files are packed eight characters at a time, unless their rows have trailing blanks.
func TestFastAndSlowReadingAgree(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(1, 0))
	for _, kind := range generatedKinds {
		for width := 1; width <= 260; width++ {
			clean := string(generators[kind](rng, width, 3)) + "0 0\n"
			for _, file := range []string{clean, replace("\n", " \n")(clean)} {
				p, err := solver.Explain(t.Context(), []byte(file), "", 1, 0)
				if err != nil || !strings.Contains(clean, " 3\n"+gridOf(p)) {
					t.Fatalf("%q was read as another grid: %v", file, err)
				}
			}
			damaged := []byte(clean)
			damaged[strings.IndexByte(clean, '\n')+width+2+rng.IntN(width)] ^= 1 << (1 + rng.IntN(2))
			_, err := solver.Solve(t.Context(), damaged, solver.Options{})
			checkRefusal(t, damaged, err)
		}
	}
}

func TestPairsSharedBetweenGoroutines(t *testing.T) {
	t.Parallel()
	data := workload.Board(rand.New(rand.NewPCG(1, 0)), 200, 200, 0.55, 6000)
	alone, aloneErr := solver.Solve(t.Context(), data, solver.Options{Parallelism: 1})
	shared, sharedErr := solver.Solve(t.Context(), data, solver.Options{Parallelism: 3})
	if err := errors.Join(aloneErr, sharedErr); err != nil || !sameAnswers(alone, shared) {
		t.Errorf("the answers depend on the number of goroutines: %v", err)
	}
}

func TestUnknownKindIsNotTheFilesFault(t *testing.T) {
	_, err := solver.Solve(t.Context(), []byte(mazeSample), solver.Options{Kind: "sudoku"})
	if _, invalid := errors.AsType[*solver.Error](err); err == nil || invalid {
		t.Errorf("got %#v", err)
	}
}

func TestWriteJudgeReportsAFailedWrite(t *testing.T) {
	reader, writer := io.Pipe()
	reader.Close()
	if err := solve(t, mazeSample).WriteJudge(writer); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}

func TestLine(t *testing.T) {
	data := []byte("\uFEFFone\r\n\rt\xffo")
	for n, want := range []string{"", "one", "", "t\uFFFDo", ""} {
		if got := solver.Line(data, n); got != want {
			t.Errorf("line %d: got %q, want %q", n, got, want)
		}
	}
}
