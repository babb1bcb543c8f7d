package worker

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/uuid"

	"github.com/puzzleq/puzzleq/enqueue"
	"github.com/puzzleq/puzzleq/internal/pack"
	"github.com/puzzleq/puzzleq/internal/postgres"
	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/store"
)

func (f fixture) claim(task pack.Task) *claim {
	f.Helper()
	c := &claim{db: (*postgres.DB)(f.db), token: uuid.New(), worker: "onlooker", pack: task.Pack, dispatch: task.Dispatch}
	test.Check(f, c.take(f.ctx))
	return c
}

func TestManyPacksOfSmallFilesFitTheDefaultBudget(t *testing.T) {
	f := newFixture(t)
	test.Check(f, f.enqueue("small", f.smallFiles(pack.MaxFiles), store.Policy{}))
	if memory := f.claim(f.waiting()[0]).memory; DefaultMemory/memory < 32 {
		t.Errorf("a pack claims %d bytes, so only %d can be solved at once", memory, DefaultMemory/memory)
	}
}

// A small input can have a huge expected answer, if the solution that wrote it printed without end.
func TestLargeExpectedAnswersAreReadInTurn(t *testing.T) {
	const answers, answerSize = 10, 3 << 20
	f := newFixture(t)
	files := fstest.MapFS{}
	for i := range answers {
		answer := "Maze #1:\n" + []string{"There are no cycles.\n", "1 Cycles; the longest has length 4.\n"}[i%2]
		files[fmt.Sprintf("in/%d.txt", i)] = &fstest.MapFile{Data: []byte("2 1\n//\n0 0\n")}
		files[fmt.Sprintf("out/%d.txt", i)] = &fstest.MapFile{Data: []byte(strings.Repeat(" ", answerSize+i) + answer)}
	}
	test.Must(enqueue.Run(f.ctx, f.db, enqueue.Options{FS: files, RedisURL: f.redisURL}))
	for _, task := range f.waiting() {
		c := f.claim(task)
		if c.memory > answers*answerSize {
			t.Errorf("a claim takes %d bytes", c.memory)
		}
		test.Must(c.record(f.ctx, nil))
	}
	test.Check(f, f.drain(Options{}))
	f.expect(`SELECT string_agg(left(verdict, 2), ' ' ORDER BY path) || ' ' || max(attempts) FROM files`, "ma mi ma mi ma mi ma mi ma mi 1")
}

func TestEmptyFilesAreNeitherDamagedNorAbsent(t *testing.T) {
	f := newFixture(t)
	files := fstest.MapFS{"1.in": {Data: []byte("2 1\n//\n0 0\n")}, "1.ans": {}, "2.in": {}}
	test.Must(enqueue.Run(f.ctx, f.db, enqueue.Options{FS: files, RedisURL: f.redisURL}))
	test.Check(f, f.drain(Options{}))
	f.expect(`SELECT coalesce(verdict, state) FROM files ORDER BY path`, "mismatch", "invalid")
}
