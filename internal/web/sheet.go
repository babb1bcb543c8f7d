package web

import "iter"

// A sheet is the part of a long list that a file's page shows. Each list has a parameter that chooses its sheet.
type sheet[T any] struct {
	Items          []T
	First          int64  // the position of the first item in the whole list, from 1
	Earlier, Later string // links, empty at either end
}

// Last is the position of the sheet's last item in the whole list.
func (s sheet[T]) Last() int64 { return s.First + int64(len(s.Items)) - 1 }

// sheetOf returns the wanted sheet, counting from 1, or the last one if the list is shorter.
// It stops reading the list after that sheet.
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

// The parameters that choose the sheets. Each is also the HTML id of its list.
const (
	versionSheet  = "versions"
	inputSheet    = "input-changes"
	expectedSheet = "expected-changes"
	answerSheet   = "answer-changes"
)

// sheets has the sheet number that the visitor asked for in each list, and the query for links to other sheets.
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

// turn returns the sheet of the named list that the visitor asked for.
func turn[T any](s sheets, name string, list iter.Seq[T], size int) sheet[T] {
	return sheetOf(list, size, s.numbers[name], func(number int) string {
		return s.page.with(name, optional(number)).on("/file") + "#" + name
	})
}
