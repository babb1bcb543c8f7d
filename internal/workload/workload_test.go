package workload_test

import (
	"archive/tar"
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"testing"

	"github.com/puzzleq/puzzleq/internal/workload"
	"github.com/puzzleq/puzzleq/solver"
)

func TestTarHoldsCleanFilesThatTheSeedDecides(t *testing.T) {
	const count = 20
	var stream, other bytes.Buffer
	if err := errors.Join(workload.Tar(&stream, count, 1), workload.Tar(&other, count, 2)); err != nil {
		t.Fatal(err)
	}
	if bytes.Equal(stream.Bytes(), other.Bytes()) {
		t.Error("two seeds gave the same files")
	}
	archive, kinds := tar.NewReader(&stream), map[solver.Kind]int{}
	for name, want := range workload.Files(count, 1) {
		header, err := archive.Next()
		if err != nil {
			t.Fatal(err)
		}
		if got, err := io.ReadAll(archive); err != nil || header.Name != name || !bytes.Equal(got, want) {
			t.Fatalf("the entry %s is not the file %s: %v", header.Name, name, err)
		}
		result, err := solver.Solve(t.Context(), want, solver.Options{})
		if err != nil || len(result.Warnings) > 0 {
			t.Fatalf("%s: got %v, %v", name, result, err)
		}
		kinds[result.Kind]++
	}
	if kinds["maze"] != 15 || kinds["game"] != 5 {
		t.Errorf("got %v, want three mazes to a board", kinds)
	}
}

func TestBoardHasItsShareOfPieces(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	for density, want := range map[float64]int{0: 2, 0.3: 60, 1: 200} {
		if got := bytes.Count(workload.Board(rng, 20, 10, density, 3), []byte("X")); got != want {
			t.Errorf("density %v: got %d pieces, want %d", density, got, want)
		}
	}
}
