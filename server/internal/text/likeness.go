package text

import (
	"strings"
	"unicode"

	"github.com/mtibben/confusables"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Fold returns text without its differences of case and width, and without what cannot be seen.
func Fold(s string) string { return cases.Fold().String(plain(s)) }

func plain(s string) string {
	return strings.Map(func(r rune) rune {
		if invisible(r) && !unicode.IsSpace(r) || unicode.Is(unicode.Variation_Selector, r) {
			return -1
		}
		return r
	}, norm.NFKC.String(s))
}

// Likenesses returns keys of which two texts share one if a reader could take one
// for the other, by Unicode's table of look-alikes (UTS #39).
//
// There are two, since case and shape pull apart: "Ian" is "ian" in another case,
// and has the shape of "lan".
func Likenesses(s string) [2]string {
	s = strings.Join(strings.Fields(plain(s)), "")
	return [2]string{shape(s), shape(confusables.Skeleton(s))}
}

func shape(s string) string { return Fold(confusables.Skeleton(Fold(s))) }
