package text

// Huge stands for every number too large to be a size or a coordinate.
const Huge = 1 << 30

// Numbers is a line read as whole numbers with blanks, commas or semicolons between them.
type Numbers struct {
	Line   []byte
	Count  int    // how many numbers open the line; those past len(Values) are left in Tail
	Values [4]int // capped at Huge
	Starts [4]int // byte offsets in Line
	Tail   int    // offset of the first thing that is not among Values; len(Line) if none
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
	for {
		line, ok := s.Next()
		if !ok {
			return false
		}
		if s.Split(line, n); !n.Are(0) {
			return true
		}
	}
}

// Split reads line into n.
func (s *Scanner) Split(line []byte, n *Numbers) {
	if *n = (Numbers{Line: line}); len(line) <= shortLine && n.splitClean() {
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

// shortLine holds four numbers of a grid, and needs no look at the context.
const shortLine = 40

// splitClean is Split for the usual line: up to four numbers, each with one space before the next.
func (n *Numbers) splitClean() bool {
	line := n.Line
	for i, count := 0, 0; count < len(n.Values); count, i = count+1, i+1 {
		start, value := i, 0
		for ; i < len(line) && IsDigit(line[i]); i++ {
			value = value*10 + int(line[i]-'0')
		}
		if i == start || i-start > 9 { // nine digits are less than Huge
			return false
		}
		if n.Values[count], n.Starts[count] = value, start; i == len(line) {
			n.Count, n.Tail = count+1, i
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
