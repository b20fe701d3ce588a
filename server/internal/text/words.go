package text

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/rowfall/rowfall/proto"
)

const maxWordsBytes = 256 << 10

// Words are what a server refuses in names and chat. The zero value refuses nothing.
type Words struct {
	// patterns are spelled as by spaced, but lack the space at an end that may be inside a word.
	patterns []string
}

// ReadWords reads a word or a phrase from each line. A single * at either end lets it be
// part of a longer word there, and a # starts a comment.
func ReadWords(r io.Reader) (words Words, err error) {
	list, err := io.ReadAll(io.LimitReader(transform.NewReader(r, encoding.BOMOverride(transform.Nop)), maxWordsBytes+1))
	switch {
	case err != nil:
		return words, err
	case len(list) > maxWordsBytes:
		return words, fmt.Errorf("it may be at most %d bytes", maxWordsBytes)
	case !utf8.Valid(list):
		return words, errors.New("it is not UTF-8, nor UTF-16 with a byte order mark")
	}
	for _, line := range strings.FieldsFunc(string(list), func(r rune) bool { return r == '\n' || r == '\r' }) {
		line, _, _ = strings.Cut(line, "#")
		line = strings.TrimSpace(line)
		var openStart, openEnd bool
		if !strings.HasPrefix(line, "**") {
			line, openStart = strings.CutPrefix(line, "*")
		}
		if !strings.HasSuffix(line, "**") {
			line, openEnd = strings.CutSuffix(line, "*")
		}
		for _, pattern := range spaced(line) {
			if openStart {
				pattern = strings.TrimLeft(pattern, " ")
			}
			if openEnd {
				pattern = strings.TrimRight(pattern, " ")
			}
			if strings.TrimSpace(pattern) != "" && !slices.Contains(words.patterns[max(len(words.patterns)-1, 0):], pattern) {
				words.patterns = append(words.patterns, pattern)
			}
		}
	}
	return words, nil
}

// unspaced are the scripts in which a word need not stand between spaces.
var unspaced = []*unicode.RangeTable{unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer}

// spaced returns the likenesses of a text's words, with a space around each. A symbol
// such as an emoji is a word, and so is a character of a script without spaces, and a
// sign that people write for a letter: without those, "a$$" would be the word "a".
func spaced(s string) (spellings [2]string) {
	var apart strings.Builder
	for _, r := range plain(s) {
		switch {
		case unicode.In(r, unspaced...), unicode.In(r, unicode.So, unicode.Sc), r == '@', r == '*':
			apart.WriteString(" " + string(r) + " ")
		case unicode.In(r, unicode.L, unicode.M, unicode.N):
			apart.WriteRune(r)
		default:
			apart.WriteByte(' ')
		}
	}
	words := strings.Fields(apart.String())
	for i := range spellings {
		spellings[i] = " "
	}
	for _, word := range words {
		for _, r := range word {
			for i, likeness := range Likenesses(string(r)) {
				// An m has the shape of "rn", but a word with one is not the word with the other.
				spellings[i] += strings.ReplaceAll(likeness, "rn", "m")
			}
		}
		for i := range spellings {
			spellings[i] += " "
		}
	}
	return spellings
}

var errWord = proto.Refuse(proto.CodeBadName, "refused_word", "That has a word in it that this server does not allow.")

// Check returns a *proto.Error if any of the texts has one of the words. They are
// compared as they would be shown, so one that is too long for that is left to its own refusal.
func (w Words) Check(texts ...string) error {
	if len(w.patterns) == 0 {
		return nil
	}
	for _, s := range texts {
		if s = clean(s); len(s) > maxChatBytes {
			continue
		}
		for _, spelling := range spaced(s) {
			if slices.ContainsFunc(w.patterns, func(pattern string) bool { return strings.Contains(spelling, pattern) }) {
				return errWord
			}
		}
	}
	return nil
}
