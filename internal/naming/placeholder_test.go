package naming

import (
	"errors"
	"testing"

	"github.com/puzzleq/puzzleq/solver"
)

func TestPlaceholdersAreUnreadableWhereATestMayBe(t *testing.T) {
	t.Parallel()
	const pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 14\n"
	for _, c := range []struct {
		name, data string
		want       error
	}{
		{"1.in", pointer, errLFSPointer},
		{"1.ans", pointer, errLFSPointer},
		{"1.dat", pointer, errLFSPointer},
		{"1.sol", pointer, errLFSPointer},
		{"01", pointer, errLFSPointer},
		{"tests.zip", pointer, errLFSPointer},
		{"problem.yaml", pointer, errLFSPointer},
		{"1.in", "/annex/objects/SHA256E-s14--4d7a.in\n", errAnnexPointer},
		{".1.in.icloud", "bplist00", errCloudStub},
		{".tests.zip.icloud", "bplist00", errCloudStub},
		{"secret/1.in", "../sample/1.in", errLinkAsText},
		{"2.ans", "1.ans", errLinkAsText},
		{"2.ans", "old/1.out", errLinkAsText},
		{"tests/01", "../pretests/01", errLinkAsText},
		{"data/secret", "../../shared", errLinkAsText},
		{"1.in", "XSym\n0006\n", errLinkAsText},

		{"model.bin", pointer, nil},
		{"1.in", "../sample/1.in\n", nil},
		{"1.in", "../..", nil},
		{"1.ans", "3.14", nil},
		{"1.ans", "impossible.", nil},
		{"1.in", "example.com", nil},
		{"notes.txt", "made from seeds.txt", nil},
		{"target", "a.out", nil},
	} {
		got := Rules{}.Decide(File{Name: c.name, Nth: 1, Data: []byte(c.data), Profile: solver.Inspect([]byte(c.data), "")})
		if !errors.Is(got.Err, c.want) {
			t.Errorf("%s with %q: got %v, want %v", c.name, c.data, got.Err, c.want)
		}
	}
}
