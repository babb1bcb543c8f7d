package icpc

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/puzzleq/puzzleq/solver"
)

const (
	problemFile = "problem.yaml"
	// maxSettingsSize is far beyond any real file. Parsing takes many times the size in memory.
	maxSettingsSize = 1 << 20
	// maxAbove limits how many folders above the sources are searched, in case a name in an archive is all "../".
	maxAbove = 32
)

func isGroupFile(base string) bool { return base == "testdata.yaml" || base == "test_group.yaml" }

// HoldsSettings reports whether a file, given by its folder and its base name, may say how answers are compared.
func HoldsSettings(folder, base string) bool {
	return path.Ext(base) == ".yaml" && (base == problemFile || isGroupFile(base) || isAmongTests(folder))
}

// Scope returns what the settings in a file govern: a folder, or one input.
func Scope(name string) string {
	switch folder, base := path.Split(name); {
	case base == problemFile && strings.HasSuffix("/"+folder, "/../"):
		return folder // it lies above the sources, which are in its folder data
	case base == problemFile:
		return folder + "data/"
	case isGroupFile(base):
		return folder
	}
	return strings.TrimSuffix(name, ".yaml") + ".in"
}

// A Setting is what one file says about how answers are compared. Its fields are exported so that it can be cached.
type Setting struct {
	File       string
	Nth        int  // which occurrence of the name File in its archive
	Silent     bool // it sets nothing, but replaces an earlier file of the same name
	Scope      string
	OfProblem  bool
	Custom     bool // the package has its own validator, so the standard flags do not apply
	Comparison solver.Comparison
}

// OfValidator returns a Custom setting for a file in a package's output_validator folder, which is how version 2025-09
// declares a custom validator. For any other file it returns nil.
func OfValidator(name string) *Setting {
	const folder = "output_validator/"
	root, _, found := strings.Cut(name, folder)
	if !found || root != "" && !strings.HasSuffix(root, "/") {
		return nil
	}
	return &Setting{File: root + folder, Scope: Scope(root + problemFile), OfProblem: true, Custom: true}
}

// Parse reads a file for which [HoldsSettings] is true; nth is its occurrence in an archive. It returns nil if the
// file does not affect the comparison.
func Parse(name string, nth int, data []byte) (*Setting, error) {
	s, err := parse(name, data)
	if s == nil && err == nil && nth > 1 {
		s = &Setting{Silent: true}
	}
	if s != nil {
		s.File, s.Nth = name, nth
	}
	return s, err
}

func parse(name string, data []byte) (*Setting, error) {
	var keys struct {
		Validation   string `yaml:"validation"`
		ProblemFlags *flags `yaml:"validator_flags"`
		Flags        *flags `yaml:"output_validator_flags"`
		Args         *flags `yaml:"output_validator_args"`
	}
	if !bytes.Contains(data, []byte("validat")) {
		return nil, nil
	}
	err := fmt.Errorf("it is over %d MiB", maxSettingsSize>>20)
	if len(data) <= maxSettingsSize {
		err = yaml.Unmarshal(data, &keys)
	}
	if err != nil {
		// Invalid YAML matters only if the file may set case_sensitive or space_change_sensitive.
		if !bytes.Contains(data, []byte("_sensitive")) {
			return nil, nil
		}
		return nil, fmt.Errorf("says how to compare answers, but cannot be read as YAML (%.200q); mend or exclude it", err.Error())
	}
	s := &Setting{Scope: Scope(name), OfProblem: path.Base(name) == problemFile}
	s.Custom = s.OfProblem && strings.HasPrefix(keys.Validation, "custom")
	given := cmp.Or(keys.Args, keys.Flags, keys.ProblemFlags)
	if given != nil {
		s.Comparison = solver.Comparison{Case: slices.Contains(*given, "case_sensitive"), Space: slices.Contains(*given, "space_change_sensitive")}
	} else if !s.Custom {
		return nil, nil
	}
	return s, nil
}

// flags are a validator's arguments. The versions write them as a string, a list, or a map with a name and flags.
type flags []string

func (f *flags) UnmarshalYAML(node *yaml.Node) (err error) {
	var words []string
	var named struct {
		Flags string `yaml:"flags"`
	}
	switch node.Kind {
	case yaml.SequenceNode:
		err = node.Decode(&words)
	case yaml.MappingNode:
		err = node.Decode(&named)
	}
	*f = strings.Fields(strings.Join(append(words, node.Value, named.Flags), " "))
	return err
}

// Settings holds the settings of all the packages in a batch. The zero value has none.
type Settings struct {
	byFile          map[string]*Setting
	highest         int                 // how many folders above the sources a file may lie
	problems, tests map[string]*Setting // by scope; built on first use
}

// Add adds a setting, in any order. If an archive repeats a name, the last file counts, as on unpacking.
func (s *Settings) Add(setting *Setting) {
	if s.byFile == nil {
		s.byFile = map[string]*Setting{}
	}
	if other := s.byFile[setting.File]; other == nil || other.Nth < setting.Nth {
		s.byFile[setting.File], s.problems = setting, nil
		s.highest = max(s.highest, min(strings.Count(setting.Scope, "../"), maxAbove))
	}
}

func (s *Settings) index() {
	s.problems, s.tests = map[string]*Setting{}, map[string]*Setting{}
	for _, setting := range s.byFile {
		into, merged := s.tests, *setting
		if setting.OfProblem {
			into = s.problems
		}
		if other := into[setting.Scope]; other != nil {
			merged.Comparison, merged.Custom = Stricter(other.Comparison, setting.Comparison), other.Custom || setting.Custom
		}
		if !setting.Silent {
			into[setting.Scope] = &merged
		}
	}
}

// Empty reports that every comparison is the default one.
func (s *Settings) Empty() bool { return s.byFile == nil }

// Comparison returns how an input's answer is compared. It combines the flags in problem.yaml with the input's own
// flags, or else with those of the nearest group that has any. With a custom validator it returns the default.
func (s *Settings) Comparison(input string) solver.Comparison {
	if s.problems == nil {
		s.index()
	}
	problem, test := s.nearest(s.problems, input), s.nearest(s.tests, input)
	if problem.Custom {
		return solver.Comparison{}
	}
	return Stricter(problem.Comparison, test.Comparison)
}

// Stricter returns the comparison that is strict about everything that a or b is strict about.
func Stricter(a, b solver.Comparison) solver.Comparison {
	return solver.Comparison{Case: a.Case || b.Case, Space: a.Space || b.Space}
}

func (s *Settings) nearest(byScope map[string]*Setting, scope string) Setting {
	for ; scope != ""; scope, _ = path.Split(scope[:len(scope)-1]) {
		if found := byScope[scope]; found != nil {
			return *found
		}
	}
	for up := 0; up <= s.highest; up, scope = up+1, scope+"../" {
		if found := byScope[scope]; found != nil {
			return *found
		}
	}
	return Setting{}
}
