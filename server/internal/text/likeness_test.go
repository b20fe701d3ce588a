package text

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func alike(a, b string) bool {
	x, y := Likenesses(a), Likenesses(b)
	return x[0] == y[0] || x[0] == y[1] || x[1] == y[0] || x[1] == y[1]
}

func TestNamesThatAReaderCouldMistakeAreAlike(t *testing.T) {
	for _, pair := range [][2]string{
		{"Alex", "aLEX"}, {"Alex", "Аlех"}, {"Alex", "AIex"}, {"Alex", "A1ex"}, {"Alex", "Ａｌｅｘ"}, {"Alex", "𝐀𝐥𝐞𝐱"}, {"Alex", "A lex"},
		{"Alex", "Al\u200dex"}, {"Alex", "Alex\ufe0f"}, {"Ian", "ian"}, {"Ian", "lan"}, {"BOB", "ВОВ"}, {"BOB", "B0B"}, {"Вова", "ВОВА"},
		{"Straße", "STRASSE"}, {"Zoë", "Zoe\u0308"}, {"Mary", "rnary"}, {"ｶﾀｶﾅ", "カタカナ"}, {"タカ", "夕力"},
	} {
		if !alike(pair[0], pair[1]) {
			t.Errorf("%q and %q are told apart", pair[0], pair[1])
		}
	}
	for _, pair := range [][2]string{{"Alex", "Alexa"}, {"Ann", "Anna"}, {"Tim", "Tom"}, {"Zoë", "Zoe"}, {"はな", "ばな"}, {"민수", "민주"}, {"Alex", "Alex 2"}} {
		if alike(pair[0], pair[1]) {
			t.Errorf("%q and %q are taken for one", pair[0], pair[1])
		}
	}
}

func TestRefusedWordsAreFoundHoweverTheListWasSaved(t *testing.T) {
	const list = "# our list\nturnip\n\n  Rotten Egg  # two words\nsprout*\nyam\n*weed*\nばか\n💩\n*\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(list)
	for saved, file := range map[string]string{
		"plain": list, "by Notepad": "\ufeff" + strings.ReplaceAll(list[len("# our list\n"):], "\n", "\r\n"), "by PowerShell": utf16,
	} {
		words, err := ReadWords(strings.NewReader(file))
		if err != nil {
			t.Fatalf("saved %s: %v", saved, err)
		}
		for said, refused := range map[string]bool{
			"turnip": true, "you TURNIP!": true, "tur\u200bnip": true, "turniр": true, "ｔｕｒｎｉｐ": true, "big_turnip": true, "rotten   egg": true,
			"R0TTEN-EGG": true, "sprouts": true, "seaweeds": true, "おまえばかだ": true, "nice💩": true,
			"YAM": true, "yarn": false, "turnips": false, "returnip": false, "rotten": false, "beansprout": false, "はか": false, "our list": false, "good game": false, "": false,
		} {
			if got := words.Check("fine", said) != nil; got != refused {
				t.Errorf("saved %s, %q is refused: %v", saved, said, got)
			}
		}
	}
}

func TestAListOfWordsThatCannotBeReadSaysWhy(t *testing.T) {
	for file, cause := range map[string]string{"caf\xe9": "not UTF-8", strings.Repeat("word\n", 60_000): "at most"} {
		if _, err := ReadWords(strings.NewReader(file)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

func TestAWordThatIsSpelledWithSignsRefusesOnlyItself(t *testing.T) {
	words, err := ReadWords(strings.NewReader("a$$\n$hit\n@in\ng***\nturnip,\n"))
	if err != nil {
		t.Fatal(err)
	}
	for said, refused := range map[string]bool{
		"you A$$": true, "$hit!": true, "@in": true, "g***": true, "*turnip*": true, "@turnip": true, "$turnip$": true,
		"what a game": false, "nice hit": false, "join in": false, "good game": false,
	} {
		if got := words.Check(said) != nil; got != refused {
			t.Errorf("%q is refused: %v", said, got)
		}
	}
}
