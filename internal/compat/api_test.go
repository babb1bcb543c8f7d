package compat_test

import (
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
)

const module = "github.com/puzzleq/puzzleq"

// addAPI reads the compiler's own record of every package that others can import.
func (s surface) addAPI(t *testing.T) {
	const format = `{{if ne .Name "main"}}{{.ImportPath}} {{.Export}}{{end}}`
	archives := map[string]string{}
	for line := range strings.Lines(output(t, exec.Command("go", "list", "-export", "-f", format, module+"/..."), 0)) {
		if path, archive, _ := strings.Cut(strings.TrimSpace(line), " "); !isInternal(path) {
			archives[path] = archive
		}
	}
	packages := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(archives[path]) })
	for path := range archives {
		pkg, err := packages.Import(path)
		check(t, err)
		for _, name := range pkg.Scope().Names() {
			if object := pkg.Scope().Lookup(name); object.Exported() {
				s.addObject("go "+strings.TrimPrefix(path, module+"/")+"."+name, object)
			}
		}
	}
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
