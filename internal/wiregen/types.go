package main

import (
	"cmp"
	"fmt"
	"go/constant"
	"go/types"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// typeOf returns the TypeScript for a type's JSON. Named types are noted for
// [file.declareReferred]. What it cannot be sure of is an error, never a guess.
func (f *file) typeOf(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		if known, ok := foreign[t.String()]; ok {
			return known
		}
		if f.src.packages[t.Obj().Pkg().Path()] == nil || marshalsItself(t) && spellings[t.String()] == nil {
			break
		}
		if !slices.Contains(f.referred, t) {
			f.referred = append(f.referred, t)
		}
		return nameOf(t)
	case *types.Pointer:
		return f.typeOf(t.Elem())
	case *types.Slice:
		if types.Identical(t.Elem(), types.Typ[types.Byte]) {
			return "string" // base64
		}
		return f.typeOf(t.Elem()) + "[]"
	case *types.Map:
		return fmt.Sprintf("Record<string, %s>", f.typeOf(t.Elem()))
	case *types.Basic:
		switch {
		case t.Info()&types.IsBoolean != 0:
			return "boolean"
		case t.Info()&types.IsNumeric != 0:
			return "number"
		case t.Info()&types.IsString != 0:
			return "string"
		}
	}
	f.errs = append(f.errs, fmt.Errorf("the JSON of %s is not known: give its field a ts tag", t))
	return "unknown"
}

func nameOf(t *types.Named) string { return cmp.Or(renamed[t.String()], t.Obj().Name()) }

func marshalsItself(t *types.Named) bool {
	methods := types.NewMethodSet(types.NewPointer(t))
	return methods.Lookup(nil, "MarshalJSON") != nil || methods.Lookup(nil, "MarshalText") != nil
}

// declareReferred declares each type that was referred to, and those that they refer to.
func (f *file) declareReferred() {
	for done := 0; done < len(f.referred); {
		t := f.referred[done]
		done++
		comment := f.src.comments[t.Obj().Pos()]
		if s, ok := t.Underlying().(*types.Struct); ok {
			bases, fields := f.fields(s)
			f.object(nameOf(t), comment, bases, fields)
			continue
		}
		values := f.src.constants(t.Obj().Pkg().Path(), func(c *types.Const) bool { return types.Identical(c.Type(), t) })
		members := f.literals(values, spellings[t.String()])
		if len(members) == 0 {
			members = []member{{text: f.typeOf(t.Underlying())}}
		}
		f.union(nameOf(t), comment, members)
	}
}

// literals returns the values of constants. Given a way to spell them, they are words.
func (f *file) literals(values []*types.Const, spell func(int64) string) (members []member) {
	for _, c := range values {
		text := c.Val().ExactString()
		if spell != nil {
			number, _ := constant.Int64Val(c.Val())
			text = strconv.Quote(spell(number))
		}
		members = append(members, member{text, f.src.comments[c.Pos()]})
	}
	return members
}

// fields follows encoding/json: an embedded struct without a tag stands flat.
func (f *file) fields(s *types.Struct) (bases []string, fields []member) {
	for i := range s.NumFields() {
		field, tag := s.Field(i), reflect.StructTag(s.Tag(i))
		name, options, _ := strings.Cut(tag.Get("json"), ",")
		if name == "-" || !field.Exported() {
			continue
		}
		if name == "" && field.Embedded() {
			bases = append(bases, f.typeOf(field.Type()))
			continue
		}
		name = cmp.Or(name, field.Name())
		kind := f.fieldType(field, tag)
		if strings.Contains(options, "omit") {
			name += "?"
		} else if _, ok := field.Type().(*types.Pointer); ok {
			kind += " | null"
		}
		fields = append(fields, member{name + ": " + kind, f.src.comments[field.Pos()]})
	}
	return bases, fields
}

func (f *file) fieldType(field *types.Var, tag reflect.StructTag) string {
	var choices []string
	for choice := range strings.FieldsSeq(tag.Get("choices")) {
		choices = append(choices, strconv.Quote(choice))
	}
	union, named := strings.Join(choices, " | "), tag.Get("ts")
	if union == "" && named == "" {
		return f.typeOf(field.Type())
	}
	if union != "" && named != "" {
		f.union(named, "", []member{{text: union}})
	}
	return cmp.Or(named, union)
}
