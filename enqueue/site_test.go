package enqueue_test

import (
	"archive/tar"
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/enqueue"
	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/internal/testenv"
	"github.com/puzzleq/puzzleq/store"
	"github.com/puzzleq/puzzleq/worker"
)

func TestMain(m *testing.M) {
	// The tests of a watch spend most of their time waiting.
	if err := flag.Set("test.parallel", "6"); err != nil {
		panic(err)
	}
	os.Exit(testenv.MainWithExamples(m))
}

// A site is one installation. Its checks are about the batch that it names.
type site struct {
	*testing.T
	db    *store.Store
	conn  *pgx.Conn
	redis string
	batch string
}

// newSite has a worker; newIdleSite has none until the test calls work.
func newSite(t *testing.T) *site {
	s := newIdleSite(t)
	s.work()
	return s
}

func newIdleSite(t *testing.T) *site {
	t.Parallel()
	url := testenv.DatabaseURL(t)
	s := &site{T: t, db: test.Must(store.Open(t.Context(), url)), redis: testenv.RedisURL(t), batch: "b"}
	t.Cleanup(s.db.Close)
	config := test.Must(pgx.ParseConfig(url))
	config.DefaultQueryExecMode = pgx.QueryExecModeExec
	s.conn = test.Must(pgx.ConnectConfig(t.Context(), config))
	t.Cleanup(func() { _ = s.conn.Close(context.Background()) })
	return s
}

// forBatch shares the installation, which is slow to make, with a subtest.
func (s site) forBatch(t *testing.T, batch string) *site {
	s.T, s.batch = t, batch
	return &s
}

func (s *site) work() {
	var running sync.WaitGroup
	running.Go(func() {
		if err := worker.Run(s.Context(), s.db, worker.Options{RedisURL: s.redis, Poll: 10 * time.Millisecond}); err != nil {
			s.Error(err)
		}
	})
	s.Cleanup(running.Wait)
}

func (s *site) options(paths ...string) enqueue.Options {
	return enqueue.Options{Paths: paths, Name: s.batch, RedisURL: s.redis}
}

// enqueue also holds every run to what a dry run said of it.
func (s *site) enqueue(options enqueue.Options) enqueue.Summary {
	s.Helper()
	var summaries []enqueue.Summary
	for _, options.DryRun = range []bool{true, false} {
		if stdin, ok := options.Stdin.(io.Seeker); ok {
			test.Must(stdin.Seek(0, io.SeekStart))
		}
		summary, err := enqueue.Run(s.Context(), s.db, options)
		if err != nil {
			s.Fatal(err)
		}
		summaries = append(summaries, summary)
	}
	s.same("the dry run against the real one", summaries[1], summaries[0])
	return summaries[1]
}

// run enqueues a folder, compares the summary in the words of [brief], and waits.
func (s *site) run(dir folder, want string) {
	s.Helper()
	s.same("summary", want, brief(s.enqueue(s.options(string(dir)))))
	s.settle()
}

func (s *site) runTar(files ...file) enqueue.Summary {
	s.Helper()
	options := s.options("-")
	options.Stdin = strings.NewReader(tarOf(files...))
	defer s.settle()
	return s.enqueue(options)
}

func (s *site) cancel() (files int64) {
	_, files, err := enqueue.Cancel(s.Context(), s.db, s.batch, enqueue.CancelOptions{})
	test.Check(s, err)
	return files
}

// inEveryForm enqueues the files as a folder, a zip and a piped tar, each into a batch of its own and
// then again, which must change nothing; one is also exported and read back, and check must agree with each. It takes the summary as [brief] has it, and lines for [site.expectFiles].
func (s *site) inEveryForm(options enqueue.Options, files []file, summary string, want ...string) {
	s.Helper()
	for form, path := range map[string]string{
		"folder": string(folderOf(s.T, files...)),
		"zip":    folderOf(s.T, file{"all.zip", zipOf(files...)}).path("all.zip"),
		"tar":    "-",
	} {
		s.Run(form, func(t *testing.T) {
			s := s.forBatch(t, t.Name())
			options.Paths, options.Stdin = []string{path}, strings.NewReader(tarOf(files...))
			options.Name, options.RedisURL = s.batch, s.redis
			first := s.enqueue(options)
			s.same("summary", summary, brief(first))
			s.settle()
			s.expectFiles(want...)
			s.checkAgrees(options)
			first.New, first.Unchanged = 0, first.New
			s.same("second summary", first, s.enqueue(options))
			s.settle()
			s.expectFiles(want...)
			if form == "tar" {
				s.roundTrip("all.tar", false, options.Answers...)
			}
		})
	}
}

// stream starts a producer on a tar stream that the test feeds. The function
// ends the stream, and returns what the producer did.
func (s *site) stream(ctx context.Context) (*tar.Writer, func() (enqueue.Summary, error)) {
	reader, writer, err := os.Pipe()
	test.MustDo(err)
	options := s.options("-")
	options.Stdin = reader
	started := make(chan struct{})
	options.Started = func(string) { close(started) }
	var summary enqueue.Summary
	var running sync.WaitGroup
	running.Go(func() { summary, err = enqueue.Run(ctx, s.db, options) })
	<-started
	w := tar.NewWriter(writer)
	return w, func() (enqueue.Summary, error) {
		defer reader.Close()
		test.MustDo(w.Close())
		test.MustDo(writer.Close())
		running.Wait()
		return summary, err
	}
}

// brief lists a summary's counts that are not zero.
func brief(s enqueue.Summary) string {
	var skipped int64
	for _, skip := range s.Skipped {
		skipped += skip.Files
	}
	var parts []string
	names := strings.Fields("new changed unchanged answers skipped unreadable resumed left removed others unpaired")
	for i, n := range []int64{s.New, s.Changed, s.Unchanged, s.Answers, skipped, s.Unreadable, s.Resumed, s.Left, s.Removed, s.OtherProblems, s.Unpaired} {
		if n != 0 {
			parts = append(parts, fmt.Sprint(n, " ", names[i]))
		}
	}
	return strings.Join(parts, ", ")
}

func (s *site) await(done func(store.Batch) bool) {
	s.Helper()
	test.Await(s, "batch "+s.batch, func() bool { return done(test.Must(s.db.Batch(s.Context(), s.batch))) })
}

// settle waits for the batch, and checks its stored counts against its rows.
func (s *site) settle() {
	s.Helper()
	s.await(func(b store.Batch) bool { return !b.Busy() })
	s.expect(`SELECT concat_ws(' ', files, solved, invalid, cancelled, matched, mismatched, warned, other_problems, missing, deviating) FROM batches WHERE name = $1`,
		s.query(`SELECT concat_ws(' ', count(*), count(*) FILTER (WHERE state = 'solved'), count(*) FILTER (WHERE state = 'invalid'),
			count(*) FILTER (WHERE state = 'cancelled'), count(*) FILTER (WHERE verdict = 'match'),
			count(*) FILTER (WHERE verdict = 'mismatch'), count(*) FILTER (WHERE warnings <> '{}'),
			count(*) FILTER (WHERE other_problem), count(*) FILTER (WHERE missing), count(*) FILTER (WHERE deviations <> '{}'))
			FROM files WHERE batch = $1`)...)
	var problems []string
	for f, err := range s.db.Files(s.Context(), store.Filter{Batch: s.batch, Problems: true}) {
		problems = append(problems, test.Must(f, err).Path)
	}
	s.expect(`SELECT path FROM files WHERE batch = $1 AND (state IN ('invalid', 'failed') OR verdict = 'mismatch')`, problems...)
}

// query returns the one column of a statement, in which $1 is the batch, sorted.
func (s *site) query(sql string) []string {
	rows := test.Must(pgx.CollectRows(test.Must(s.conn.Query(s.Context(), sql, s.batch)), pgx.RowTo[string]))
	slices.Sort(rows)
	return rows
}

func (s *site) expect(sql string, want ...string) {
	s.Helper()
	if diff := cmp.Diff(slices.Sorted(slices.Values(want)), s.query(sql), cmpopts.EquateEmpty()); diff != "" {
		s.Errorf("rows (-want +got):\n%s", diff)
	}
}

// expectFiles takes lines of "path version verdict-or-state answer" and "path: reason for skipping".
func (s *site) expectFiles(want ...string) {
	s.Helper()
	s.expect(`
		SELECT concat_ws(' ', path, 'v' || version, coalesce(verdict, state), expected_path)
		FROM files WHERE batch = $1
		UNION ALL
		SELECT path || ': ' || CASE WHEN unreadable THEN 'unreadable' ELSE reason END FROM skipped WHERE batch = $1`, want...)
}

func (s *site) same(what string, want, got any) {
	s.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		s.Errorf("%s (-want +got):\n%s", what, diff)
	}
}
