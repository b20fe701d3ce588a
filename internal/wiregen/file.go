package main

import (
	"fmt"
	"go/types"
	"regexp"
	"strings"
)

// A file is TypeScript in the making.
type file struct {
	src      *source
	text     strings.Builder
	referred []*types.Named
	declared map[string]bool
	errs     []error
}

func newFile(src *source) *file { return &file{src: src, declared: map[string]bool{}} }

// A member is one field of an object, or one alternative of a union.
type member struct{ text, comment string }

var wordBreak = regexp.MustCompile(`([a-z])([A-Z])`)

func (f *file) constant(c *types.Const) {
	name := strings.ToUpper(wordBreak.ReplaceAllString(c.Name(), "${1}_$2"))
	f.begin("const", name, f.src.comments[c.Pos()])
	fmt.Fprintf(&f.text, " = %s;\n", c.Val().ExactString())
}

func (f *file) object(name, comment string, bases []string, fields []member) {
	f.begin("interface", name, comment)
	if len(bases) > 0 {
		f.text.WriteString(" extends " + strings.Join(bases, ", "))
	}
	f.text.WriteString(" {\n")
	for _, field := range fields {
		f.comment("  ", field.comment)
		fmt.Fprintf(&f.text, "  %s;\n", field.text)
	}
	f.text.WriteString("}\n")
}

func (f *file) union(name, comment string, members []member) {
	f.begin("type", name, comment)
	switch len(members) {
	case 0:
		f.errs = append(f.errs, fmt.Errorf("nothing was found for %s", name))
	case 1:
		f.text.WriteString(" = " + members[0].text)
	default:
		f.text.WriteString(" =")
		for _, m := range members {
			f.text.WriteString("\n")
			f.comment("  ", m.comment)
			f.text.WriteString("  | " + m.text)
		}
	}
	f.text.WriteString(";\n")
}

// begin refuses a name that is taken, for TypeScript would merge two interfaces in silence.
func (f *file) begin(keyword, name, comment string) {
	if f.declared[name] {
		f.errs = append(f.errs, fmt.Errorf("two declarations are named %s: rename one", name))
	}
	f.declared[name] = true
	f.text.WriteString("\n")
	f.comment("", comment)
	fmt.Fprintf(&f.text, "export %s %s", keyword, name)
}

var docLink = regexp.MustCompile(`\[([A-Z]\w*)\]`)

func (f *file) comment(indent, text string) {
	text = strings.TrimSpace(docLink.ReplaceAllString(text, "{@link $1}"))
	text = strings.ReplaceAll(text, "*/", `*\/`)
	if text == "" {
		return
	}
	if !strings.Contains(text, "\n") {
		fmt.Fprintf(&f.text, "%s/** %s */\n", indent, text)
		return
	}
	f.text.WriteString(indent + "/**\n")
	for line := range strings.SplitSeq(text, "\n") {
		f.text.WriteString(strings.TrimRight(indent+" * "+line, " ") + "\n")
	}
	f.text.WriteString(indent + " */\n")
}
