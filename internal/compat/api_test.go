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

	"github.com/puzzleq/puzzleq/internal/test"
)

const module = "github.com/puzzleq/puzzleq"

// documentedCalls lists, by package, the calls that docs/go.md and the examples show.
var documentedCalls = map[string][]string{
	"enqueue": {"Run"},
	"store":   {"Open", "Store.Close", "Store.Files", "Store.Wait"},
	"worker":  {"Run"},
}

// addAPI records all of the packages puzzleq and solver, and the documented calls with the types, fields and constants
// that they use.
func (s surface) addAPI(t *testing.T) {
	for path, pkg := range publicPackages(t) {
		if path == "puzzleq" || strings.HasPrefix(path, "solver") {
			s.addPackage(pkg)
		}
		for _, call := range documentedCalls[path] {
			name, method, isMethod := strings.Cut(call, ".")
			object := pkg.Scope().Lookup(name)
			if isMethod && object != nil {
				object, _, _ = types.LookupFieldOrMethod(object.Type(), true, pkg, method)
			}
			if object == nil {
				t.Fatalf("%s.%s is gone", path, call)
			}
			s["go "+path+"."+call] = describe(object.Type())
			s.addReached(object.Type())
		}
	}
}

// publicPackages loads the public packages from the compiler's export data. The keys are as from shortPath.
func publicPackages(t *testing.T) map[string]*types.Package {
	list := exec.Command("go", "list", "-export", "-f", "{{.ImportPath}} {{.Export}}",
		module, module+"/enqueue", module+"/solver/...", module+"/store", module+"/worker")
	archives := map[string]string{}
	for line := range strings.Lines(output(t, list, 0)) {
		if path, archive, _ := strings.Cut(strings.TrimSpace(line), " "); isPublic(path) {
			archives[path] = archive
		}
	}
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(archives[path]) })
	packages := map[string]*types.Package{}
	for path := range archives {
		packages[shortPath(path)] = test.Must(compiled.Import(path))
	}
	return packages
}

func isPublic(path string) bool {
	return strings.HasPrefix(path+"/", module+"/") && !strings.Contains(path, "/internal/")
}

// shortPath returns a package's path within the module, or "puzzleq" for the package at its root.
func shortPath(path string) string {
	if path == module {
		return "puzzleq"
	}
	return strings.TrimPrefix(path, module+"/")
}

func nameOf(object types.Object) string {
	return "go " + shortPath(object.Pkg().Path()) + "." + object.Name()
}

// addPackage records every exported name, and every method.
func (s surface) addPackage(pkg *types.Package) {
	for _, name := range pkg.Scope().Names() {
		object := pkg.Scope().Lookup(name)
		if !object.Exported() {
			continue
		}
		switch object := object.(type) {
		case *types.Const:
			s.addConstant(object)
		case *types.TypeName:
			s.addType(object)
			for method := range types.NewMethodSet(types.NewPointer(object.Type())).Methods() {
				if method.Obj().Exported() {
					s[nameOf(object)+"."+method.Obj().Name()] = describe(method.Type())
				}
			}
		default:
			s[nameOf(object)] = describe(object.Type())
		}
	}
}

// addReached records this module's types within t, with their fields and constants but not their methods.
func (s surface) addReached(t types.Type) {
	switch t := types.Unalias(t).(type) {
	case interface{ Elem() types.Type }:
		s.addReached(t.Elem())
	case *types.Signature:
		for _, tuple := range []*types.Tuple{t.Params(), t.Results()} {
			for v := range tuple.Variables() {
				s.addReached(v.Type())
			}
		}
	case *types.Named:
		for argument := range t.TypeArgs().Types() {
			s.addReached(argument)
		}
		pkg := t.Obj().Pkg()
		if pkg == nil || !isPublic(pkg.Path()) || s[nameOf(t.Obj())] != "" {
			return
		}
		s.addType(t.Obj())
		for _, name := range pkg.Scope().Names() {
			if constant, ok := pkg.Scope().Lookup(name).(*types.Const); ok && constant.Exported() && types.Identical(constant.Type(), t) {
				s.addConstant(constant)
			}
		}
	}
}

func (s surface) addConstant(c *types.Const) {
	// Record the value only for a constant of a named type, since those values are stored and printed. The other
	// constants are limits, defaults and versions, which may change.
	if s[nameOf(c)] = "const " + describe(c.Type()); c.Type().Underlying() != c.Type() && !strings.HasPrefix(c.Name(), "Default") {
		s[nameOf(c)] += " = " + c.Val().ExactString()
	}
}

func (s surface) addType(object *types.TypeName) {
	name := nameOf(object)
	structure, ok := object.Type().Underlying().(*types.Struct)
	if !ok {
		s[name] = "type " + describe(object.Type().Underlying())
		return
	}
	s[name] = "type struct"
	for field := range structure.Fields() {
		if field.Exported() {
			s[name+"."+field.Name()] = describe(field.Type())
			s.addReached(field.Type())
			if field.Embedded() {
				s[name+"."+field.Name()+" embedded"] = "field" // programs use its fields and methods without its name
			}
		}
	}
}

// describe returns a type as text. It leaves out the names of parameters, which no caller depends on.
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
