package web

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/internal/draw"
	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/solver"
	"github.com/puzzleq/puzzleq/store"
)

const sceneLink = `<img src="(/file/scene[^"]*)`

// walled returns a square board with a ring of pieces in its middle. The first pair would have to cross that.
func walled(side int) string {
	near, far := side/4, side/2
	rows := make([]string, side)
	for y := range rows {
		row := []byte(strings.Repeat(" ", side))
		for x := near; x <= far && near <= y && y <= far; x++ {
			if x == near || x == far || y == near || y == far {
				row[x] = 'X'
			}
		}
		if y == near+2 || y == side-2 {
			row[y] = 'X'
		}
		rows[y] = string(row)
	}
	return fmt.Sprintf("%[1]d %[1]d\n%s\n%[3]d %[3]d %[4]d %[4]d\n0 0 0 0\n0 0\n", side, strings.Join(rows, "\n"), near+3, side-1)
}

func TestOnlyLeftoversOfTheFormAreDropped(t *testing.T) {
	t.Parallel()
	f := newFixture(t, Options{})
	f.solve("b", store.Policy{}, map[string]string{"a.in": boards})
	for parameters, want := range map[string]string{
		"case=2&pair=3&window=2,2,2x2":                   "case=2&pair=3&window=2%2C2%2C2x2",
		"case=2&pair=3&window=2,2,2x2&shown=2_3_2,2,2x2": "case=2&pair=3&window=2%2C2%2C2x2",
		"case=2&pair=3&window=2,2,2x2&shown=1_3_2,2,2x2": "case=2&pair=3",
		"case=2&pair=3&window=2,2,2x2&shown=2_1_2,2,2x2": "case=2&pair=3",
		"case=2&pair=3&window=2,2,2x2&shown=1_1_":        "case=2&pair=3&window=2%2C2%2C2x2",
		"case=2&pair=3&window=9,9,2x2&shown=odd":         "case=2&pair=3",
	} {
		const file = "/file?batch=b&path=a.in&"
		if got := f.page(file + parameters).first(`data-here="([^"]*)`); got != file+want {
			t.Errorf("%s draws %s, want %s", parameters, got, want)
		}
	}
	f.page("/file?batch=b&path=a.in&window=9,9,2x2").says("off the grid", "Board 1, pair 1")
	f.page("/file?batch=b&path=a.in&case=2&pair=9").says("Case 2 has no pair 9", "Board 2, pair 3")
	if page := f.page("/file?batch=b&path=a.in"); strings.Contains(page.body, "Zoom") || strings.Contains(page.body, `name="window"`) {
		t.Errorf("a small grid has controls:\n%s", page.body)
	}
}

func TestPageWindowsPassTheBoundOfTheStandalonePicture(t *testing.T) {
	t.Parallel()
	f := newFixture(t, Options{})
	input := walled(300)
	f.solve("b", store.Policy{}, map[string]string{"a.in": input})
	const whole = "?batch=b&path=a.in&window=1,1,300x300"
	page := f.page("/file"+whole).says("impossible", "reachable from A", "Showing all 300 x 300 cells.", "A–B")
	if got := f.page(page.first(sceneLink)).header.Get("Content-Type"); got != "image/png" {
		t.Errorf("the whole grid comes as %s", got)
	}
	var want strings.Builder
	picture := test.Must(solver.Explain(t.Context(), []byte(input), "", 1, 1))
	test.Check(t, draw.SVG(&want, picture, draw.Options{Window: draw.Window{X: 1, Y: 1, Width: 200, Height: 200}}))
	if f.page("/file/picture"+whole).body != want.String() {
		t.Error("the standalone picture is not that of package draw")
	}
	f.get("/file/scene?batch=b&path=a.in&window=301,1,1x1").is(http.StatusBadRequest)
}

func TestEachPairHasItsOwnPicture(t *testing.T) {
	t.Parallel()
	f := newFixture(t, Options{})
	f.solve("b", store.Policy{}, map[string]string{"a.in": boards})
	for _, pair := range []string{"1", "2", "2", "1"} {
		f.page("/file/picture?batch=b&path=a.in&pair=" + pair).says("Board 1, pair " + pair)
	}
}
