package proto

import (
	"encoding/json"
	"fmt"
	"maps"
	"sync"
)

// CheckRulesVersion returns an error for a version that this release cannot play
// by. It plays by every version up to its own.
func CheckRulesVersion(version int) error {
	if version < 1 || version > RulesVersion {
		return fmt.Errorf("played by rules version %d, and this release has versions up to %d", version, RulesVersion)
	}
	return nil
}

// StoredSettings reads settings that a release wrote in full, as they were then.
//
// This is what plays a round by its own rules version. A new version changes play
// only through a new setting, whose zero value is the behaviour before it. So no
// preset is consulted here, and a setting that is absent is zero.
func StoredSettings(data []byte) (Settings, error) {
	var s Settings
	var stored map[string]json.RawMessage
	if err := Unmarshal(data, &stored); err != nil {
		return s, fmt.Errorf("settings: %w", err)
	}
	values := maps.Clone(zeroSettings())
	maps.Copy(values, stored)
	if err := s.setEach(values, "mode", "preset"); err != nil {
		return s, err
	}
	err := s.setRest(values)
	return s, err
}

var zeroSettings = sync.OnceValue(func() (values map[string]json.RawMessage) {
	zero, _ := json.Marshal(Settings{}) // plain data
	_ = json.Unmarshal(zero, &values)
	return values
})
