package answer

// This file decides which case and pair each line of a text is meant for. It goes by the numbers in the lines, never by
// their answers, which repeat too often to identify a line. First the headings are matched to the cases, and then the
// answers under each heading to its pairs. On both levels, a line's number is trusted if it is the next one expected,
// or lies between those of its neighbours. The other lines fill the gaps.

// A Place identifies the Nth answer of a case, both from 1. Nth is 0 for a heading. The zero Place marks an extra line.
type Place struct{ Case, Nth int32 }

// A mark is a heading or an answer, reduced to what Places needs.
type mark struct {
	heading bool
	number  int32
}

// Places returns a place for each heading and answer that r has yet to read. The places ascend, apart from the zero
// places of extra lines. answers[i] is how many answers case i+1 should have.
func Places(r Reader, answers []int32) []Place {
	var marks []mark
	var headings []int32
	for line := r.Next(); len(line.Text) > 0; line = r.Next() {
		if line.Role != Other {
			marks = append(marks, mark{line.Role == Heading, int32(line.Number)})
		}
		if line.Role == Heading {
			headings = append(headings, int32(line.Number))
		}
	}
	places, cases := make([]Place, len(marks)), match(headings, int32(len(answers)))
	from, first := 0, int32(1)
	for i, m := range marks {
		if !m.heading {
			continue
		}
		if places[i].Case, cases = cases[0], cases[1:]; places[i].Case != 0 {
			placeAnswers(marks[from:i], places[from:i], first, answers[first-1:places[i].Case-1])
			from, first = i+1, places[i].Case
		}
	}
	placeAnswers(marks[from:], places[from:], first, answers[first-1:])
	return places
}

// placeAnswers places the answers that follow the heading of case first. They cover several cases if the later headings
// are missing.
func placeAnswers(marks []mark, places []Place, first int32, answers []int32) {
	for i, n := range answers {
		numbers, end := answersOfCase(marks, n, i+1 < len(answers))
		nths := match(numbers, n)
		for j, m := range marks[:end] {
			if m.heading {
				continue
			}
			if nths[0] != 0 {
				places[j] = Place{first + int32(i), nths[0]}
			}
			nths = nths[1:]
		}
		marks, places = marks[end:], places[end:]
	}
}

// answersOfCase returns the numbers of the answers of one case, which should have n, and where the case ends in marks.
// It ends where the numbers restart at 1 after an extra heading. If the next case's heading is missing (nextIsLost), it
// also ends at any restart, or after n answers.
func answersOfCase(marks []mark, n int32, nextIsLost bool) (numbers []int32, end int) {
	hasFirst := false
	for i, m := range marks {
		if m.heading {
			continue
		}
		startsAgain := m.number == 1 && hasFirst
		if startsAgain && (nextIsLost || marks[i-1].heading) || nextIsLost && len(numbers) == int(n) {
			return numbers, i
		}
		numbers, hasFirst = append(numbers, m.number), hasFirst || m.number == 1
	}
	return numbers, len(marks)
}

// match assigns ascending positions from 1 to n to lines with the given numbers. An extra line gets 0.
func match(numbers []int32, n int32) []int32 {
	matched, shift := make([]int32, len(numbers)), shiftOf(numbers, n)
	own := func(i int) int32 { return numbers[i] + shift }
	var last int32 // the position assigned last
	from := 0      // the first line after the last trusted one
	// fill gives the untrusted lines before end the free positions below bound. A line keeps its own number if the
	// remaining lines then still fit.
	fill := func(end int, bound int32) {
		for i := from; i < end; i++ {
			spare := bound - last - 1 - int32(end-i)
			switch {
			case last < own(i) && own(i) < bound && own(i) <= last+1+max(spare, 0):
				last = own(i)
			case spare >= 0:
				last++
			default:
				continue
			}
			matched[i] = last
		}
	}
	for i := range numbers {
		inOrder := (i == 0 || numbers[i-1] < numbers[i]) && (i+1 == len(numbers) || numbers[i] < numbers[i+1])
		isNext := from == i && own(i) == last+1
		if (inOrder || isNext) && last < own(i) && own(i) <= n {
			fill(i, own(i))
			matched[i], last, from = own(i), own(i), i+1
		}
	}
	fill(len(numbers), n+1)
	return matched
}

// shiftOf returns what to add to the numbers so that they start at 1. It is 0 unless they count from 0, or are a
// complete series with another start.
func shiftOf(numbers []int32, n int32) int32 {
	switch count := int32(len(numbers)); {
	case count < 2 || count > n || numbers[1]-1 != numbers[0]:
		return 0
	case numbers[0] == 0, count == n && numbers[n-1]-numbers[0] == n-1:
		return 1 - numbers[0]
	}
	return 0
}
