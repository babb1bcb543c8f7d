package icpc_test

import (
	"path"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/internal/icpc"
	"github.com/puzzleq/puzzleq/internal/test"
	"github.com/puzzleq/puzzleq/solver"
)

func TestInvalidTests(t *testing.T) {
	for folder, want := range map[string]bool{
		"p/data/bad": true, "data/invalid_input": true, "data/invalid_anything": true, "invalid_outputs": true,
		"secret/p/data/invalid_input": true,

		"bad": false, "mydata/bad": false, "tests/invalid_moves": false, "data/valid_output": false, "secret/invalid_input": false,
		"data/secret/invalid_moves": false, "data/sample/g/invalid_input": false, "data/secret/bad": false, "data/secret/data/bad": false,
	} {
		if got := icpc.HoldsInvalidTests(path.Split(folder)); got != want {
			t.Errorf("%s: got %v", folder, got)
		}
	}
}

func TestComparison(t *testing.T) {
	var settings icpc.Settings
	for name, text := range map[string]string{
		"old/problem.yaml":                    "\uFEFFname: Maze\r\nvalidator_flags: case_sensitive float_tolerance 1e-6 # exact\r\n",
		"old/data/secret/testdata.yaml":       "output_validator_flags: space_change_sensitive",
		"old/data/secret/lax/testdata.yaml":   `output_validator_flags: ""`,
		"old/data/secret/deep/testdata.yaml":  "input_validator_flags: case_sensitive",
		"map/data/testdata.yaml":              "output_validator_flags: {name: default, flags: case_sensitive}",
		"new/data/secret/test_group.yaml":     "args: &a [case_sensitive, float_tolerance, 0.1]\noutput_validator_args: *a",
		"new/data/secret/2.yaml":              "output_validator_args:\n  - space_change_sensitive\n",
		"own/problem.yaml":                    "validation: custom\nvalidator_flags: case_sensitive",
		"noted/problem.yaml":                  "# validator_flags: case_sensitive\n",
		"broken/data/secret/testdata.yaml":    "input_validator_flags: [",
		"own/data/secret/deep/testdata.yaml":  "output_validator_flags: case_sensitive",
		"noted/data/secret/test_group.yaml":   "output_validator_args:\n",
		"noted/data/secret/g/test_group.yaml": "",
	} {
		if !icpc.HoldsSettings(path.Split(name)) {
			t.Errorf("%s holds no settings", name)
		}
		if setting := test.Must(icpc.Parse(name, 1, []byte(text))); setting != nil {
			settings.Add(setting)
		}
	}
	letters, spaces, both := solver.Comparison{Case: true}, solver.Comparison{Space: true}, solver.Comparison{Case: true, Space: true}
	for input, want := range map[string]solver.Comparison{
		"old/data/sample/1.in": letters, "old/data/secret/1.in": both, "old/data/secret/deep/1.in": both, "old/data/secret/lax/1.in": letters,
		"map/data/secret/1.in": letters, "new/data/secret/1.in": letters, "new/data/secret/2.in": spaces,
		"old/attachments/1.in": {}, "new/data/sample/1.in": {}, "own/data/secret/deep/1.in": {}, "noted/data/secret/g/1.in": {}, "/1.in": {},
	} {
		if got := settings.Comparison(input); got != want {
			t.Errorf("%s: got %+v, want %+v", input, got, want)
		}
	}
}

func TestAFlagInBrokenYAMLIsAnError(t *testing.T) {
	for _, text := range []string{"name: [\nvalidator_flags: case_sensitive", "validator_flags: case_sensitive" + strings.Repeat("\n", 1<<20)} {
		if _, err := icpc.Parse("problem.yaml", 1, []byte(text)); err == nil || !strings.Contains(err.Error(), "mend") {
			t.Errorf("%.40q: got %v", text, err)
		}
	}
}
