package proto

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"github.com/rowfall/rowfall/engine"
)

// MaxSeats is the most seats that a room can have.
const MaxSeats = 100

// Settings are everything that a host can choose. In JSON the rules stand flat
// beside the rest. [Schema] lists them all, from the tags.
type Settings struct {
	Mode   string `json:"mode" ts:"Mode" choices:"match marathon sprint ultra classic dig" group:"Game" label:"Mode"`
	Preset string `json:"preset" ts:"Preset" choices:"versus league guideline casual classic" group:"Game" label:"Preset"`
	Seats  int    `json:"seats" range:"2..100" group:"Game" label:"Seats"` // 1 in a solo mode

	FirstTo   int    `json:"first_to" range:"1..99" group:"Match" label:"First to" unit:"wins"`
	WinByTwo  bool   `json:"win_by_two" group:"Match" label:"Win by two"`
	Teams     int    `json:"teams" range:"1..4" group:"Match" label:"Teams"` // 1 is a free-for-all
	Targeting string `json:"targeting" choices:"even random payback weakest manual" group:"Match" label:"Targeting"`
	Countdown int    `json:"countdown" range:"1..10" group:"Match" label:"Countdown" unit:"s"`
	// With an AutoStart other than 0, a match starts that long after it could.
	AutoStart   int  `json:"auto_start" range:"0..300" group:"Match" label:"Start by itself after" unit:"s"`
	WinnerStays bool `json:"winner_stays" group:"Match" label:"Winner stays on"`

	// A referee stays host while away, and watches without delay.
	Refereed       bool `json:"refereed" group:"Tournament" label:"The host is a referee"`
	PauseOnDrop    bool `json:"pause_on_drop" group:"Tournament" label:"Pause when a player drops"`
	SpectatorDelay int  `json:"spectator_delay" range:"0..120" group:"Tournament" label:"Spectator delay" unit:"s"`

	engine.Rules
}

// Solo reports whether the mode is played alone.
func (s *Settings) Solo() bool { return s.Mode != "match" }

// DefaultSettings returns a duel of one round under the versus preset.
func DefaultSettings() Settings {
	s := Settings{Mode: "match", Preset: "versus", Seats: 2, FirstTo: 1, Teams: 1, Targeting: "even", Countdown: 3}
	s.resetRules()
	return s
}

// ParseSettings returns base with the changes in a JSON object, which may be
// empty. Naming a mode or a preset first resets every rule to that one's
// values. An error is an [*Error], and names the setting at fault.
func ParseSettings(base Settings, changes []byte) (Settings, error) {
	var values map[string]json.RawMessage
	if len(changes) > 0 {
		if err := Unmarshal(changes, &values); err != nil {
			return base, Refuse(CodeBadSettings, "malformed_settings", "settings: {cause}", "cause", err.Error())
		}
	}
	s := base
	if err := s.apply(values); err != nil {
		return base, err
	}
	return s, nil
}

func (s *Settings) apply(values map[string]json.RawMessage) error {
	was := *s
	if err := s.setEach(values, "mode", "preset"); err != nil {
		return err
	}
	if s.Mode == "classic" {
		s.Preset = "classic"
	}
	if values["mode"] != nil || values["preset"] != nil {
		s.resetRules()
	}
	if s.Solo() && !was.Solo() {
		s.Countdown = 1
	}
	return s.setRest(values)
}

// setRest sets all but the mode and the preset.
func (s *Settings) setRest(values map[string]json.RawMessage) error {
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(values)), func(name string) bool {
		return name == "mode" || name == "preset" || name == "seats" && s.Solo()
	})
	if err := s.setEach(values, names...); err != nil {
		return err
	}
	return s.reconcile()
}

func (s *Settings) setEach(values map[string]json.RawMessage, names ...string) error {
	for _, name := range names {
		if value, ok := values[name]; ok {
			if err := s.set(name, value); err != nil {
				return err
			}
		}
	}
	return nil
}

// resetRules sets every rule from the preset and the mode.
func (s *Settings) resetRules() {
	s.Rules, _ = engine.Preset(s.Preset)
	switch s.Mode {
	case "marathon":
		s.Gravity, s.GoalLines = "levels", 150
	case "sprint":
		s.Gravity, s.GoalLines = "fixed", 40
	case "ultra":
		s.Gravity, s.GoalSeconds = "fixed", 120
	case "dig":
		s.Gravity, s.GoalGarbage = "fixed", 10
	}
}

// reconcile checks the settings that depend on each other.
func (s *Settings) reconcile() error {
	if s.Solo() {
		s.Seats, s.FirstTo, s.WinByTwo, s.Teams = 1, 1, false, 1
		return nil
	}
	s.Seats = max(s.Seats, 2) // it is 1 after a solo mode
	if cmp.Or(s.GoalLines, s.GoalSeconds) != 0 {
		return Refuse(CodeBadSettings, "goal_in_match", "goal_lines and goal_seconds are for solo modes, and must be 0 in a match")
	}
	if s.GoalGarbage != 0 {
		return Refuse(CodeBadSettings, "garbage_goal_in_match", "goal_garbage is for solo modes, and must be 0 in a match")
	}
	if s.Teams > s.Seats {
		return Refuse(CodeBadSettings, "too_many_teams", "teams cannot be {teams} with {seats} seats", "teams", s.Teams, "seats", s.Seats)
	}
	return nil
}
