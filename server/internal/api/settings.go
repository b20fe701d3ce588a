package api

import (
	"bytes"
	"encoding/json"
	"maps"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/route"
)

// SettingsSchema answers with all that a form for the settings needs.
func SettingsSchema(*route.Request) (proto.SettingsSchema, error) {
	return proto.SettingsSchema{Schema: proto.Schema(), Defaults: proto.DefaultSettings()}, nil
}

// ResolveSettings checks some settings, and fills in the rest.
func ResolveSettings(r *route.Request) (*proto.ResolvedSettings, error) {
	body, err := r.ReadBody()
	if err != nil {
		return nil, err
	}
	settings, err := proto.ParseSettings(proto.DefaultSettings(), body)
	if err != nil {
		return nil, err
	}
	return &proto.ResolvedSettings{Settings: settings, Tables: settings.Tables(), Changed: changed(body, settings)}, nil
}

// changed returns the settings that differ from those asked for. They are not
// refused, since a form sends every field whatever the mode.
func changed(asked []byte, got proto.Settings) map[string]json.RawMessage {
	var wanted map[string]any
	var have map[string]json.RawMessage
	text, _ := json.Marshal(got) // plain data
	_ = json.Unmarshal(text, &have)
	_ = json.Unmarshal(asked, &wanted) // it has been parsed before, or is empty
	maps.DeleteFunc(have, func(name string, value json.RawMessage) bool {
		text, _ := json.Marshal(wanted[name])
		return wanted[name] == nil || bytes.Equal(text, value)
	})
	return have
}
