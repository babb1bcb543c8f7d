package enqueue_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/enqueue"
	"github.com/puzzleq/puzzleq/internal/test"
)

// testsIn returns three tests: with an exact answer, one in upper case, and one with other spacing.
func testsIn(folder string) []file {
	return []file{
		{folder + "exact.in", ring}, {folder + "exact.ans", ringAnswer},
		{folder + "upper.in", ring}, {folder + "upper.ans", strings.ToUpper(ringAnswer)},
		{folder + "spaced.in", ring}, {folder + "spaced.ans", strings.TrimSpace(ringAnswer)},
	}
}

const mismatches = `SELECT path || ' v' || version FROM files WHERE batch = $1 AND verdict = 'mismatch'`

func TestPackageSaysHowAnswersAreCompared(t *testing.T) {
	files := []file{
		{"case/problem.yaml", "name: Maze\nvalidator_flags: case_sensitive\n"},
		{"space/problem.yaml", "problem_format_version: 2025-09\n"},
		{"space/data/secret/test_group.yaml", "output_validator_args: [space_change_sensitive]\n"},
	}
	want := []string{"case/problem.yaml: document", "space/problem.yaml: document", "space/data/secret/test_group.yaml: document"}
	for folder, wrong := range map[string]string{"case/data/secret/": "upper", "space/data/secret/": "spaced", "space/data/sample/": "", "plain/": ""} {
		files = append(files, testsIn(folder)...)
		for _, name := range []string{"exact", "upper", "spaced"} {
			verdict := " v1 match "
			if name == wrong {
				verdict = " v1 mismatch "
			}
			want = append(want, folder+name+".in"+verdict+folder+name+".ans")
		}
	}
	newSite(t).inEveryForm(enqueue.Options{}, files, "12 new, 12 answers, 3 skipped", want...)
}

func TestAnotherComparisonMakesNewVersions(t *testing.T) {
	s := newSite(t)
	dir := folderOf(t, testsIn("p/data/secret/")...)
	s.run(dir, "3 new, 3 answers")
	dir.write(file{"p/problem.yaml", "validator_flags: case_sensitive\n"})
	s.run(dir, "3 changed, 3 answers, 1 skipped")
	s.expect(mismatches, "p/data/secret/upper.in v2")

	// What cannot be read loosens nothing.
	dir.write(file{"p/problem.yaml", "validator_flags: [case_sensitive\n"})
	s.run(dir, "3 unchanged, 3 answers, 1 unreadable")
	s.expect(mismatches, "p/data/secret/upper.in v2")

	dir.remove("p/problem.yaml")
	s.run(dir, "3 changed, 3 answers")
	s.expect(mismatches)
}

func TestNamedInputFindsItsPackage(t *testing.T) {
	s := newSite(t)
	dir := folderOf(t, append(testsIn("p/data/secret/"), file{"p/problem.yaml", "validator_flags: case_sensitive\n"})...)
	dir.write(file{"1.in", ring})
	s.enqueue(s.options(dir.path("p/data/secret/upper.in"), dir.path("1.in")))
	s.settle()
	s.expectFiles("p/data/secret/upper.in v1 mismatch p/data/secret/upper.ans", "1.in v1 unchecked")
}

func TestPackageAboveTheSourcesIsFound(t *testing.T) {
	site := newSite(t)
	dir := folderOf(t, slices.Concat(testsIn("p/data/secret/g/h/"), testsIn("q/data/sample/"), testsIn("v/data/secret/"), []file{
		{"p/problem.yaml", "validator_flags: case_sensitive\n"},
		{"q/problem.yaml", "name: Maze\n"}, {"q/data/testdata.yaml", "output_validator_flags: space_change_sensitive\n"},
		{"q/data/sample/upper.yaml", "output_validator_args: [case_sensitive]\n"},
		{"v/problem.yaml", "validator_flags: case_sensitive\n"}, {"v/output_validator/run", "#!/bin/sh\n"},
	})...)
	test.Check(t, os.Symlink("p/data", dir.path("link")))
	for sources, want := range map[string]string{
		"link": "upper.in", "p/data": "upper.in", "p/data/secret/g/h": "upper.in", "p/data/secret/g/h/upper.in": "upper.in",
		"q/data/sample": "spaced.in upper.in", "q/data/sample/upper.in q/data/sample/spaced.in": "spaced.in upper.in",
		"p/data q/data/sample/spaced.in v/data": "spaced.in upper.in", "v": "", "v/data/secret": "",
	} {
		t.Run(sources, func(t *testing.T) {
			s := site.forBatch(t, sources)
			s.runAll(dir, sources)
			s.expect(`SELECT regexp_replace(path, '.*/', '') FROM files WHERE batch = $1 AND verdict = 'mismatch'`, strings.Fields(want)...)
		})
	}
}

func TestMarkedAnswerIsAMismatchInAStrictPackage(t *testing.T) {
	s := newSite(t)
	s.runTar(file{"p/problem.yaml", "validator_flags: case_sensitive\n"},
		file{"p/data/1.in", ring}, file{"p/data/1.ans", "\uFEFF" + ringAnswer}, file{"1.in", ring}, file{"1.ans", "\uFEFF" + ringAnswer})
	s.expect(mismatches, "p/data/1.in v1")
}

func TestFlagsAreForThePackagesOwnValidator(t *testing.T) {
	s := newSite(t)
	s.runTar(append(testsIn("p/data/secret/"),
		file{"p/data/secret/test_group.yaml", "output_validator_args: [case_sensitive]\n"}, file{"p/output_validator/check.cpp", "int main() {}\n"})...)
	s.expect(mismatches)
}

func TestNewestSettingsOfAnArchiveCount(t *testing.T) {
	s := newSite(t)
	files := append(testsIn("p/data/secret/"),
		file{"p/problem.yaml", "validator_flags: case_sensitive\n"}, file{"p/problem.yaml", "validator_flags: space_change_sensitive\n"})
	s.runTar(files...)
	s.expect(mismatches, "p/data/secret/spaced.in v1")
	s.runTar(append(files, file{"p/problem.yaml", "name: Maze\n"})...)
	s.expect(mismatches)
}
