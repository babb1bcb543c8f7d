package web

import "iter"

// A sheet is the part of a long list that a file's page shows. A parameter of its own has its number.
type sheet[T any] struct {
	Items          []T
	First          int64  // the number of the first of them in the list
	Earlier, Later string // links, empty at either end
}

// Last is the number of the last item.
func (s sheet[T]) Last() int64 { return s.First + int64(len(s.Items)) - 1 }

// sheetOf returns the sheet with a number from 1, or the last one if the list is shorter. It reads the list no further.
func sheetOf[T any](list iter.Seq[T], size, wanted int, linkTo func(number int) string) (s sheet[T]) {
	number := 1
	for item := range list {
		if len(s.Items) == size {
			if number >= wanted {
				s.Later = linkTo(number + 1)
				break
			}
			number, s.Items = number+1, s.Items[:0]
		}
		s.Items = append(s.Items, item)
	}
	if s.First = int64((number-1)*size + 1); number > 1 {
		s.Earlier = linkTo(number - 1)
	}
	return s
}

// The parameters that have the numbers of sheets. Each is also the id of its list on the page.
const (
	versionSheet  = "versions"
	inputSheet    = "input-changes"
	expectedSheet = "expected-changes"
	answerSheet   = "answer-changes"
)

// sheets has the numbers that a visitor has asked for, and makes the links to others.
type sheets struct {
	numbers map[string]int
	page    query
}

func readSheets(r *request, page query) (s sheets, err error) {
	s = sheets{map[string]int{}, page}
	for _, name := range []string{versionSheet, inputSheet, expectedSheet, answerSheet} {
		if s.numbers[name], err = r.ordinal(name); err != nil {
			break
		}
	}
	return s, err
}

// turn returns the sheet of a list that was asked for.
func turn[T any](s sheets, name string, list iter.Seq[T], size int) sheet[T] {
	return sheetOf(list, size, s.numbers[name], func(number int) string {
		return s.page.with(name, optional(number)).on("/file") + "#" + name
	})
}
