package text

import (
	"errors"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/rowfall/rowfall/proto"
)

const (
	family   = "👨\u200d👩\u200d👧"
	scotland = "🏴\U000E0067\U000E0062\U000E0073\U000E0063\U000E0074\U000E007F"
)

var (
	survivors = []string{
		"Ann", "<b>&amp;</b>", "محمد", "می\u200cخواهم", "李小龍", "한글", "हिन्दी", "น้ำ", "Nguyễn",
		"\u0f56\u0fb7\u0fb2\u0f71\u0f74\u0f7e", "\u0f67\u0f90\u0fb5\u0fa8\u0fb3\u0fba\u0fbc\u0fbb\u0f82", "\u05e9\u05b8\u05bc\u05c1\u0596", "မြှို့",
		family, scotland, "❤️", "1️⃣", "🇧🇷", strings.Repeat("界", maxName),
	}
	cleaned = map[string]string{
		"\t Ann \t\n Lee \n":                    "Ann Lee",
		"\u202eAnn\u202c\u2066":                 "Ann",
		"A\u200bn\x00n\x1b\ufeff":               "Ann",
		"An\xffn":                               "Ann",
		"Rene\u0301":                            "Ren\u00e9",
		"\u0301\u200dAnn":                       "Ann",
		"x" + strings.Repeat("\u0338", 50):      "x\u0338\u0338\u0338",
		"\u0f40" + strings.Repeat("\u0f90", 50): "\u0f40\u0f90\u0f90\u0f90",
		"\u0e01" + strings.Repeat("\u0e49", 50): "\u0e01\u0e49\u0e49\u0e49",
		"x\u0f90\u0f91\u0f92\u0f94":             "x\u0f90\u0f91\u0f92",
	}
	refused = []string{
		"", " \u3000\n", "\u200b\u200d\u202e", "\u3164\u115f", "\u2800", "\u0301\ufe0f", "\U000E0041", "\U0001D159",
		strings.Repeat("a", maxName+1), strings.Repeat(family, maxName),
	}
)

func TestNames(t *testing.T) {
	for _, name := range survivors {
		if got, err := Name(name); got != name {
			t.Errorf("%q became %q (%v)", name, got, err)
		}
	}
	for raw, want := range cleaned {
		if got, err := Name(raw); got != want {
			t.Errorf("%+q became %+q (%v), want %+q", raw, got, err, want)
		}
	}
	for _, raw := range refused {
		got, err := Name(raw)
		if refusal, ok := errors.AsType[*proto.Error](err); !ok || refusal.Code != proto.CodeBadName {
			t.Errorf("%+q became %+q (%v), want bad_name", raw, got, err)
		}
	}
}

func TestChatMayBeLongerThanAName(t *testing.T) {
	line := strings.Repeat("界", maxChat)
	if got, err := Chat(line); got != line {
		t.Errorf("the longest line was changed (%v)", err)
	}
	if _, err := Chat(line + "!"); err == nil || !strings.Contains(err.Error(), "300") {
		t.Errorf("a longer line got %v, want an error with the limit", err)
	}
}

func FuzzName(f *testing.F) { fuzz(f, Name, maxNameBytes) }
func FuzzChat(f *testing.F) { fuzz(f, Chat, maxChatBytes) }

func fuzz(f *testing.F, accept func(string) (string, error), maxBytes int) {
	for _, seed := range append(survivors, refused...) {
		f.Add(seed)
	}
	for seed := range cleaned {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, raw string) {
		s, err := accept(raw)
		if err != nil {
			return
		}
		if s == "" || len(s) > maxBytes || !utf8.ValidString(s) || s != strings.TrimSpace(s) || strings.Contains(s, "  ") {
			t.Fatalf("%+q became %+q", raw, s)
		}
		marks, most := 0, maxMarks
		for _, r := range s {
			if marks++; !unicode.In(r, unicode.Mn, unicode.Me) {
				marks, most = 0, maxMarks
				for _, s := range stacking {
					if unicode.Is(s.script, r) {
						most = s.marks
					}
				}
			}
			if marks > most || unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
				t.Fatalf("%+q became %+q, which keeps %U", raw, s, r)
			}
		}
	})
}
