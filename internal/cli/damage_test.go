package cli_test

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/puzzleq/puzzleq/internal/cli"
	"github.com/puzzleq/puzzleq/internal/test"
)

var allDamage = flag.Bool("all-damage", false, "try every damage in every layout and kind of source")

// damageLayouts name a test's input and its expected answer, with # for its number.
var damageLayouts = []string{
	"#.in #.ans", "test#.in test#.out", "tests/0# tests/0#.a", "maze.0# maze.0#a", "input/input#.txt output/output#.txt", "in#.txt out#.txt",
	"in/#.txt out/#.txt", "in/g1/#.in out/g1/#.ans", "70#.txt 70#.ans", "00#.dat 00#.res", "Test0#/maze.inp Test0#/maze.out",
	"maze.in.# maze.out.#", "I.# O.#", "#.input #.expected", "t#/input.txt t#/expected_output.txt", "p/data/secret/#.in p/data/secret/#.ans",
	"q/#.dat key/r#.txt",
}

// damages change the expected answer at a path.
var damages = []struct {
	name  string
	apply func(rng *rand.Rand, files map[string]string, answer string)
}{
	{"wrong", func(rng *rand.Rand, files map[string]string, answer string) {
		numbers := regexp.MustCompile(`\d+`).FindAllStringIndex(files[answer], -1)
		end := numbers[rng.IntN(len(numbers))][1]
		files[answer] = files[answer][:end] + "1" + files[answer][end:]
	}},
	{"lost", func(_ *rand.Rand, files map[string]string, answer string) { delete(files, answer) }},
	{"misnamed", func(rng *rand.Rand, files map[string]string, answer string) {
		folder, base := path.Split(answer)
		names := []string{folder + "x" + base, "moved/" + answer, answer + "~", folder + "key.txt"}
		files[names[rng.IntN(len(names))]] = files[answer]
		delete(files, answer)
	}},
	{"emptied", func(_ *rand.Rand, files map[string]string, answer string) { files[answer] = "" }},
	{"cut", func(rng *rand.Rand, files map[string]string, answer string) {
		files[answer] = files[answer][:1+rng.IntN(len(files[answer])-1)]
	}},
}

var sourceKinds = []string{"folder", "zip", "tar.gz", "piped tar", "nested", "named inputs", "named files", "list"}

// sourceOf writes files under dir as one kind of source, and returns the arguments and the standard input that name it.
func sourceOf(t *testing.T, kind, dir string, files map[string]string, inputs []string) (args []string, stdin string) {
	test.Check(t, os.RemoveAll(dir))
	tree := fstest.MapFS{}
	for name, content := range files {
		tree[name] = &fstest.MapFile{Data: []byte(content), Mode: 0o644}
	}
	var zipped, tarred, compressed strings.Builder
	z, w, gz := zip.NewWriter(&zipped), tar.NewWriter(&tarred), gzip.NewWriter(&compressed)
	test.Check(t, errors.Join(z.AddFS(tree), z.Close(), w.AddFS(tree), w.Close()))
	test.Must(io.WriteString(gz, tarred.String()))
	test.Check(t, gz.Close())
	onDisk := func(names []string) (paths []string) {
		for _, name := range names {
			paths = append(paths, filepath.Join(writeFiles(t, dir, files), name))
		}
		return paths
	}
	switch kind {
	case "zip":
		return []string{writeFiles(t, dir, map[string]string{"a.zip": zipped.String()}) + "/a.zip"}, ""
	case "tar.gz":
		return []string{writeFiles(t, dir, map[string]string{"a.tgz": compressed.String()}) + "/a.tgz"}, ""
	case "piped tar":
		return []string{"-"}, tarred.String()
	case "nested":
		return []string{writeFiles(t, dir, map[string]string{"sub/a.zip": zipped.String()})}, ""
	case "named inputs":
		return append(onDisk(inputs), "--root", dir), ""
	case "named files":
		return onDisk(slices.Sorted(maps.Keys(files))), ""
	case "list":
		return []string{"--files-from", "-", "--root", dir}, strings.Join(onDisk(inputs), "\n")
	}
	return []string{writeFiles(t, dir, files)}, ""
}

// Each layout meets each kind of source and each damage, in turns. Only -all-damage tries every triple.
func TestDamagedArchiveNeverPassesStrict(t *testing.T) {
	t.Parallel()
	in := newInstallation(t)
	for l, layout := range damageLayouts {
		t.Run(layout, func(t *testing.T) {
			t.Parallel()
			for k, kind := range sourceKinds {
				for d, damage := range damages {
					if *allDamage || d == (l+k)%len(damages) && (!testing.Short() || k == l%len(sourceKinds)) {
						seed := uint64((l*len(sourceKinds)+k)*len(damages) + d)
						t.Run(kind+"/"+damage.name, func(t *testing.T) { in.tryDamage(t, seed, layout, kind, damage.apply) })
					}
				}
			}
		})
	}
}

// tryDamage runs the right files first for some seeds, since damage must show both in a new batch and in one that has passed.
func (in installation) tryDamage(t *testing.T, seed uint64, layout, kind string, damage func(*rand.Rand, map[string]string, string)) {
	rng, files := rand.New(rand.NewPCG(seed, 0)), map[string]string{}
	var inputs, answers []string
	for n := range 2 + rng.IntN(2) {
		names := strings.Fields(strings.ReplaceAll(layout, "#", fmt.Sprint(n+1)))
		puzzle := [][2]string{
			{ring, ringAnswer},
			{"1 1\n/\n" + ring, wrongAnswer + strings.Replace(ringAnswer, "#1", "#2", 1)},
			{"3 1\nX X\n1 1 3 1\n3 1 1 1\n0 0 0 0\n0 0\n", "Board #1:\nPair 1: 1 segments.\nPair 2: 1 segments.\n\n"},
		}[rng.IntN(3)]
		files[names[0]], files[names[1]], inputs, answers = puzzle[0], puzzle[1], append(inputs, names[0]), append(answers, names[1])
	}
	dir := filepath.Join(t.TempDir(), "source")
	expect := func(status int) {
		args, stdin := sourceOf(t, kind, dir, files, inputs)
		args = append(args, "--strict", "--answers", "q/*.dat=key/r*.txt")
		if seed%2 == 0 {
			args = append(args, "--skip-others")
		}
		for i, flag := range []string{"--database-url", "--redis-url"} {
			_, url, _ := strings.Cut(in[i], "=")
			args = append(args, flag, url)
		}
		for _, command := range [][]string{{"run", "--name", fmt.Sprint(seed)}, {"check"}} {
			var output test.Transcript
			if got := cli.Main(t.Context(), append(command, args...), strings.NewReader(stdin), &output, &output); got != status {
				t.Fatalf("%s: exit status %d, want %d, for %q:\n%s", command[0], got, status, files, &output)
			}
		}
	}
	if rng.IntN(3) == 0 || *allDamage {
		expect(0)
	}
	damage(rng, files, answers[rng.IntN(len(answers))])
	expect(1)
}
