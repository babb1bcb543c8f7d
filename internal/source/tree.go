package source

import (
	"cmp"
	"errors"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/puzzleq/puzzleq/internal/source/archive"
)

var errLeavesArchive = errors.New(SkipLinkNoFile)

// A tree is the names that an archive would have if it were unpacked.
type tree struct {
	nodes []*node // in the archive's order, until index sorts them by name
}

// A node is a member without its content.
type node struct {
	name     string // a clean path
	kind     archive.Kind
	position int
	content  int    // the position of the member that has its bytes
	target   string // of a link
	err      error  // why the target could not be read
}

func newNode(m archive.Member, position int) *node {
	return &node{name: path.Clean(m.Name), kind: m.Kind, position: position, content: position}
}

// index prepares the tree for lookups. As in unpacking, a hard link takes the content that its target had at that
// point in the archive, while a symlink leads to the last member with the target's name.
func (t *tree) index(links []link) {
	for _, l := range links {
		t.nodes[l.node.position] = l.node
	}
	slices.SortFunc(t.nodes, func(a, b *node) int { return a.compare(b.name, b.position) })
	for _, l := range links {
		if n := l.node; n.kind == archive.HardLink {
			name := path.Clean(n.target)
			if target := cmp.Or(t.lastBefore(name, n.position), t.lastBefore(name, math.MaxInt)); target != nil {
				n.kind, n.content, n.target, n.err = target.kind, target.content, target.target, target.err
			}
		}
	}
}

func (n *node) compare(name string, position int) int {
	return cmp.Or(strings.Compare(n.name, name), cmp.Compare(n.position, position))
}

// search returns how many nodes sort before a name at a position.
func (t *tree) search(name string, position int) int {
	i, _ := slices.BinarySearchFunc(t.nodes, name, func(n *node, name string) int { return n.compare(name, position) })
	return i
}

func (t *tree) lastBefore(name string, position int) *node {
	if i := t.search(name, position); i > 0 && t.nodes[i-1].name == name {
		return t.nodes[i-1]
	}
	return nil
}

// under returns the range of nodes that are in a folder other than the root, at any depth.
func (t *tree) under(folder string) (start, end int) {
	const afterSlash = "0"
	folder = strings.TrimSuffix(folder, "/")
	return t.search(folder+"/", 0), t.search(folder+afterSlash, 0)
}

// find returns the last node with a name, or nil. It also finds a folder that is only implied by the names in it.
func (t *tree) find(name string) *node {
	if n := t.lastBefore(name, math.MaxInt); n != nil {
		return n
	}
	if start, end := t.under(name); start < end || name == "." {
		return &node{name: name, kind: archive.Folder}
	}
	return nil
}

// children returns the names in a folder, sorted.
func (t *tree) children(folder string) (names []string) {
	prefix := prefixOf(folder)
	for i, end := t.under(folder); i < end; {
		name, _, isFolder := strings.Cut(t.nodes[i].name[len(prefix):], "/")
		if isFolder {
			_, i = t.under(prefix + name)
		} else {
			i = t.search(prefix+name, math.MaxInt)
		}
		if name != "" {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// follow returns the file or folder that n is, or leads to. It calls charge for each step, since an archive can hold
// many links that each take many steps.
func (t *tree) follow(n *node, charge func(size int64) error) (*node, error) {
	if n.kind != archive.Symlink {
		return n, n.failure()
	}
	if err := n.failure(); err != nil {
		return nil, err
	}
	name, err := resolve(path.Dir(n.name), n.target, func(name string) (string, error) {
		if err := charge(int64(len(name))); err != nil {
			return "", err
		}
		switch step := t.find(name); {
		case step == nil && (name == "/" || path.Base(name) == ".."):
			return "", errLeavesArchive
		case step == nil:
			return "", errDanglingLink
		default:
			return step.target, step.failure()
		}
	})
	if err != nil {
		return nil, err
	}
	return t.find(name), nil
}

// failure returns what is wrong with a link itself, once the tree is indexed.
func (n *node) failure() error {
	if n.err == nil && n.kind == archive.HardLink {
		return errLostHardLink
	}
	return n.err
}
