// Package text cleans what people type for others to read.
package text

import (
	"slices"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
	"golang.org/x/text/unicode/norm"

	"github.com/rowfall/rowfall/proto"
)

// Lengths count characters as a reader sees them. One can be many bytes, so
// bytes are limited too.
const (
	maxName       = 24
	maxNameBytes  = 200
	maxTitle      = 60
	maxTitleBytes = 400
	maxChat       = 300
	maxChatBytes  = 1500

	maxMarks = 3 // on one letter: too few to cover the next line
)

// stacking are the scripts whose words need more. Theirs must all differ, which
// those of a tower do not.
var stacking = []struct {
	script *unicode.RangeTable
	marks  int
}{{unicode.Tibetan, 9}, {unicode.Hebrew, 6}, {unicode.Myanmar, 6}, {unicode.Tai_Tham, 5}}

// Name returns a cleaned name, or a *proto.Error.
func Name(raw string) (string, error) {
	return checked(raw, "name", proto.CodeBadName, maxName, maxNameBytes)
}

// Title returns a cleaned title, which may be empty, or a *proto.Error.
func Title(raw string) (string, error) {
	if clean(raw) == "" {
		return "", nil
	}
	return checked(raw, "title", proto.CodeBadName, maxTitle, maxTitleBytes)
}

// Chat returns a cleaned line of chat, or a *proto.Error.
func Chat(raw string) (string, error) {
	return checked(raw, "message", proto.CodeBadMessage, maxChat, maxChatBytes)
}

func checked(raw, what, code string, maxLength, maxBytes int) (string, error) {
	s := clean(raw)
	switch {
	case s == "":
		return "", proto.Refuse(code, "text_empty", "A {what} needs at least one visible character.", "what", what)
	case uniseg.GraphemeClusterCount(s) > maxLength || len(s) > maxBytes:
		return "", proto.Refuse(code, "text_too_long", "A {what} can be at most {max} characters, or {max_bytes} bytes.",
			"what", what, "max", maxLength, "max_bytes", maxBytes)
	}
	return s, nil
}

// clean drops what is invisible or would disturb the text around it, and makes
// each run of white space one space.
func clean(raw string) string {
	var kept []rune
	var cluster []rune // the last visible character and its marks, unless a space came since
	for _, r := range norm.NFC.String(strings.ToValidUTF8(raw, "")) {
		switch {
		case unicode.IsSpace(r):
			kept, cluster = append(kept, ' '), nil
		case joins(r):
			if cluster != nil && kept[len(kept)-1] != r {
				kept = append(kept, r)
			}
		case invisible(r):
		case unicode.In(r, unicode.Mn, unicode.Me):
			if takes(cluster, r) {
				kept, cluster = append(kept, r), append(cluster, r)
			}
		default:
			kept, cluster = append(kept, r), append(cluster[:0], r)
		}
	}
	return norm.NFC.String(strings.Join(strings.Fields(string(kept)), " "))
}

// takes reports whether a character with its marks has room for one more.
func takes(cluster []rune, mark rune) bool {
	if len(cluster) <= maxMarks {
		return len(cluster) > 0
	}
	for _, s := range stacking {
		if unicode.Is(s.script, cluster[0]) && unicode.Is(s.script, mark) {
			return len(cluster) <= s.marks && !slices.Contains(cluster, mark)
		}
	}
	return false
}

// joins reports whether r is invisible by itself, but shapes its neighbours: in
// Persian and Indic words, emoji families and regional flags.
func joins(r rune) bool {
	const nonJoiner, joiner, firstTag, lastTag = 0x200C, 0x200D, 0xE0020, 0xE007F
	return r == nonJoiner || r == joiner || r >= firstTag && r <= lastTag
}

func invisible(r rune) bool {
	const blankBraille, blankNote = 0x2800, 0x1D159
	return r == blankBraille || r == blankNote ||
		unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co, unicode.Other_Default_Ignorable_Code_Point)
}
