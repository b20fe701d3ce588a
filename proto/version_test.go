package proto

import (
	"bytes"
	"fmt"
	"testing"
)

func TestEveryRulesVersionUpToThisOneIsPlayed(t *testing.T) {
	for version := 1; version <= LatestRulesVersion; version++ {
		must(t, CheckRulesVersion(version))
	}
	for _, version := range []int{-1, 0, LatestRulesVersion + 1} {
		wantError(t, CheckRulesVersion(version), fmt.Sprintf("rules version %d, and this release has versions up to %d", version, LatestRulesVersion))
	}
}

func TestSettingsNeedTheLowestVersionThatHasThem(t *testing.T) {
	for changes, want := range map[string]int{
		`{}`: 1, `{"preset":"classic","width":6}`: 1, `{"preset":"league"}`: 2,
		`{"clutch":true}`: 2, `{"ramp_after":1}`: 2, `{"ramp_growth":1}`: 2, `{"late_growth":1}`: 2,
		`{"all_spins":true}`: 2, `{"surge_at":1}`: 2, `{"perfect_chains":true}`: 2, `{"perfect_attack":1}`: 2,
		`{"dig_bonus":1}`: 2, `{"opening":1}`: 2, `{"mode":"dig"}`: 2,
	} {
		s := settings(t, changes)
		equal(t, changes, s.Version(), want)
		for engine, suits := range map[int]bool{0: true, 1: want == 1, 2: true} {
			equal(t, fmt.Sprint(changes, " suits engine ", engine), s.CheckEngine(engine) == nil, suits)
		}
	}
}

// The first release refuses a file with a setting that it does not know.
func TestSettingsOfTheFirstVersionAreStoredAsTheFirstReleaseStoredThem(t *testing.T) {
	const first = `{"mode":"match","preset":"versus","seats":2,"first_to":1,"win_by_two":false,"teams":1,"targeting":"even",` +
		`"countdown":3,"auto_start":0,"winner_stays":false,"refereed":false,"pause_on_drop":false,"spectator_delay":0,` +
		`"width":10,"height":20,"randomizer":"bag","previews":5,"hold":true,"ghost":true,"lock_out":false,` +
		`"kicks":"srs+","lock_delay":30,"lock_resets":15,"gravity":"ramp","gravity_rate":20000,"spins":"t","scoring":"guideline",` +
		`"attack":"multiplier","garbage_delay":30,"garbage_cap":8,"messiness":0,"goal_lines":0,"goal_seconds":0}`
	equal(t, "stored", string(new(DefaultSettings()).Stored()), first)
}

func TestStoredSettingsAreReadAsTheyWereWritten(t *testing.T) {
	for _, changes := range []string{
		`{}`, `{"preset":"casual","width":6,"hold":false,"seats":8,"teams":2}`, `{"mode":"sprint","goal_lines":7,"countdown":9}`, `{"mode":"classic"}`,
		`{"preset":"league"}`, `{"preset":"league","clutch":false,"surge_at":0}`, `{"dig_bonus":2}`, `{"mode":"dig","goal_garbage":100}`,
	} {
		want := settings(t, changes)
		got, err := StoredSettings(want.Stored())
		must(t, err)
		equal(t, changes, got, want)
	}
}

func TestAStoredSettingThatIsAbsentIsZeroAndNotThePresets(t *testing.T) {
	want := DefaultSettings()
	data := bytes.Replace(want.Stored(), []byte(`"hold":true,`), nil, 1)
	want.Hold = false
	got, err := StoredSettings(data)
	must(t, err)
	equal(t, "settings", got, want)
}

func TestBadStoredSettingsNameTheFault(t *testing.T) {
	edited := func(from, to string) string {
		return string(bytes.Replace(new(DefaultSettings()).Stored(), []byte(from), []byte(to), 1))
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
