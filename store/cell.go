package store

import (
	"bytes"
	"encoding/json"
	"time"

	"github.com/jackc/pgx/v5/pgtype"
)

// A CellType says how to read a [Cell].
type CellType int

// The types of a cell. A Postgres type that is not listed here gives a TextCell, with the text that psql prints.
const (
	NullCell CellType = iota
	TextCell
	NumberCell // with all its digits; it may be NaN or Infinity
	BoolCell   // "true" or "false"
	TimeCell   // an instant, in Time
	JSONCell   // json, jsonb, or an array
)

// A Cell is one value in the result of [Store.Query].
type Cell struct {
	Type CellType
	Text string
	Time time.Time
}

// A cellDecoder reads one column from Postgres's text format.
type cellDecoder struct {
	types   *pgtype.Map
	oid     uint32
	element *cellDecoder // of an array
}

func newCellDecoder(types *pgtype.Map, oid uint32) cellDecoder {
	decoder := cellDecoder{types: types, oid: oid}
	// Boxes are the one type whose arrays are not separated by commas.
	if known, ok := types.TypeForOID(oid); ok && oid != pgtype.BoxArrayOID {
		if array, ok := known.Codec.(*pgtype.ArrayCodec); ok {
			decoder.element = &cellDecoder{types: types, oid: array.ElementType.OID}
		}
	}
	return decoder
}

func (d *cellDecoder) decode(text string) Cell {
	cell := Cell{Type: TextCell, Text: text}
	switch d.oid {
	case pgtype.Int2OID, pgtype.Int4OID, pgtype.Int8OID, pgtype.OIDOID, pgtype.Float4OID, pgtype.Float8OID, pgtype.NumericOID:
		cell.Type = NumberCell
	case pgtype.JSONOID, pgtype.JSONBOID:
		cell.Type = JSONCell
	case pgtype.BoolOID:
		if cell.Type, cell.Text = BoolCell, "false"; text[0] == 't' {
			cell.Text = "true"
		}
	case pgtype.TimestamptzOID:
		if instant, ok := d.instant(text); ok {
			cell.Type, cell.Time = TimeCell, instant
		}
	}
	if d.element == nil {
		return cell
	}
	if cell.Text == "{}" { // a fast path: nearly every file's list of warnings is empty
		return Cell{Type: JSONCell, Text: "[]"}
	}
	var array pgtype.Array[pgtype.Text]
	if d.types.Scan(pgtype.TextArrayOID, pgtype.TextFormatCode, []byte(text), &array) == nil {
		cell.Type, cell.Text = JSONCell, string(d.element.appendArray(nil, array.Dims, array.Elements))
	}
	return cell
}

// instant parses a timestamp. It reports false for one that RFC 3339 cannot express: infinity, and years
// beyond four digits.
func (d *cellDecoder) instant(text string) (t time.Time, ok bool) {
	err := d.types.Scan(d.oid, pgtype.TextFormatCode, []byte(text), &t)
	// RFC 3339 has no seconds in a zone's offset, which some historical zones had, so use UTC for those.
	if _, offset := t.Zone(); offset%60 != 0 {
		t = t.UTC()
	}
	return t, err == nil && t.Year() >= 1 && t.Year() <= 9999
}

func (d *cellDecoder) appendArray(dst []byte, dims []pgtype.ArrayDimension, elements []pgtype.Text) []byte {
	if len(elements) == 0 {
		return append(dst, "[]"...)
	}
	if len(dims) == 0 {
		return d.appendElement(dst, elements[0])
	}
	separator, stride := byte('['), len(elements)/int(dims[0].Length)
	for ; len(elements) > 0; separator, elements = ',', elements[stride:] {
		dst = d.appendArray(append(dst, separator), dims[1:], elements[:stride])
	}
	return append(dst, ']')
}

func (d *cellDecoder) appendElement(dst []byte, element pgtype.Text) []byte {
	if !element.Valid {
		return append(dst, "null"...)
	}
	cell := d.decode(element.String)
	if cell.Type == TimeCell {
		cell.Text = cell.Time.Format(time.RFC3339Nano)
	} else if cell.Type != TextCell && json.Valid([]byte(cell.Text)) {
		return append(dst, cell.Text...)
	}
	quoted := bytes.NewBuffer(dst)
	encoder := json.NewEncoder(quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(cell.Text) // a string always has an encoding
	return bytes.TrimSuffix(quoted.Bytes(), []byte("\n"))
}
