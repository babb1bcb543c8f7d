package blob

import (
	"bytes"
	"encoding/binary"
)

// A grid's character carries one bit. zstd compresses it only to about two and a half, and slowly, so grids are first
// packed into bits, which this package calls folding. Any bytes unfold exactly, whether they are a puzzle or not. The
// folded form is
//
//	size of the plain bytes, size of the script, script, bits
//
// The script alternates between plain text (its size, then its bytes) and a grid (its style, width and height), and
// ends with text. The grids' cells are in bits, where each row takes whole bytes and its first cell is the lowest bit.
// Numbers are uvarints.

// A style is the two symbols of a grid and the line end of its rows. Blobs store its index in styles, so that order
// must not change.
type style struct {
	zero, one byte
	end       string
}

var styles = [...]style{{'/', '\\', "\n"}, {'/', '\\', "\r\n"}, {' ', 'X', "\n"}, {' ', 'X', "\r\n"}}

const (
	// wordCells is how many cells are folded at a time. A narrower grid stays text.
	wordCells = 8
	lowBits   = 0x0101010101010101
	// foldTrial sets when fold gives up early: once other text exceeds half of the bytes read by this much.
	foldTrial = 64 << 10
)

// fold returns the folded form of plain, or nil if plain is not mostly grids.
func fold(plain []byte) []byte {
	var script, bits []byte
	text := 0 // the start of the text that is not yet in the script
	for at := 0; at < len(plain); {
		if len(script)+at-text > at/2+foldTrial {
			return nil
		}
		rest := plain[at:]
		length := bytes.IndexByte(rest, '\n') + 1
		if length == 0 {
			break
		}
		index, height := styleOf(rest[:length]), 0
		width := length - len(styles[index].end)
		if width >= wordCells {
			if bits == nil {
				bits = make([]byte, 0, len(rest)/7) // a bit a cell, plus the usual padding of rows
			}
			bits, height = styles[index].foldRows(bits, rest, width)
		}
		if height == 0 {
			at += length
			continue
		}
		script = append(appendNumbers(script, at-text), plain[text:at]...)
		script = appendNumbers(script, index, width, height)
		at += height * length
		text = at
	}
	if len(script)+len(plain)-text > len(plain)/2 {
		return nil
	}
	script = append(appendNumbers(script, len(plain)-text), plain[text:]...)
	return bytes.Join([][]byte{appendNumbers(nil, len(plain), len(script)), script, bits}, nil)
}

// styleOf returns the index of the only style that line could be a row of.
func styleOf(line []byte) (index int) {
	if line[0] == ' ' || line[0] == 'X' {
		index = 2
	}
	if bytes.HasSuffix(line, []byte("\r\n")) {
		index++
	}
	return index
}

// foldRows appends to bits the rows of the given width at the start of text, and returns how many there were.
func (s *style) foldRows(bits, text []byte, width int) (_ []byte, rows int) {
	zeros, flip := lowBits*uint64(s.zero), uint64(s.zero^s.one)
	for length := width + len(s.end); len(text) >= length && string(text[width:length]) == s.end; text = text[length:] {
		start := len(bits)
		for x := 0; x < width; x += wordCells {
			from := min(x, width-wordCells) // the last word overlaps the one before
			word := binary.LittleEndian.Uint64(text[from:]) ^ zeros
			cells := word >> 4 & lowBits // the symbols of each style differ in this bit
			if cells*flip != word {
				return bits[:start], rows
			}
			bits = append(bits, byte(cells*0x0102040810204080>>56)>>(x-from))
		}
		rows++
	}
	return bits, rows
}

func appendNumbers(to []byte, numbers ...int) []byte {
	for _, n := range numbers {
		to = binary.AppendUvarint(to, uint64(n))
	}
	return to
}

// unfold reverses fold. It does not validate folded, since zstd's checksum has already done so.
func unfold(folded []byte) []byte {
	number := func() int {
		n, size := binary.Uvarint(folded)
		folded = folded[size:]
		return int(n)
	}
	plain, scriptSize := make([]byte, 0, number()+wordCells), number()
	bits := folded[scriptSize:]
	for folded = folded[:scriptSize]; ; {
		size := number()
		if plain, folded = append(plain, folded[:size]...), folded[size:]; len(folded) == 0 {
			return plain
		}
		s, width := &styles[number()], number()
		zeros, flip := lowBits*uint64(s.zero), uint64(s.zero^s.one)
		for range number() {
			end := len(plain) + width
			for ; len(plain) < end; bits = bits[1:] {
				plain = binary.LittleEndian.AppendUint64(plain, spread(bits[0])*flip^zeros)
			}
			plain = append(plain[:end], s.end...)
		}
	}
}

// spread returns a word whose byte i is bit i of b.
func spread(b byte) uint64 {
	own := uint64(b) * lowBits & 0x8040201008040201
	return (own + 0x7f7f7f7f7f7f7f7f) >> 7 & lowBits
}
