package text

import (
	"encoding/binary"
	"math/bits"
)

// Huge stands for every number too large to be a size or a coordinate.
const Huge = 1 << 30

// Numbers is a line read as whole numbers with blanks, commas or semicolons between them.
type Numbers struct {
	Line   []byte
	Count  int    // how many numbers start the line; any beyond len(Values) are left in Tail
	Values [4]int // capped at Huge
	Starts [4]int // byte offsets in Line
	Tail   int    // offset of the first thing that is not among Values; len(Line) if none
	clean  bool   // the line is in the contest's exact format
}

// Are reports whether the line is count numbers and nothing else.
func (n *Numbers) Are(count int) bool { return n.Count == count && n.Tail == len(n.Line) }

// Zeros reports whether all the numbers are 0.
func (n *Numbers) Zeros() bool { return n.Values == [4]int{} }

// Column returns the column of number i.
func (n *Numbers) Column(i int) int { return Column(n.Line, n.Starts[i]) }

// Text returns number i as it was written, shortened if need be.
func (n *Numbers) Text(i int) string {
	const maxDigits = 24
	digits := n.Line[n.Starts[i]:]
	end := 0
	for end < len(digits) && IsDigit(digits[end]) {
		if end++; end > maxDigits {
			return string(digits[:maxDigits]) + "..."
		}
	}
	return string(digits[:end])
}

// Mismatch returns the error for a line that is not the count numbers described by expected.
func (n *Numbers) Mismatch(line, count int, expected string) error {
	at := n.Tail
	if n.Count > count {
		at = n.Starts[count]
	}
	return Errorf(line, Column(n.Line, at), "found %s, expected %s", Quote(n.Line), expected)
}

// NextNumbers reads into n the next line that holds more than separators.
func (s *Scanner) NextNumbers(n *Numbers) bool {
	// Fast path: a clean line is parsed without first searching for its end.
	if rest := s.Rest(); n.splitClean(rest) && n.Tail < len(rest) {
		s.Skip(n.Tail+1, 1)
		return true
	}
	for {
		line, ok := s.Next()
		if !ok {
			return false
		}
		if s.Split(line, n); !n.Are(0) {
			return true
		}
		s.BlankLine(s.Line())
	}
}

// SeekNumbers reads into n the next line that starts with a number. It does not keep line numbers or deviations right,
// so call it only on a copy of a Scanner.
func (s *Scanner) SeekNumbers(n *Numbers) bool {
	for {
		s.Skip(linesWithoutDigits(s.Rest()), 0)
		if rest := s.Rest(); n.splitClean(rest) && n.Tail < len(rest) {
			s.Skip(n.Tail+1, 1)
			return true
		}
		line, ok := s.Next()
		if !ok {
			return false
		}
		if s.Split(line, n); n.Count > 0 {
			return true
		}
	}
}

// linesWithoutDigits returns the size of some whole lines at the start of b that have no digit. It may stop before the
// last such line.
func linesWithoutDigits(b []byte) int {
	// Every digit has both bits of 0x30 set, and no character of a clean grid row does.
	const digitBits = 0x1010101010101010
	b = b[:min(len(b), pollBytes)]
	end := 0
	for ; end+8 <= len(b); end += 8 {
		if word := binary.LittleEndian.Uint64(b[end : end+8]); word&(word>>1)&digitBits != 0 {
			end += bits.TrailingZeros64(word&(word>>1)&digitBits) / 8
			break
		}
	}
	for end > 0 && b[end-1] != '\n' && b[end-1] != '\r' {
		end--
	}
	return end
}

// Take notes any spacing deviation in the first count numbers of n, which must be the line read last.
func (s *Scanner) Take(n *Numbers, count int) {
	if !n.clean && s.Obeys(Spacing) {
		s.noteSpacing(n, count)
	}
}

func (s *Scanner) noteSpacing(n *Numbers, count int) {
	end := 0
	for i, start := range n.Starts[:count] {
		switch {
		case i == 0 && start > 0:
			s.Stray(n.Line, 0, "at the start of the line")
		case i > 0 && n.Line[end] != ' ':
			s.Stray(n.Line, end, "between numbers, expected one space")
		case i > 0 && start > end+1:
			s.Stray(n.Line, end+1, "after the space between numbers")
		}
		for end = start; end < len(n.Line) && IsDigit(n.Line[end]); {
			end++
		}
		if n.Line[start] == '0' && end > start+1 {
			s.Deviate(Spacing, s.Line(), n.Column(i), "found the number "+n.Text(i)+", padded with zeros")
		}
	}
	if n.Are(count) && end < len(n.Line) {
		s.Stray(n.Line, end, "at the end of the line")
	}
}

// Split reads line into n.
func (s *Scanner) Split(line []byte, n *Numbers) {
	if n.splitClean(line) {
		return
	}
	*n = Numbers{Line: line}
	for i := 0; ; n.Count++ {
		for size := separator(line[i:]); size > 0 && s.Spend(size); size = separator(line[i:]) {
			i += size
		}
		n.Tail = i
		var value int64
		for ; i < len(line) && IsDigit(line[i]) && s.Spend(1); i++ {
			value = min(value*10+int64(line[i]-'0'), Huge)
		}
		if i == n.Tail || n.Count == len(n.Values) || i < len(line) && separator(line[i:]) == 0 {
			return
		}
		n.Values[n.Count], n.Starts[n.Count] = int(value), n.Tail
	}
}

// maxCleanDigits keeps a number below Huge, and a clean line so short that it needs no check of the context.
const maxCleanDigits = 9

// splitClean is the fast path of Split. It accepts only up to four numbers, without leading zeros and separated by
// single spaces. line may go on with LF and further lines.
func (n *Numbers) splitClean(line []byte) bool {
	*n = Numbers{}
	for i, count := 0, 0; count < len(n.Values); count, i = count+1, i+1 {
		start, value := i, 0
		for end := min(len(line), i+maxCleanDigits); i < end && IsDigit(line[i]); i++ {
			value = value*10 + int(line[i]-'0')
		}
		if i == start || line[start] == '0' && i-start > 1 {
			return false
		}
		if n.Values[count], n.Starts[count] = value, start; i == len(line) || line[i] == '\n' {
			n.Line, n.Count, n.Tail, n.clean = line[:i], count+1, i, true
			return true
		}
		if line[i] != ' ' {
			return false
		}
	}
	return false
}

// IsDigit reports whether c is one of 0 to 9.
func IsDigit(c byte) bool { return c-'0' <= 9 }

func separator(b []byte) int {
	if len(b) > 0 && (b[0] == ',' || b[0] == ';') {
		return 1
	}
	return Blank(b)
}
