package surface

import (
	"fmt"
	"go/types"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/rowfall/rowfall/internal/harness"
)

// goAPI lists all that another module can use. A compatible change only adds lines.
func goAPI(t *testing.T, source string) (lines []string) {
	loaded, err := packages.Load(&packages.Config{Dir: source, Mode: packages.NeedName | packages.NeedFiles | packages.NeedTypes | packages.NeedModule}, "./...")
	harness.Check(t, err)
	for _, pkg := range loaded {
		if pkg.Name == "main" || slices.Contains(strings.Split(pkg.PkgPath, "/"), "internal") {
			continue
		}
		if len(pkg.Errors) > 0 {
			t.Fatal(pkg.Errors)
		}
		for _, file := range pkg.GoFiles {
			_, _ = os.Stat(file) // go test caches a result until a file changes that the test itself looked at
		}
		path, scope := strings.TrimPrefix(pkg.PkgPath, pkg.Module.Path+"/"), pkg.Types.Scope()
		for _, name := range scope.Names() {
			if object := scope.Lookup(name); object.Exported() {
				for _, fact := range describe(object) {
					lines = append(lines, fmt.Sprintf("go %s.%s%s", path, name, fact))
				}
			}
		}
	}
	return lines
}

// describe returns what is to be said of an object, each to follow its name.
func describe(object types.Object) []string {
	switch object := object.(type) {
	case *types.Const:
		return []string{fmt.Sprintf(" const %s = %s", spell(object.Type()), object.Val().ExactString())}
	case *types.Var:
		return []string{" var " + spell(object.Type())}
	case *types.TypeName:
		return slices.Concat(shape(object.Type()), methods(object.Type()))
	default:
		return []string{" " + spell(object.Type())}
	}
}

func shape(t types.Type) (facts []string) {
	s, isStruct := t.Underlying().(*types.Struct)
	if !isStruct {
		// An interface is one line, since a further method would break those who implement it.
		return []string{" type " + spell(t.Underlying())}
	}
	facts = append(facts, " type struct")
	if types.Comparable(t) {
		facts = append(facts, " is comparable")
	}
	for i := range s.NumFields() {
		field := s.Field(i)
		if !field.Exported() {
			continue
		}
		fact := fmt.Sprintf(".%s field %s", field.Name(), spell(field.Type()))
		if field.Embedded() {
			fact += " embedded"
		}
		if name, _, _ := strings.Cut(reflect.StructTag(s.Tag(i)).Get("json"), ","); name != "" {
			fact += " json:" + name
		}
		facts = append(facts, fact)
	}
	return facts
}

func methods(t types.Type) (facts []string) {
	for receiver, of := range map[string]types.Type{"value": t, "pointer": types.NewPointer(t)} {
		for method := range types.NewMethodSet(of).Methods() {
			if method.Obj().Exported() {
				facts = append(facts, fmt.Sprintf(".%s %s method %s", method.Obj().Name(), receiver, spell(method.Type())))
			}
		}
	}
	return facts
}

// spell writes a type without the names of a function's parameters, which are free to change.
func spell(t types.Type) string {
	f, isFunc := t.(*types.Signature)
	if !isFunc {
		return types.TypeString(t, (*types.Package).Name)
	}
	var constraints []string
	for p := range f.TypeParams().TypeParams() {
		constraints = append(constraints, p.String()+" "+spell(p.Constraint()))
	}
	text := "func"
	if constraints != nil {
		text += "[" + strings.Join(constraints, ", ") + "]"
	}
	text += spellAll(f.Params(), f.Variadic())
	if f.Results().Len() > 0 {
		text += " " + spellAll(f.Results(), false)
	}
	return text
}

func spellAll(tuple *types.Tuple, variadic bool) string {
	var parts []string
	for v := range tuple.Variables() {
		parts = append(parts, spell(v.Type()))
	}
	if last := len(parts) - 1; variadic {
		parts[last] = "..." + strings.TrimPrefix(parts[last], "[]")
	}
	return "(" + strings.Join(parts, ", ") + ")"
}
