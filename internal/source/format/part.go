package format

import (
	"fmt"
	"io"
	"path"
	"regexp"
	"strconv"
	"strings"

	"github.com/puzzleq/puzzleq/internal/label"
)

// A Part is the name of one piece of an archive that was cut up, such as
// a.7z.002 by 7-Zip, or a.tar.gz.ab by split. Joined in order, the pieces are the archive.
type Part struct {
	// Whole is the name of the archive, a.7z.
	Whole string
	// Number counts from 0 for letters, and from 0 or 1 for digits.
	Number int
	// Lettered says that the name ends in letters.
	Lettered bool
	// Sure says that the file is a part even if it holds text, as the middle of a tar may.
	Sure bool
	// Ambiguous says that the letters may be an ordinary suffix, as in a.tar.br
	// or a.tar.in. It is a part only if the one before it exists.
	Ambiguous bool

	before string // all that precedes the number
	width  int
}

const alphabetSize = 26

var partSuffix = regexp.MustCompile(`^\.(?:part[-_]?)?([0-9]{2,4}|[a-z]{2})$`)

// PartOf parses the name of a part. It reports false for a name such as test.001, which has no archive suffix before
// the number.
func PartOf(name string) (Part, bool) {
	ext := path.Ext(name)
	whole := strings.TrimSuffix(name, ext)
	if inner := path.Ext(whole); inner == "" || namedBy(whole, strings.ToLower(inner)) == nil {
		return Part{}, false
	}
	match := partSuffix.FindStringSubmatch(ext)
	if match == nil {
		return Part{}, false
	}
	count := match[1]
	p := Part{Whole: whole, before: strings.TrimSuffix(name, count), width: len(count), Lettered: !isDigit(count[0])}
	p.Sure = !p.Lettered && label.IsArchiveExt(strings.ToLower(path.Ext(whole)))
	if p.Lettered {
		p.Number = int(count[0]-'a')*alphabetSize + int(count[1]-'a')
		p.Ambiguous = ext == "."+count && (count[0] > 'b' || bySuffix[ext] != nil)
	} else {
		p.Number, _ = strconv.Atoi(count)
	}
	return p, true
}

// Sibling returns the name of the part with another number.
func (p Part) Sibling(number int) string {
	if p.Lettered {
		return fmt.Sprintf("%s%c%c", p.before, 'a'+number/alphabetSize, 'a'+number%alphabetSize)
	}
	return fmt.Sprintf("%s%0*d", p.before, p.width, number)
}

// Pattern returns what all the parts' names start with, and a shell's pattern for the rest.
func (p Part) Pattern() (start, rest string) {
	return p.before, strings.Repeat("?", p.width)
}

// AreSeparate reports whether two files that are named like parts each stand
// alone, as numbered backups do.
func AreSeparate(first, second *io.SectionReader) bool {
	found := Signature(bytesAt(first, 0, BlockSize))
	if found != Signature(bytesAt(second, 0, BlockSize)) {
		return false
	}
	// A cut just before a member also starts the second file with a signature. So check that the first is complete.
	switch found {
	case plain:
		return IsText(bytesAt(first, 0, BlockSize))
	case tar:
		return IsZero(bytesAt(first, first.Size()-2*BlockSize, 2*BlockSize))
	case zip:
		_, whole := ZipEndOf(first)
		return whole
	}
	return true
}

// SpannedZipOf returns a.zip for a.z01, an earlier file of the same spanned zip. It ignores suffixes such as .z64 and
// .z80, which belong to video games.
func SpannedZipOf(name string) (last string, ok bool) {
	stem := len(name) - len(".z01")
	if stem < 0 || name[stem] != '.' || name[stem+1]|0x20 != 'z' || name[stem+2] < '0' || name[stem+2] > '5' || !isDigit(name[stem+3]) {
		return "", false
	}
	return name[:stem] + ".zip", true
}

var (
	newVolumeName = regexp.MustCompile(`(?is)^(.*\.part)([0-9]{1,6})(\.rar|\.exe|\.sfx)$`)
	oldVolumeName = regexp.MustCompile(`(?s)^(.*\.)([r-zR-Z])([0-9]{2})$`)
)

// RARVolumes takes the name of any volume of a RAR. It returns that volume's number, from 0, and a function that names
// each volume. The names run a.part1.rar, a.part2.rar, or else a.rar, a.r00, a.r01.
func RARVolumes(name string) (number int, nameOf func(number int) string) {
	ext := path.Ext(name)
	stem, inCase := strings.TrimSuffix(name, ext)+".", strings.ToLower
	if ext != strings.ToLower(ext) {
		inCase = strings.ToUpper
	}
	other := func(n int) string {
		if n == 0 {
			return stem + inCase("rar")
		}
		return stem + inCase(fmt.Sprintf("%c%02d", 'r'+(n-1)/100, (n-1)%100))
	}
	if match := newVolumeName.FindStringSubmatch(name); match != nil {
		number, _ = strconv.Atoi(match[2])
		number = max(number-1, 0)
		other = func(n int) string { return fmt.Sprintf("%s%0*d%s", match[1], len(match[2]), n+1, inCase(".rar")) }
	} else if match := oldVolumeName.FindStringSubmatch(name); match != nil {
		number, _ = strconv.Atoi(match[3])
		number += 1 + 100*int(strings.ToLower(match[2])[0]-'r')
	}
	return number, func(n int) string {
		if n == number {
			return name
		}
		return other(n)
	}
}
