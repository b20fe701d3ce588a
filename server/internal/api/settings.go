package api

import (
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
		return nil, badSettings("%v", err)
	}
	return &proto.ResolvedSettings{Settings: settings, Tables: settings.Tables()}, nil
}

func badSettings(format string, args ...any) error {
	return proto.Errorf(proto.CodeBadSettings, format, args...)
}
