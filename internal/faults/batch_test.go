package faults

import (
	"archive/tar"
	"bufio"
	"errors"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/puzzleq/puzzleq/internal/pack"
	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/internal/workload"
	"github.com/puzzleq/puzzleq/solver"
	"github.com/puzzleq/puzzleq/store"
)

// A batch is a recipe for files: generated ones, with any odd ones in their midst.
type batch struct {
	name string
	size int
	seed uint64
	odd  []file
}

type file struct {
	path  string
	data  []byte
	fails store.Cause // empty unless the file is meant to fail
}

// threePacks is enough for one pack to meet a fault while others do not.
// Its bulky files divide it, which costs far less than filling the packs with small ones.
var threePacks = batch{name: "three", size: 120, seed: 1, odd: []file{bulky(0), bulky(40), bulky(80), cutShort}}

var cutShort = file{path: "cut.in", data: []byte("2 2\n/\\\n")}

// bulky returns a valid file that comes next to the nth generated one, and shares no pack with another like it.
func bulky(n int) file {
	return file{path: strings.TrimSuffix(workload.Path(n), ".in") + "b.in", data: []byte("2 1\n//\n0 0\n" + strings.Repeat("x", pack.MaxBytes/2))}
}

// onePack leaves no doubt about which pack a fault meets.
var onePack = batch{name: "one", size: 40, seed: 2}

func (b batch) with(odd ...file) batch {
	b.odd = slices.Concat(b.odd, odd)
	return b
}

func (b batch) files() iter.Seq[file] {
	return func(yield func(file) bool) {
		n := 0
		for path, data := range workload.Files(b.size, b.seed) {
			for i := 0; n == b.size/2 && i < len(b.odd); i++ {
				if !yield(b.odd[i]) {
					return
				}
			}
			if n++; !yield(file{path: path, data: data}) {
				return
			}
		}
	}
}

// tar streams the files until they end or the reader is closed.
func (b batch) tar() io.ReadCloser {
	reader, writer := io.Pipe()
	go func() {
		buffered := bufio.NewWriterSize(writer, 64<<10)
		archive := tar.NewWriter(buffered)
		for f := range b.files() {
			// The writer keeps its first error for Close.
			_ = archive.WriteHeader(&tar.Header{Name: f.path, Mode: 0o644, Size: int64(len(f.data))})
			if _, err := archive.Write(f.data); err != nil {
				break
			}
		}
		writer.CloseWithError(errors.Join(archive.Close(), buffered.Flush()))
	}()
	return reader
}

// An ending is what has become of a file. Its state is the cause if it failed.
type ending struct {
	state  string
	values []int32
}

// settle waits until a live worker has left nothing unfinished and no task runnable.
func (c *cluster) settle() {
	c.t.Helper()
	c.awaitCount(0, "_puzzleq.pack WHERE state = 'open'")
	test.Await(c.t, "empty queues", func() bool { return len(c.keys("pending"))+len(c.keys("scheduled"))+len(c.keys("retry")) == 0 })
}

// verify is how every case ends. The batches must be all that the installation has.
func (c *cluster) verify(batches ...batch) {
	c.t.Helper()
	c.settle()
	files := 0
	for _, b := range batches {
		files += c.verifyAnswers(b)
	}
	c.expectCount(files, "history")
	c.expectCount(files, "_puzzleq.outcome")
	c.expectCount(c.count("_puzzleq.outcome WHERE state <> 'failed'"), "attempts WHERE outcome IN ('solved', 'invalid')")
	c.expectCount(0, "_puzzleq.claim")
	c.verifyCounts()
	c.expectCount(files, "runs, generate_series(1, added)")
	c.expectCount(0, "((TABLE files EXCEPT ALL SELECT * FROM files_as_of(now())) UNION ALL (SELECT * FROM files_as_of(now()) EXCEPT ALL TABLE files)) unlike")
}

func (c *cluster) verifyCounts() {
	c.t.Helper()
	c.expectCount(0, `(
		SELECT name, files, queued, running, solved, invalid, failed, cancelled, matched, mismatched FROM batches WHERE files > 0
		EXCEPT
		SELECT batch, count(*), count(*) FILTER (WHERE state = 'queued'), count(*) FILTER (WHERE state = 'running'),
		       count(*) FILTER (WHERE state = 'solved'), count(*) FILTER (WHERE state = 'invalid'),
		       count(*) FILTER (WHERE state = 'failed'), count(*) FILTER (WHERE state = 'cancelled'),
		       count(*) FILTER (WHERE verdict = 'match'), count(*) FILTER (WHERE verdict = 'mismatch')
		FROM files GROUP BY batch) miscounted`)
}

// expectNoCharge checks that no fault has cost any file an attempt.
func (c *cluster) expectNoCharge() {
	c.t.Helper()
	c.expectCount(0, "files WHERE attempts <> 1")
}

func (c *cluster) verifyAnswers(b batch) (files int) {
	c.t.Helper()
	stored := c.endings(b.name)
	for f := range b.files() {
		want := ending{state: string(f.fails)}
		if f.fails == "" {
			want.state = "invalid"
			if result, err := solver.Solve(c.t.Context(), f.data, solver.Options{}); err == nil {
				want = ending{"solved", result.Values}
			}
		}
		if got := stored[f.path]; got.state != want.state || !slices.Equal(got.values, want.values) {
			c.t.Fatalf("%s of batch %s is %v, want %v", f.path, b.name, got, want)
		}
		files++
	}
	return files
}

func (c *cluster) endings(batch string) map[string]ending {
	c.t.Helper()
	// Subqueries on a unique key keep the plan sound without statistics.
	rows, err := c.db.Query(c.t.Context(), `
		SELECT path, coalesce(cause, state),
		       ARRAY(SELECT unnest(ARRAY[case_no, width, height, cycles, longest])
		             FROM mazes WHERE batch = $1 AND path = f.path ORDER BY case_no) ||
		       ARRAY(SELECT unnest(ARRAY[case_no, pair_no, width, height, x1, y1, x2, y2, coalesce(segments, $2)])
		             FROM pairs WHERE batch = $1 AND path = f.path ORDER BY case_no, pair_no)
		FROM _puzzleq.file_state f WHERE is_current AND batch_id = (SELECT id FROM _puzzleq.batch WHERE name = $1)`,
		batch, int32(solver.None))
	test.Check(c.t, err)
	defer rows.Close()
	endings := map[string]ending{}
	for rows.Next() {
		var path string
		var e ending
		test.Check(c.t, rows.Scan(&path, &e.state, &e.values))
		endings[path] = e
	}
	test.Check(c.t, rows.Err())
	return endings
}
