package enqueue

import (
	"github.com/puzzleq/puzzleq/internal/intake"
	"github.com/puzzleq/puzzleq/internal/naming"
	"github.com/puzzleq/puzzleq/internal/source"
)

// AddTo lets a test choose where chunks end.
func AddTo(chunk *intake.Chunk, name, body string) {
	it := classify(source.Entry{Path: name, Name: name, Nth: 1, Data: []byte(body), Size: int64(len(body))}, naming.Rules{}, "")
	it.addTo(chunk)
}
