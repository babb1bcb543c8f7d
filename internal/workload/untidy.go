package workload

import (
	"fmt"
	"io"
	"strings"
)

// UntidyPath is the name of file i of [UntidyTar]. It is long, has capitals, and compresses badly.
func UntidyPath(i int) string {
	return fmt.Sprintf("Regional-Contests/Season-%04d/Problem-Data/secret/%08x-case-%07d.in", i/1000, uint32(i)*2654435761, i)
}

// UntidyTar writes n inputs in no order of path. One in a hundred earns a warning,
// one in a thousand is cut short, and one in a thousand has an expected answer.
func UntidyTar(w io.Writer, n int, seed uint64) error {
	return WriteTar(w, func(yield func(string, []byte) bool) {
		order := newRand(seed).Perm(n)
		for _, data := range Files(n, seed) {
			i := order[0]
			order = order[1:]
			switch {
			case i%100 == 1:
				data = append(data, "the end"...)
			case i%1000 == 2:
				data = data[:len(data)/4]
			case i%1000 == 3:
				data = []byte("2 2\n//\n//\n" + closing)
				if !yield(strings.TrimSuffix(UntidyPath(i), ".in")+".ans", []byte("Maze #1:\nThere are no cycles.\n\n")) {
					return
				}
			}
			if !yield(UntidyPath(i), data) {
				return
			}
		}
	})
}
