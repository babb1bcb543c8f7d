package web

import (
	"context"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/enqueue"
	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/store"
)

// noPuzzles is an archive of which all is skipped.
var noPuzzles = tarOf(map[string]string{"notes.pdf": "%PDF"})

func TestEveryUploadHasItsReceipt(t *testing.T) {
	t.Parallel()
	f := newFixture(t, openSite)
	var page string
	gets := func(query, body, want string) {
		t.Helper()
		page = f.upload("batch=b&"+query, body).is(http.StatusOK).header.Get("Location")
		if got := f.page(page).first(`id="feedback"[^>]*><p[^>]*>([^<]*)`); got != want {
			t.Errorf("the receipt for %s is\n%s\nwant\n%s", query, got, want)
		}
	}
	gets("", tarOf(map[string]string{"a.in": maze, "a.ans": "Maze #1:\nThere are no cycles.\n", "b.in": boards, "1.pdf": "%PDF", "2.pdf": "%PDF"}),
		"Received 5 files. Tests: 2 added. Used 1 expected answer. Skipped 2 files, such as 1.pdf: document.")
	first := page
	gets("filename=a.ans", mazeAnswer, "Received 1 file. Tests: 1 changed. Used 1 expected answer.")
	serveOn(t, f.databaseURL, Options{}).page(page).says("Received the upload. Tests: 1 changed.")
	gets("filename=a.ans", mazeAnswer, "Received 1 file. Tests: 1 unchanged. Used 1 expected answer.")
	f.cancel("b", "b.in")
	gets("filename=c.in", maze, "Received 1 file. Tests: 1 added. Queued 1 cancelled file again.")
	gets("filename=z.ans", mazeAnswer, "Received 1 file. Found no puzzle to solve or to check. z.ans was not used: answer without an input. "+
		"Send each expected answer with its input, or give a rule for finding expected answers under Options.")
	gets("", tarOf(map[string]string{"c.in": maze, "cut.gz": "\x1f\x8b\x08"}),
		"Received 2 files. Tests: 1 unchanged. Marked 2 files of the batch as missing from this upload. "+
			"cut.gz is truncated: the data ends too early; copy or download it again.")
	gets("sync", tarOf(map[string]string{"c.in": maze}), "Received 1 file. Tests: 2 removed, 1 unchanged.")
	f.page(first).says("Received 5 files.")
}

func TestUploadThatYieldsNothingLeavesNoBatch(t *testing.T) {
	t.Parallel()
	f := newFixture(t, openSite)
	f.upload("batch=b&wait=600", noPuzzles).has(`"new":0`, `"skipped":1`, `"files":0`, `"state":"finished"`, `"run":null`)
	f.upload("filename=a.ans", mazeAnswer).has(`"unpaired_answers":1`)
	f.do(http.MethodPost, "/enqueue?include=*.dat", tarOf(map[string]string{"a.in": maze})).is(http.StatusOK).says("No batch was made", "Skipped a.in")
	f.submit("", part{"file", "a.in", maze}, part{"note", "", "late"}).refuses(http.StatusBadRequest, "too late")
	f.hasNoBatch()
	var rows int
	test.Check(t, f.connect().QueryRow(t.Context(), `SELECT count(*) FROM _puzzleq.batch`).Scan(&rows))
	if rows != 0 {
		t.Errorf("%d hidden batches are left", rows)
	}
}

func TestUploadThatYieldsNothingSparesTheBatchOfAnother(t *testing.T) {
	t.Parallel()
	f := newFixture(t, openSite)
	breakOff := func(conn net.Conn) string {
		test.Check(t, conn.(*net.TCPConn).CloseWrite())
		return string(test.Must(io.ReadAll(conn)))
	}

	f.enqueue("older", store.Policy{}, map[string]string{"notes.pdf": "%PDF"})
	f.upload("batch=older", noPuzzles).has(`"new":0`, `"run":2`)
	if answer := breakOff(f.stalled("older")); !strings.Contains(answer, "shows as interrupted") {
		t.Errorf("the answer is %s", answer)
	}
	f.page("/batch?name=older").says("send the same upload")

	conn := f.stalled("paused")
	f.press("/pause?batch=paused")
	breakOff(conn)
	f.ask(http.MethodGet, "/batch?name=paused", "").has(`"paused":true`)

	// The other producer comes between the end of the reading and the deletion, and has stored no file yet.
	summary, err := enqueue.Run(t.Context(), f.db, enqueue.Options{
		Paths: []string{"-"}, Stdin: strings.NewReader(noPuzzles), Name: "shared", DropEmpty: true,
		Wait: func(context.Context, int) error { conn = f.stalled("shared"); return nil },
	})
	if test.Check(t, err); summary.Dropped {
		t.Error("a batch was deleted while another producer had it")
	}
	test.Must(io.WriteString(conn, strings.TrimPrefix(boards, board)))
	test.Await(t, "the other's file", func() bool { return test.Must(f.db.Batch(t.Context(), "shared")).Files == 1 })
}
