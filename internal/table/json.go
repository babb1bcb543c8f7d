package table

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"
)

type jsonEncoder struct {
	out  *bufio.Writer
	keys [][]byte // quoted, each with its colon
}

func newJSONEncoder(out *bufio.Writer, columns []string) *jsonEncoder {
	e := &jsonEncoder{out: out}
	for _, name := range distinct(columns) {
		e.keys = append(e.keys, append(appendString(nil, name), ':'))
	}
	return e
}

// distinct renames repeats to name_2, name_3 and so on, avoiding other columns' names.
func distinct(columns []string) []string {
	taken := make(map[string]bool)
	for _, name := range columns {
		taken[name] = true
	}
	seen := make(map[string]bool)
	names := make([]string, len(columns))
	for i, name := range columns {
		names[i] = name
		for n := 2; seen[name] && taken[names[i]]; n++ {
			names[i] = fmt.Sprintf("%s_%d", name, n)
		}
		seen[name], taken[names[i]] = true, true
	}
	return names
}

func (e *jsonEncoder) row(values []Value) error {
	line := append(e.out.AvailableBuffer(), '{')
	for i, value := range values {
		if i > 0 {
			line = append(line, ',')
		}
		if line = append(line, e.keys[i]...); value.kind == kindLong {
			line = writeLong(e.out, line, value)
		} else {
			line = appendValue(line, value)
		}
	}
	_, err := e.out.Write(append(line, '}', '\n'))
	return err
}

func (e *jsonEncoder) finish() error { return nil }

func appendValue(dst []byte, v Value) []byte {
	switch v.kind {
	case kindNull:
		return append(dst, "null"...)
	case kindNumber, kindBool, kindOwnJSON:
		return append(dst, v.text...)
	case kindTime:
		return append(v.time.AppendFormat(append(dst, '"'), time.RFC3339Nano), '"')
	case kindList:
		dst = append(dst, '[')
		for i, item := range v.list {
			if i > 0 {
				dst = append(dst, ',')
			}
			dst = appendString(dst, item)
		}
		return append(dst, ']')
	case kindJSON:
		var oneLine bytes.Buffer
		if utf8.ValidString(v.text) && json.Compact(&oneLine, []byte(v.text)) == nil {
			return append(dst, oneLine.Bytes()...)
		}
	}
	return appendString(dst, v.text)
}

// appendString quotes s. encoding/json would turn every invalid byte into
// U+FFFD, which merges distinct names, and lets some terminal controls through.
func appendString(dst []byte, s string) []byte {
	dst = append(dst, '"')
	if isPrintableASCII(s) && !strings.Contains(s, `"`) && !strings.Contains(s, `\`) {
		return append(append(dst, s...), '"')
	}
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case r == utf8.RuneError && size == 1:
			dst = fmt.Appendf(dst, `\\x%02x`, s[0])
		case r == '"' || r == '\\':
			dst = append(dst, '\\', s[0])
		case r == '\n':
			dst = append(dst, `\n`...)
		case isUnsafe(r):
			dst = fmt.Appendf(dst, `\u%04x`, r)
		default:
			dst = append(dst, s[:size]...)
		}
		s = s[size:]
	}
	return append(dst, '"')
}
