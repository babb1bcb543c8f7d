package web

import (
	"mime"
	"net/http/httptest"
	"testing"

	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/store"
)

func TestDispositionFollowsRFC6266(t *testing.T) {
	for name, want := range map[string]string{
		"a b;c.in":       `attachment; filename="a b;c.in"`,
		"€ rates.in":     `attachment; filename="_ rates.in"; filename*=UTF-8''%E2%82%AC%20rates.in`,
		"50%20.in":       `attachment; filename="50_20.in"; filename*=UTF-8''50%2520.in`,
		`"a'*+".in`:      `attachment; filename="_a'*+_.in"; filename*=UTF-8''%22a%27%2A%2B%22.in`,
		"a\r\nSet: b.in": `attachment; filename="a__Set: b.in"; filename*=UTF-8''a%0D%0ASet%3A%20b.in`,
	} {
		w := httptest.NewRecorder()
		attach(w, name)
		got := w.Header().Get("Content-Disposition")
		_, parameters, err := mime.ParseMediaType(got)
		if got != want || err != nil || parameters["filename"] != name {
			t.Errorf("%q gives %s, which reads as %q (%v); want %s", name, got, parameters, err, want)
		}
	}
}

func TestDownloadsHaveNamesOfTheirOwn(t *testing.T) {
	t.Parallel()
	f := newFixture(t, Options{})
	f.solve("b", store.Policy{}, map[string]string{"1.in.gz": gzipped(maze + "\n"), "1.ans.gz": gzipped(mazeAnswer)})
	f.solve("b", store.Policy{}, map[string]string{
		"1.in.gz": gzipped(maze), "1.ans.gz": gzipped(mazeAnswer), "input/2.txt": maze, "output/2.txt": mazeAnswer, "../3\n.in": maze, "../3\n.out": mazeAnswer,
	})
	for query, want := range map[string][3]string{
		"path=1.in.gz":           {"1.in", "1.ans", "1.actual.ans"},
		"path=1.in.gz&version=1": {"1.v1.in", "1.v1.ans", "1.v1.actual.ans"},
		"path=input/2.txt":       {"2.txt", "2.expected.txt", "2.actual.ans"},
		`path=../3\x0a.in`:       {"3_x0a.in", "3_x0a.out", "3_x0a.actual.ans"},
	} {
		var got [3]string
		for i, route := range []string{"input", "expected", "answer"} {
			_, parameters, err := mime.ParseMediaType(f.page("/file/" + route + "?batch=b&" + query).header.Get("Content-Disposition"))
			test.Check(t, err)
			got[i] = parameters["filename"]
		}
		if got != want {
			t.Errorf("%s gives %q, want %q", query, got, want)
		}
	}
}
