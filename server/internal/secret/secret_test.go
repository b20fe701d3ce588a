package secret

import (
	"bytes"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/uuid"
)

func TestOnlyATokenProvesAnID(t *testing.T) {
	token := NewToken()
	id, ok := ID(token)
	again, _ := ID(token)
	other, _ := ID(NewToken())
	if !ok || uuid.Validate(id) != nil || again != id || other == id {
		t.Errorf("one token gave %q and %q, and another %q", id, again, other)
	}
	for _, not := range []string{"", id, NewKey(), token[1:], token + "A", token + "="} {
		if _, ok := ID(not); ok {
			t.Errorf("%q passed for a token", not)
		}
	}
}

func TestADigestMatchesItsKeyAlone(t *testing.T) {
	key := NewKey()
	if d := DigestOf(key); !d.Matches(key) || d.Matches(NewKey()) || d.Matches("") || (Digest{}).Matches("") {
		t.Error("the digest matches the wrong keys")
	}
}

func TestPasswords(t *testing.T) {
	p := HashPassword("caf\u00e9")
	for typed, want := range map[string]bool{"caf\u00e9": true, "cafe\u0301\u0020": true, "cafe": false, "": false} {
		if p.Matches(typed) != want {
			t.Errorf("%q: want a match to be %v", typed, want)
		}
	}
	if bytes.Equal(p.Hash, HashPassword("caf\u00e9").Hash) {
		t.Error("two hashes of one password are the same")
	}
	if HashPassword("") != nil {
		t.Error("the empty password has a hash")
	}
}

func TestCodesUseTheWholeAlphabetAndReadAsThemselves(t *testing.T) {
	seen := map[rune]bool{}
	for range 1000 {
		code := NewCode()
		if len(code) != 6 || ReadCode(code) != code {
			t.Fatalf("made the code %q", code)
		}
		for _, r := range code {
			seen[r] = true
		}
	}
	if len(seen) != 32 {
		t.Errorf("codes use %d characters", len(seen))
	}
}

func TestReadCode(t *testing.T) {
	for typed, want := range map[string]string{"\tk7m - 2qx\t": "K7M2QX", "K7M\u00a0–2QX\n": "K7M2QX", "oOiIlL": "001111"} {
		if got := ReadCode(typed); got != want {
			t.Errorf("%q reads as %q, want %q", typed, got, want)
		}
	}
}

func TestHideCode(t *testing.T) {
	for text, want := range map[string]string{
		"join K1M0QX now":         "join •••••• now",
		"klm-oqx":                 "•••-•••",
		"http://h/r/K1M0QXk1m0qx": "http://h/r/••••••••••••",
		"K1M\u200d0QX":            "•••\u200d•••",
		"K1M0Q is not it, 世界":     "K1M0Q is not it, 世界",
	} {
		if got := HideCode(text, "K1M0QX"); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}

func FuzzCodes(f *testing.F) {
	f.Add(" k7m-2qx ", "")
	f.Add("K7M2Q", "\xffſ")
	f.Fuzz(func(t *testing.T, before, after string) {
		const code = "K7M2QX"
		text := before + code + after
		if read := ReadCode(text); ReadCode(read) != read {
			t.Errorf("reading %q twice changes it", text)
		}
		hidden := HideCode(text, code)
		if strings.Contains(ReadCode(hidden), code) || utf8.RuneCountInString(hidden) != utf8.RuneCountInString(text) {
			t.Errorf("%q became %q", text, hidden)
		}
	})
}
