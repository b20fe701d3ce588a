package proto

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"sync"
)

// A rules version is added whenever the same actions could lead to another board.
// A round is played by the lowest that has its settings: see [Settings.Version].
const (
	// RulesVersion is the first, which every release and every client can play by.
	RulesVersion = 1
	// LatestRulesVersion is the newest that this release's engine can play by.
	LatestRulesVersion = 2
)

// Version returns the lowest rules version that has all the settings in use.
func (s *Settings) Version() int {
	version := RulesVersion
	for i := range schema {
		if decl := &schema[i]; decl.since > version && !s.field(decl).IsZero() {
			version = decl.since
		}
	}
	return version
}

// CheckEngine returns an error unless a client whose [Join] named that rules
// version can play by these settings. One that named none has no engine, and can.
func (s *Settings) CheckEngine(version int) *Error {
	if version == 0 || version >= s.Version() {
		return nil
	}
	return Refuse(CodeOutdated, "rules_too_new", "These rules need rules version {needed}, and your client has {version}. Reload or upgrade it.",
		"needed", s.Version(), "version", version)
}

// Stored returns the settings in the form that [StoredSettings] reads. It leaves
// out those of later versions than their own, so that an earlier release can
// open whatever it could have played.
func (s *Settings) Stored() json.RawMessage {
	version := s.Version()
	var members [][]byte
	for i := range schema {
		if decl := &schema[i]; decl.since <= version {
			value, _ := json.Marshal(s.field(decl).Interface()) // plain data
			members = append(members, fmt.Appendf(nil, "%q:%s", decl.Name, value))
		}
	}
	return fmt.Appendf(nil, "{%s}", bytes.Join(members, []byte{','}))
}

// CheckRulesVersion returns an error for a version that this release cannot play
// by. It plays by every version up to its own.
func CheckRulesVersion(version int) error {
	if version < 1 || version > LatestRulesVersion {
		return fmt.Errorf("played by rules version %d, and this release has versions up to %d", version, LatestRulesVersion)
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
	if err := cmp.Or(s.setEach(values, "mode", "preset"), s.setRest(values)); err != nil {
		return s, errors.New(err.Error()) // it is no refusal of whoever asked
	}
	return s, nil
}

var zeroSettings = sync.OnceValue(func() (values map[string]json.RawMessage) {
	zero, _ := json.Marshal(Settings{}) // plain data
	_ = json.Unmarshal(zero, &values)
	return values
})
