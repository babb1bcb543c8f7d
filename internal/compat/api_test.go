package compat_test

import (
	"cmp"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/internal/test"
)

const module = "github.com/puzzleq/puzzleq"

// publicPackages reads the compiler's own record of every package that others can import.
func publicPackages(t *testing.T) (packages []*types.Package) {
	const format = `{{if ne .Name "main"}}{{.ImportPath}} {{.Export}}{{end}}`
	archives := map[string]string{}
	for line := range strings.Lines(output(t, exec.Command("go", "list", "-export", "-f", format, module+"/..."), 0)) {
		if path, archive, _ := strings.Cut(strings.TrimSpace(line), " "); !isInternal(path) {
			archives[path] = archive
		}
	}
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(archives[path]) })
	for path := range archives {
		pkg, err := compiled.Import(path)
		test.Check(t, err)
		packages = append(packages, pkg)
	}
	return packages
}

// addAPI records the exported names of packages, and returns their aliases.
func (s surface) addAPI(packages ...*types.Package) aliases {
	found := aliases{}
	for _, pkg := range packages {
		for _, name := range pkg.Scope().Names() {
			object := pkg.Scope().Lookup(name)
			if !object.Exported() {
				continue
			}
			s.addObject("go "+strings.TrimPrefix(pkg.Path(), module+"/")+"."+name, object)
			if typeName, ok := object.(*types.TypeName); ok && typeName.IsAlias() {
				found[describe(types.Unalias(object.Type()))] = pkg.Name() + "." + name
			}
		}
	}
	return found
}

// aliases maps the name under which a type is declared to its exported alias.
// A program cannot tell the two apart, so a type may move behind an alias.
type aliases map[string]string

var qualifiedName = regexp.MustCompile(`\w+\.\w+`)

// resolve returns s with each type under its exported name.
func (a aliases) resolve(s surface) surface {
	resolved := surface{}
	for name, kind := range s {
		resolved[name] = qualifiedName.ReplaceAllStringFunc(kind, func(declared string) string { return cmp.Or(a[declared], declared) })
	}
	return resolved
}

func isInternal(path string) bool { return strings.Contains(path, "/internal/") }

func (s surface) addObject(name string, object types.Object) {
	switch object := object.(type) {
	case *types.Const:
		// The value of a named type's constant is stored and printed. Others are limits, defaults and versions.
		if s[name] = "const " + describe(object.Type()); object.Type().Underlying() != object.Type() && !strings.HasPrefix(object.Name(), "Default") {
			s[name] += " = " + object.Val().ExactString()
		}
	case *types.TypeName:
		s.addType(name, types.Unalias(object.Type()))
	default:
		s[name] = describe(object.Type())
	}
}

func (s surface) addType(name string, t types.Type) {
	s[name] = "type " + describe(t.Underlying())
	if structure, ok := t.Underlying().(*types.Struct); ok {
		s[name] = "type struct"
		for field := range structure.Fields() {
			if field.Exported() {
				s[name+"."+field.Name()] = describe(field.Type())
			}
		}
	}
	for method := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		if method.Obj().Exported() {
			s[name+"."+method.Obj().Name()] = describe(method.Type())
		}
	}
}

// describe leaves out the names of parameters, which no caller depends on.
func describe(t types.Type) string {
	signature, ok := t.(*types.Signature)
	if !ok {
		return types.TypeString(t, (*types.Package).Name)
	}
	list := func(tuple *types.Tuple) string {
		var items []string
		for v := range tuple.Variables() {
			items = append(items, describe(v.Type()))
		}
		return "(" + strings.Join(items, ", ") + ")"
	}
	text := "func" + list(signature.Params()) + " " + list(signature.Results())
	if signature.Variadic() {
		text += " variadic"
	}
	return text
}

// compile checks sources, each of which may import those before it, and returns the last.
func compile(t *testing.T, sources ...string) (pkg *types.Package) {
	for _, source := range sources {
		files := token.NewFileSet()
		file, err := parser.ParseFile(files, "", source, 0)
		test.Check(t, err)
		pkg, err = (&types.Config{Importer: onlyImport{pkg}}).Check(file.Name.Name, files, []*ast.File{file}, nil)
		test.Check(t, err)
	}
	return pkg
}

type onlyImport struct{ pkg *types.Package }

func (i onlyImport) Import(string) (*types.Package, error) { return i.pkg, nil }

func TestTypesMayMoveBehindAliases(t *testing.T) {
	const (
		declared = `type State string; const Done State = "done"; type File struct{ State State }; func (File) Next() *File { return nil }`
		face     = `package p; import "inner"; type File = inner.File; `
		aliased  = `type State = inner.State; const Done = inner.Done`
	)
	was := surface{}
	was.addAPI(compile(t, "package p; "+declared))
	for _, c := range []struct {
		inner, face string
		want        []string
	}{
		{declared, aliased, nil},
		{strings.Replace(declared, "Next", "next", 1), aliased, []string{"go p.File.Next is gone"}},
		{declared, `type State string; const Done State = "done"`, []string{"go p.File.State was p.State and is now inner.State"}},
	} {
		now := surface{}
		moved := now.addAPI(compile(t, "package inner; "+c.inner, face+c.face))
		if got := was.brokenBy(moved.resolve(now)); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", c.face, got, c.want)
		}
	}
}
