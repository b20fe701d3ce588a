package secret

import (
	"strings"
	"unicode"
)

const (
	codeLength   = 6
	codeAlphabet = "0123456789ABCDEFGHJKMNPQRSTVWXYZ" // Crockford's base 32
)

// NewCode returns a room code.
func NewCode() string { return spell(codeLength) }

// NewRecoveryCode returns 100 bits to write down, which ReadCode reads.
func NewRecoveryCode() string {
	return strings.Join([]string{spell(4), spell(4), spell(4), spell(4), spell(4)}, "-")
}

func spell(length int) string {
	code := random(length)
	for i, b := range code {
		code[i] = codeAlphabet[int(b)%len(codeAlphabet)]
	}
	return string(code)
}

// fold returns the code character that r was meant as, or -1 for a separator
// or something invisible.
func fold(r rune) rune {
	switch r = unicode.ToUpper(r); {
	case unicode.IsSpace(r), unicode.In(r, unicode.Dash, unicode.Cf):
		return -1
	case r == 'O':
		return '0'
	case r == 'I', r == 'L':
		return '1'
	default:
		return r
	}
}

// ReadCode returns a code as NewCode would have written it: without regard to
// case, spaces, dashes or letters that look like digits. Whatever was typed, the
// result is text that a database takes.
func ReadCode(typed string) string { return strings.ReplaceAll(strings.Map(fold, typed), "\x00", "?") }

// HideCode returns text with the code blanked out, however it was typed.
func HideCode(text, code string) string {
	runes := []rune(text)
	var at []int // where in runes each character that counts stands
	var folded []rune
	for i, r := range runes {
		if r = fold(r); r >= 0 {
			at, folded = append(at, i), append(folded, r)
		}
	}
	for start := 0; start+len(code) <= len(folded); start++ {
		if string(folded[start:start+len(code)]) == code {
			for _, i := range at[start : start+len(code)] {
				runes[i] = '•'
			}
		}
	}
	return string(runes)
}
