package web

import (
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/puzzleq/puzzleq/store"
)

func TestFilters(t *testing.T) {
	t.Parallel()
	f := newFixture(t, Options{})
	f.solve("b", hopeless, map[string]string{"failed.in": maze})
	f.solve("b", store.Policy{}, map[string]string{
		"match.in": maze, "match.ans": mazeAnswer, "wrong.in": boards, "wrong.ans": wrongAnswer,
		"100%_warned.in": strings.TrimSuffix(maze, "0 0\n"), "invalid.in": "2 2\n/\\\n\\?\n", "notes.pdf": "%PDF",
	})
	f.enqueue("b", store.Policy{}, map[string]string{"queued.in": maze})
	for query, want := range map[string]string{
		"":                       "100%_warned.in failed.in invalid.in match.in queued.in wrong.in",
		"only=problems":          "failed.in invalid.in wrong.in",
		"only=warnings":          "100%_warned.in",
		"only=deviations":        "100%_warned.in wrong.in",
		"state=solved":           "100%_warned.in match.in wrong.in",
		"state=solved&kind=maze": "100%_warned.in match.in",
		"state=queued":           "queued.in",
		"state=invalid":          "invalid.in",
		"state=running":          "",
		"verdict=match":          "match.in",
		"verdict=mismatch":       "wrong.in",
		"verdict=unchecked":      "100%_warned.in",
		"cause=timeout":          "failed.in",
		"cause=panic":            "",
		"kind=game":              "wrong.in",
		"q=+MATCH+":              "match.in",
		"q=%25_":                 "100%_warned.in",
		"q=%00%ff":               "",
		"q=ed&only=problems":     "failed.in",
		"q=ed&state=queued":      "queued.in",
		"after=match.in&state=":  "queued.in wrong.in",
	} {
		page := f.page("/files?batch=b&" + query)
		if got := strings.Join(page.all(listedPaths), " "); got != want {
			t.Errorf("%q lists %q, want %q", query, got, want)
		}
		if want == "" {
			page.says("No file matches.")
		}
	}
	f.get("/files?batch=b&state=done").is(http.StatusBadRequest).says(`"queued"`, `not "done"`)
	f.get("/files").is(http.StatusBadRequest)
	f.get("/files?batch=other").is(http.StatusNotFound).says(`There is no batch "other".`)
}

func TestOtherProblemsComeAfterOurs(t *testing.T) {
	t.Parallel()
	f := newFixture(t, Options{})
	f.solve("b", store.Policy{}, map[string]string{"a/1.in": "1 2 3\n", "a/2.in": "7\n", "cut.in": "2 2\n/\\\n", "fine.in": maze})
	f.page("/").says("1 invalid", "2 of other puzzles")
	f.page("/batch?name=b").says("Inputs of other puzzles", "--skip-others")
	for target, want := range map[string]string{
		"/batch?name=b":                "cut.in a/1.in a/2.in",
		"/files?batch=b&only=ours":     "cut.in",
		"/files?batch=b&only=others":   "a/1.in a/2.in",
		"/files?batch=b&only=problems": "a/1.in a/2.in cut.in",
	} {
		if got := strings.Join(f.page(target).all(listedPaths), " "); got != want {
			t.Errorf("%s lists %q, want %q", target, got, want)
		}
	}
}

func TestPagingKeepsTheFilter(t *testing.T) {
	t.Parallel()
	f := newFixture(t, Options{})
	files := map[string]string{}
	var want []string
	for i := range 2 * filesPerPage {
		want = append(want, fmt.Sprintf("a&b #%03d.in", i))
		files[want[i]], files[fmt.Sprintf("other%d.in", i)] = maze, maze
	}
	f.enqueue("b", store.Policy{}, files)
	first := f.page(link("/files", "batch", "b", "q", "a&b", "state", "queued"))
	second := f.page(first.first(nextLink)).says("51–100 of 100 files")
	if diff := cmp.Diff(want, append(first.all(listedPaths), second.all(listedPaths)...)); diff != "" {
		t.Error(diff)
	}
	if next := second.all(nextLink); next != nil {
		t.Errorf("a full last page leads on to %q", next)
	}
}

// The store reads another way when a filter chooses tens of thousands of files.
func TestFiltersThatChooseMany(t *testing.T) {
	t.Parallel()
	f := newFixture(t, Options{})
	files := map[string]string{"10000.ans": mazeAnswer, "10001x.in": boards}
	for i := range 20_100 {
		files[fmt.Sprintf("%05d.in", i)] = maze
	}
	f.solve("b", store.Policy{}, files)
	for query, want := range map[string]string{
		"after=20097.in": "20098.in 20099.in",
		"kind=game":      "10001x.in",
		"q=10000":        "",
		"q=10001":        "10001.in 10001x.in",
		"q=9999.IN":      "09999.in 19999.in",
		"q=none":         "",
		"q=./20099.in":   "20099.in",
	} {
		if got := strings.Join(f.page("/files?batch=b&verdict=unchecked&"+query).all(listedPaths), " "); got != want {
			t.Errorf("%q lists %q, want %q", query, got, want)
		}
	}
	for _, query := range []string{"after=15000.in", "q=77&after=15000.in", "kind=maze&after=00010.in", "run=1&after=15000.in"} {
		f.pagesBack("/files?batch=b&" + query)
	}
	for query, want := range map[string]string{
		"":                      "1–50 of 20,101 files",
		"q=.in":                 "1–50 of at least 1,000 files",
		"after=00899.in":        "901–950 of 20,101 files",
		"q=.in&after=00999.in":  "1,001–1,050 of at least 1,050 files",
		"after=14999.in":        " 50 of 20,101 files",
		"q=0.in&after=14999.in": " 50 of at least 1,000 files",
	} {
		f.page("/files?batch=b&" + query).says(want)
	}
}

// pagesBack requires Previous to undo Next.
func (f *fixture) pagesBack(target string) {
	f.Helper()
	page := f.page(target)
	back := f.page(f.page(page.first(nextLink)).first(`rel="prev" href="([^"]*)`))
	if diff := cmp.Diff(page.all(listedPaths), back.all(listedPaths)); diff != "" {
		f.Errorf("%s, then Next and Previous:\n%s", target, diff)
	}
}

func TestPreviousAmongProblemsAndRareFiles(t *testing.T) {
	t.Parallel()
	f := newFixture(t, Options{})
	files := map[string]string{}
	for i := range 3000 {
		if files[fmt.Sprintf("%04d.in", i)] = maze; i%20 == 0 {
			files[fmt.Sprintf("%04d.ans", i)], files[fmt.Sprintf("%04dx.in", i)] = mazeAnswer, "2 2\n"
		}
	}
	f.solve("b", store.Policy{}, files)
	f.pagesBack("/files?batch=b&only=problems&after=0500")
	f.pagesBack("/files?batch=b&verdict=match&after=0500")
}

func TestRunsLeadToTheirFiles(t *testing.T) {
	t.Parallel()
	f := newFixture(t, Options{})
	files := map[string]string{}
	for i := range 30 {
		files[fmt.Sprintf("%02d.in", i)] = maze
	}
	f.enqueue("b", store.Policy{}, files)
	files["05.in"] = boards
	f.enqueue("b", store.Policy{}, files)
	f.press("/cancel?batch=b&path=05.in")
	f.press("/retry?batch=b")
	f.press("/cancel?batch=b")
	f.enqueue("b", store.Policy{}, files)
	f.solve("b", store.Policy{}, files)

	runs := f.page("/runs?batch=b").says("6: enqueue 30 unchanged, cancelled or damaged files queued again")
	var counts []int
	for _, target := range runs.all(`href="(/files[^"]*)`) {
		counts = append(counts, len(f.page(target).all(listedPaths)))
	}
	if want := []int{30, 30, 1, 1, 1, 30}; !slices.Equal(counts, want) {
		t.Errorf("the runs, newest first, list %v files, want %v", counts, want)
	}
}

func TestBusyBatchesComeFirst(t *testing.T) {
	batches := make([]store.Batch, batchesPerPage+1)
	for i := range batches {
		batches[i] = store.Batch{Name: fmt.Sprint(i), CreatedAt: time.Unix(int64(i), 0)}
	}
	batches[0].State = store.Enqueueing
	var first, last overviewPage
	first.turnTo(batches, 0)
	if first.Batches[0].Name != "0" || first.Batches[1].Name != fmt.Sprint(batchesPerPage) || first.Newer != "" || first.Older != "/?page=2" {
		t.Errorf("the first page is %+v", first)
	}
	if last.turnTo(batches, 9); len(last.Batches) != 1 || last.Newer != "/?page=1" || last.Older != "" {
		t.Errorf("the last page is %+v", last)
	}
}

func TestOddNamesKeepTheirLinksAndStayText(t *testing.T) {
	t.Parallel()
	const markup = `<script>alert("x")</script>'`
	files := map[string]string{}
	for i, name := range []string{
		"../a.in", "/a.in", "a.in", "d/../a.in", "50%.in", "%2F.in", "a?b=c&d.in", "a#b.in", "a+b c;.in",
		`back\slash.in`, "new\nline.in", "\xff\xfe.in", "迷路.in", markup + ".in", strings.Repeat("迷", 900) + ".in",
	} {
		files[name] = maze + strings.Repeat("\n", i)
	}
	files["invalid.in"] = "2 2\n/\\\n" + markup + "\n"
	files["wrong.in"], files["wrong.ans"] = boards, markup
	files[markup+".pdf"] = "%PDF"

	for _, batch := range []string{"..", "/a/../b?c#d%2F&e+ " + markup} {
		f := newFixture(t, Options{})
		f.solve(batch, store.Policy{}, files)
		front := f.page("/")
		batchPage := f.page(front.first(`class="title" href="([^"]*)`)).says(batch)
		list := f.page(batchPage.first(`class="button" href="(/files[^"]*)`))
		pages := []response{front, batchPage, list, f.page(link("/files", "batch", batch, "q", markup)), f.get(link("/batch", "name", markup))}
		unseen := maps.Clone(files)
		for _, target := range list.all(listedLinks) {
			page := f.page(target)
			input := f.page(page.first(`href="(/file/input[^"]*)`))
			if !strings.HasPrefix(input.header.Get("Content-Disposition"), "attachment;") {
				t.Errorf("%s is not an attachment", input.target)
			}
			maps.DeleteFunc(unseen, func(_, content string) bool { return content == input.body })
			pages = append(pages, page)
			for _, picture := range page.all(pictureLink) {
				pages = append(pages, f.page(picture), f.get(picture+"&window="+url.QueryEscape(markup)))
			}
		}
		if left := slices.Sorted(maps.Keys(unseen)); !slices.Equal(left, []string{markup + ".pdf", "wrong.ans"}) {
			t.Errorf("no link led to the bytes of %q", left)
		}
		for _, page := range pages {
			if strings.Contains(page.body, "<script>") {
				t.Errorf("%s holds markup from outside:\n%s", page.target, page.body)
			}
		}
	}
}
