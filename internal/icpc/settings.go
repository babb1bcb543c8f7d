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
)

func isGroupFile(base string) bool { return base == "testdata.yaml" || base == "test_group.yaml" }

// HoldsSettings reports whether a file, given by its folder and its base name, may say how answers are compared.
func HoldsSettings(folder, base string) bool {
	return path.Ext(base) == ".yaml" && (base == problemFile || isGroupFile(base) || isAmongTests(folder))
}

// Scope returns what the settings in a file govern: a folder, or one input.
func Scope(name string) string {
	switch folder, base := path.Split(name); {
	case base == problemFile:
		return folder + "data/"
	case isGroupFile(base):
		return folder
	}
	return strings.TrimSuffix(name, ".yaml") + ".in"
}

// A Setting is what one file says of the comparison.
type Setting struct {
	scope      string
	ofProblem  bool
	custom     bool // the package has a validator of its own, so its flags mean what that says
	comparison solver.Comparison
}

// Parse reads a file that [HoldsSettings]. It returns nil if the file says nothing of the comparison.
func Parse(name string, data []byte) (*Setting, error) {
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
		// A fault in the file matters only if it hides a flag.
		if !bytes.Contains(data, []byte("_sensitive")) {
			return nil, nil
		}
		return nil, fmt.Errorf("says how to compare answers, but cannot be read as YAML (%.200q); mend or exclude it", err.Error())
	}
	s := &Setting{scope: Scope(name), ofProblem: path.Base(name) == problemFile}
	s.custom = s.ofProblem && strings.HasPrefix(keys.Validation, "custom")
	given := cmp.Or(keys.Args, keys.Flags, keys.ProblemFlags)
	if given != nil {
		s.comparison = solver.Comparison{Case: slices.Contains(*given, "case_sensitive"), Space: slices.Contains(*given, "space_change_sensitive")}
	} else if !s.custom {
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

// Settings are those of all the packages in a batch. The zero value has none.
type Settings struct {
	problems, tests map[string]*Setting // by scope
}

// Add takes settings in any order.
func (s *Settings) Add(setting *Setting) {
	if s.problems == nil {
		s.problems, s.tests = map[string]*Setting{}, map[string]*Setting{}
	}
	into := s.tests
	if setting.ofProblem {
		into = s.problems
	}
	merged := *setting
	if other := into[setting.scope]; other != nil {
		merged.comparison = Stricter(other.comparison, setting.comparison)
	}
	into[setting.scope] = &merged
}

// Empty reports that every comparison is the default one.
func (s *Settings) Empty() bool { return s.problems == nil }

// Comparison adds the flags of an input's problem to its own, or else to those of the nearest group that has any.
func (s *Settings) Comparison(input string) solver.Comparison {
	problem, test := nearest(s.problems, input), nearest(s.tests, input)
	if problem.custom {
		return solver.Comparison{}
	}
	return Stricter(problem.comparison, test.comparison)
}

// Stricter returns the comparison that minds whatever a or b does.
func Stricter(a, b solver.Comparison) solver.Comparison {
	return solver.Comparison{Case: a.Case || b.Case, Space: a.Space || b.Space}
}

func nearest(byScope map[string]*Setting, scope string) Setting {
	for {
		if found := byScope[scope]; found != nil {
			return *found
		}
		if scope == "" {
			return Setting{}
		}
		scope, _ = path.Split(scope[:len(scope)-1])
	}
}
