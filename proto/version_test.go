package proto

import (
	"bytes"
	"encoding/json"
	"fmt"
	"testing"
)

func TestEveryRulesVersionUpToThisOneIsPlayed(t *testing.T) {
	for version := 1; version <= RulesVersion; version++ {
		must(t, CheckRulesVersion(version))
	}
	for _, version := range []int{-1, 0, RulesVersion + 1} {
		wantError(t, CheckRulesVersion(version), fmt.Sprintf("rules version %d, and this release has versions up to %d", version, RulesVersion))
	}
}

func stored(tb testing.TB, s Settings) []byte {
	tb.Helper()
	data, err := json.Marshal(s)
	must(tb, err)
	return data
}

func TestStoredSettingsAreReadAsTheyWereWritten(t *testing.T) {
	for _, changes := range []string{
		`{}`, `{"preset":"casual","width":6,"hold":false,"seats":8,"teams":2}`, `{"mode":"sprint","goal_lines":7,"countdown":9}`, `{"mode":"classic"}`,
	} {
		want := settings(t, changes)
		got, err := StoredSettings(stored(t, want))
		must(t, err)
		equal(t, changes, got, want)
	}
}

func TestAStoredSettingThatIsAbsentIsZeroAndNotThePresets(t *testing.T) {
	want := DefaultSettings()
	data := bytes.Replace(stored(t, want), []byte(`"hold":true,`), nil, 1)
	want.Hold = false
	got, err := StoredSettings(data)
	must(t, err)
	equal(t, "settings", got, want)
}

func TestBadStoredSettingsNameTheFault(t *testing.T) {
	edited := func(from, to string) string {
		return string(bytes.Replace(stored(t, DefaultSettings()), []byte(from), []byte(to), 1))
	}
	for data, fault := range map[string]string{
		``:                                       "malformed JSON",
		`null`:                                   "mode must be",
		edited(`"width":10,`, ``):                "width must be",
		edited(`"width":10`, `"width":11`):       "width must be",
		edited(`"teams":1`, `"teams":3`):         "teams cannot be 3",
		edited(`"teams":1`, `"teams":1,"new":1`): `unknown setting "new"`,
	} {
		_, err := StoredSettings([]byte(data))
		wantError(t, err, fault)
	}
}
