package draw_test

import (
	"encoding/xml"
	"slices"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/internal/draw"
)

type element struct {
	XMLName    xml.Name
	Attributes []xml.Attr `xml:",any,attr"`
	Text       string     `xml:",chardata"`
	Children   []element  `xml:",any"`
}

// parseSVG fails unless document is XML that can neither run nor load anything.
func parseSVG(t *testing.T, document string) element {
	t.Helper()
	var root element
	if err := xml.Unmarshal([]byte(document), &root); err != nil {
		t.Fatalf("%v in\n%s", err, document)
	}
	inert := []string{"svg", "title", "desc", "style", "g", "rect", "circle", "path", "text"}
	for pending := []element{root}; len(pending) > 0; pending = append(pending[1:], pending[0].Children...) {
		e := pending[0]
		if e.XMLName.Space != "http://www.w3.org/2000/svg" || !slices.Contains(inert, e.XMLName.Local) {
			t.Fatalf("unexpected element %v", e.XMLName)
		}
		if e.XMLName.Local == "style" && (strings.Contains(e.Text, "url(") || strings.Contains(e.Text, "@import")) {
			t.Fatalf("the style sheet loads something: %s", e.Text)
		}
		for _, a := range e.Attributes {
			if a.Name.Local == "href" || strings.HasPrefix(a.Name.Local, "on") || strings.Contains(a.Value, "%!") {
				t.Fatalf("unexpected attribute %v", a)
			}
		}
	}
	return root
}

func TestSVGKeepsTextAsText(t *testing.T) {
	t.Parallel()
	const markup = `</title></text><script>alert("&amp;")</script>]]><!-- %s '`
	p := example(t, "game/sample", 1, 1)
	p.Title, p.Caption = markup+"\x00\xff\uffff", markup
	root := parseSVG(t, render(t, draw.SVG, p, draw.Options{}))
	if title := root.Children[0]; title.XMLName.Local != "title" || title.Text != markup+"���" {
		t.Errorf("first child: %+v", title)
	}
	if desc := root.Children[1]; desc.XMLName.Local != "desc" || !strings.HasPrefix(desc.Text, markup) {
		t.Errorf("second child: %+v", desc)
	}
}

func TestSVGMergesStrokesInLine(t *testing.T) {
	t.Parallel()
	p := explain(t, []byte("60 60\n"+strings.Repeat(strings.Repeat("/", 60)+"\n", 60)+"0 0\n"), 1, 0)
	if got := strings.Count(render(t, draw.SVG, p, draw.Options{}), "l-"); got != 2*60-1 {
		t.Errorf("%d strokes, want one for each diagonal", got)
	}
}
