package main

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/packages"
)

// A source is a set of type-checked packages, with their comments.
type source struct {
	packages map[string]*packages.Package // by import path
	comments map[token.Pos]string         // by the position of the name that they describe
}

func load(patterns ...string) (*source, error) {
	loaded, err := packages.Load(&packages.Config{Mode: packages.LoadSyntax}, patterns...)
	if err != nil {
		return nil, fmt.Errorf("loading packages: %w", err)
	}
	if packages.PrintErrors(loaded) > 0 {
		return nil, errors.New("the packages do not compile")
	}
	s := &source{packages: map[string]*packages.Package{}, comments: map[token.Pos]string{}}
	for _, pkg := range loaded {
		s.packages[pkg.PkgPath] = pkg
		for _, file := range pkg.Syntax {
			ast.Inspect(file, s.noteComments)
		}
	}
	return s, nil
}

func (s *source) noteComments(node ast.Node) bool {
	note := func(names []*ast.Ident, above, beside *ast.CommentGroup) {
		for _, name := range names {
			s.comments[name.Pos()] += above.Text() + beside.Text()
		}
	}
	switch n := node.(type) {
	case *ast.GenDecl:
		if !n.Lparen.IsValid() {
			switch spec := n.Specs[0].(type) {
			case *ast.TypeSpec:
				note([]*ast.Ident{spec.Name}, n.Doc, nil)
			case *ast.ValueSpec:
				note(spec.Names, n.Doc, nil)
			}
		}
	case *ast.TypeSpec:
		note([]*ast.Ident{n.Name}, n.Doc, n.Comment)
	case *ast.ValueSpec:
		note(n.Names, n.Doc, n.Comment)
	case *ast.Field:
		note(n.Names, n.Doc, n.Comment)
	}
	return true
}

// exported lists what a package exports, in the order of its files and lines.
func (s *source) exported(path string) []types.Object {
	pkg := s.packages[path]
	var all []types.Object
	for _, name := range pkg.Types.Scope().Names() {
		if token.IsExported(name) {
			all = append(all, pkg.Types.Scope().Lookup(name))
		}
	}
	slices.SortFunc(all, func(a, b types.Object) int {
		p, q := pkg.Fset.Position(a.Pos()), pkg.Fset.Position(b.Pos())
		return cmp.Or(cmp.Compare(p.Filename, q.Filename), cmp.Compare(p.Offset, q.Offset))
	})
	return all
}

// constants lists the exported constants of a package that pass a check.
func (s *source) constants(path string, keep func(*types.Const) bool) []*types.Const {
	var kept []*types.Const
	for _, obj := range s.exported(path) {
		if c, ok := obj.(*types.Const); ok && keep(c) {
			kept = append(kept, c)
		}
	}
	return kept
}

// A message is an entry in one of proto's tables.
type message struct {
	name string
	body *types.Named
}

// messages reads a variable whose value is a map of entries like `"join": of[Join]()`.
func (s *source) messages(path, variable string) []message {
	info := s.packages[path].TypesInfo
	var all []message
	for _, init := range info.InitOrder {
		if init.Lhs[0].Name() != variable {
			continue
		}
		for _, element := range init.Rhs.(*ast.CompositeLit).Elts {
			entry := element.(*ast.KeyValueExpr)
			body := entry.Value.(*ast.CallExpr).Fun.(*ast.IndexExpr).Index
			all = append(all, message{constant.StringVal(info.Types[entry.Key].Value), info.TypeOf(body).(*types.Named)})
		}
	}
	return all
}
