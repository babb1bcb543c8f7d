package main

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/puzzleq/puzzleq/internal/workload"
	"github.com/puzzleq/puzzleq/solver"
)

// An entry is a file of a generated archive.
type entry struct {
	name string
	data []byte
}

// pairStem names pair i, without its extension.
func pairStem(i int) string { return fmt.Sprintf("tests/%07d", i) }

// smallInputs are those of [workload.Files].
func smallInputs(n int) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for _, data := range workload.Files(n, seed) {
			if !yield(data) {
				return
			}
		}
	}
}

// contestInputs are mazes of the contest's largest size.
func contestInputs(n int) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		rng := rand.New(rand.NewPCG(seed, 0))
		for range n {
			if !yield(append(workload.Maze(rng, 75, 75), "0 0\n"...)) {
				return
			}
		}
	}
}

// writePaired writes a tar of the inputs, each with its expected answer, in one of
// three orders: "sorted", "shuffled", or "apart", which has all the inputs first.
func writePaired(ctx context.Context, w io.Writer, inputs iter.Seq[[]byte], order string) error {
	var entries []entry
	for input := range inputs {
		result, err := solver.Solve(ctx, input, solver.Options{})
		if err != nil {
			return err
		}
		var text bytes.Buffer
		if err := result.WriteJudge(&text); err != nil {
			return err
		}
		stem := pairStem(len(entries) / 2)
		entries = append(entries, entry{stem + ".ans", text.Bytes()}, entry{stem + ".in", input})
	}
	switch order {
	case "shuffled":
		rand.New(rand.NewPCG(seed, 0)).Shuffle(len(entries), func(i, j int) { entries[i], entries[j] = entries[j], entries[i] })
	case "apart":
		slices.SortStableFunc(entries, func(a, b entry) int { return strings.Compare(filepath.Ext(b.name), filepath.Ext(a.name)) })
	}
	return workload.WriteTar(w, func(yield func(string, []byte) bool) {
		for _, e := range entries {
			if !yield(e.name, e.data) {
				return
			}
		}
	})
}

// tarToZip deflates the files of a tar, in its order.
func tarToZip(w io.Writer, archive string) error {
	out := zip.NewWriter(w)
	return errors.Join(eachFile(archive, func(name string, data []byte) error {
		member, err := out.Create(name)
		if err == nil {
			_, err = member.Write(data)
		}
		return err
	}), out.Close())
}

// unpack writes the files of a tar of pairs into dir.
func unpack(archive, dir string) error {
	if err := os.MkdirAll(filepath.Join(dir, filepath.Dir(pairStem(0))), 0o700); err != nil {
		return err
	}
	return eachFile(archive, func(name string, data []byte) error { return os.WriteFile(filepath.Join(dir, name), data, 0o600) })
}

// editPairs changes one in a hundred of the n pairs in dir, by swapping its contents with another's.
func editPairs(dir string, n int) error {
	for i := 0; i+100 < n; i += 200 {
		for _, ext := range []string{".in", ".ans"} {
			paths := [2]string{filepath.Join(dir, pairStem(i)+ext), filepath.Join(dir, pairStem(i+100)+ext)}
			first, firstErr := os.ReadFile(paths[0])
			second, secondErr := os.ReadFile(paths[1])
			if err := errors.Join(firstErr, secondErr, os.WriteFile(paths[0], second, 0o600), os.WriteFile(paths[1], first, 0o600)); err != nil {
				return err
			}
		}
	}
	return nil
}
