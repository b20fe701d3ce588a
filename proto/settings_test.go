package proto

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/rowfall/rowfall/engine"
)

func valueOf(tb testing.TB, s Settings, name string) string {
	tb.Helper()
	data, err := json.Marshal(s)
	must(tb, err)
	var values map[string]json.RawMessage
	must(tb, json.Unmarshal(data, &values))
	return string(values[name])
}

// parsesBack checks that settings, as a start message gives them, mean the same
// whatever they are applied to.
func parsesBack(tb testing.TB, s Settings) {
	tb.Helper()
	data, err := json.Marshal(s)
	must(tb, err)
	for _, base := range []Settings{DefaultSettings(), settings(tb, `{"mode":"ultra"}`), s} {
		if again, err := ParseSettings(base, data); err != nil || again != s {
			tb.Fatalf("%s parses back to %+v, %v", data, again, err)
		}
	}
}

func TestEverySettingKeepsItsRange(t *testing.T) {
	for _, d := range Schema() {
		good, bad := []string{"true", "false"}, []string{"1", `"true"`}
		switch d.Type {
		case "int":
			good = []string{fmt.Sprint(d.Min), fmt.Sprint(d.Max)}
			bad = []string{fmt.Sprint(d.Min - 1), fmt.Sprint(d.Max + 1), fmt.Sprint(d.Min, ".5"), `"1"`, "1e99"}
		case "string":
			good = strings.Fields(`"` + strings.Join(d.Choices, `" "`) + `"`)
			bad = []string{`""`, `"other"`, "1"}
		}
		if d.Label == "" || d.Group == "" || d.Type == "int" && d.Min >= d.Max {
			t.Errorf("%+v cannot be drawn in a form", d)
		}
		base := settings(t, `{"seats":4}`)
		if d.Group == "Solo" {
			base = settings(t, `{"mode":"marathon"}`)
		}
		for _, value := range good {
			s, err := ParseSettings(base, fmt.Appendf(nil, `{%q:%s}`, d.Name, value))
			must(t, err)
			equal(t, d.Name, valueOf(t, s, d.Name), value)
			parsesBack(t, s)
		}
		for _, value := range append(bad, "[]") {
			s, err := ParseSettings(base, fmt.Appendf(nil, `{%q:%s}`, d.Name, value))
			wantError(t, err, d.Name+" must be")
			equal(t, "settings after an error", s, base)
		}
	}
}

func TestTheDefaultIsADuel(t *testing.T) {
	for _, changes := range []string{``, `{}`, `null`, `{"mode":"match","preset":"versus","seats":2,"first_to":1}`} {
		equal(t, changes, settings(t, changes), DefaultSettings())
	}
}

func TestAPresetResetsTheRulesAndNothingElse(t *testing.T) {
	base := settings(t, `{"width":6,"messiness":50,"seats":8,"first_to":3}`)
	for _, preset := range []string{"versus", "league", "guideline", "casual", "classic"} {
		got, err := ParseSettings(base, fmt.Appendf(nil, `{"height":12,"preset":%q}`, preset))
		must(t, err)
		want := base
		want.Rules, _ = engine.Preset(preset)
		want.Preset, want.Height = preset, 12
		equal(t, preset, got, want)
	}
}

func TestSoloModes(t *testing.T) {
	base := settings(t, `{"seats":8,"teams":2,"first_to":3,"win_by_two":true}`)
	for mode, want := range map[string]struct {
		lines, seconds int
		preset         string
	}{
		"marathon": {150, 0, "versus"}, "sprint": {40, 0, "versus"}, "ultra": {0, 120, "versus"}, "classic": {0, 0, "classic"},
		"dig": {0, 0, "versus"},
	} {
		s, err := ParseSettings(base, fmt.Appendf(nil, `{"mode":%q}`, mode))
		must(t, err)
		equal(t, mode, []any{s.GoalLines, s.GoalSeconds, s.Preset}, []any{want.lines, want.seconds, want.preset})
		equal(t, mode, []any{s.Solo(), s.Seats, s.Teams, s.FirstTo, s.WinByTwo}, []any{true, 1, 1, 1, false})

		s, err = ParseSettings(s, []byte(`{"mode":"match"}`))
		must(t, err)
		equal(t, "a match after "+mode, []int{s.Seats, s.GoalLines, s.GoalSeconds}, []int{2, 0, 0})
	}
}

func TestBadSettingsNameTheFault(t *testing.T) {
	for changes, fault := range map[string]string{
		`{"gravty":"fixed"}`: `unknown setting "gravty"`,
		`{"Seats":4}`:        `unknown setting "Seats"`,
		`{"password":"x"}`:   `unknown setting "password"`,
		`{"teams":3}`:        "teams cannot be 3 with 2 seats",
		`{"goal_lines":40}`:  "for solo modes",
		`{"goal_garbage":1}`: "for solo modes",
		`[1]`:                "expected a JSON object",
		`{"seats":`:          "malformed JSON",
	} {
		_, err := ParseSettings(DefaultSettings(), []byte(changes))
		wantError(t, err, fault)
	}
}

func FuzzSettings(f *testing.F) {
	f.Add([]byte(`{"mode":"classic","preset":"casual","seats":9,"countdown":10}`))
	f.Add([]byte(`{"width":4,"height":10,"previews":6,"lock_delay":0,"teams":2,"hold":null}`))
	f.Fuzz(func(t *testing.T, changes []byte) {
		s, err := ParseSettings(DefaultSettings(), changes)
		if err != nil {
			return
		}
		parsesBack(t, s)
		played(&s.Rules, 1)
	})
}
