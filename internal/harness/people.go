package harness

import (
	"encoding/json"
	"net/http"

	"github.com/rowfall/rowfall/proto"
)

// Post sends a value as JSON, and returns the answer whatever its status.
func (s Site) Post(path string, body any) Answer {
	s.T.Helper()
	encoded, err := json.Marshal(body)
	Check(s.T, err)
	return s.Request(http.MethodPost, path, string(encoded))
}

// Guest returns a new player who has done nothing yet.
func (s Site) Guest() proto.Credential {
	s.T.Helper()
	return Decode[proto.Credential](s.T, s.Post("/api/v1/guests", nil), http.StatusCreated)
}

// Invite returns one that the operator has made.
func (s Site) Invite(asked proto.NewInvite) proto.Invite {
	s.T.Helper()
	return Decode[proto.Invite](s.T, s.As(AdminToken).Post("/api/v1/admin/invites", asked), http.StatusCreated)
}

// Change has the operator change a player.
func (s Site) Change(id string, c proto.PlayerChange) proto.Dossier {
	s.T.Helper()
	return Decode[proto.Dossier](s.T, s.As(AdminToken).Post("/api/v1/admin/players/"+id, c), http.StatusOK)
}

// Member returns a new player whom the operator has let in.
func (s Site) Member() proto.Credential {
	s.T.Helper()
	c := s.Guest()
	s.Change(c.ID, proto.PlayerChange{Member: new(true)})
	return c
}

// Moderator returns a new player with that role.
func (s Site) Moderator() proto.Credential {
	s.T.Helper()
	c := s.Guest()
	s.Change(c.ID, proto.PlayerChange{Moderator: new(true)})
	return c
}

// Claim makes a name that of a token's holder.
func (s Site) Claim(token, name string) proto.Claim {
	s.T.Helper()
	return Decode[proto.Claim](s.T, s.As(token).Post("/api/v1/me/name", proto.Naming{Name: name}), http.StatusOK)
}

// Account returns that of a token's holder.
func (s Site) Account(token string) proto.Account {
	s.T.Helper()
	return Fetch[proto.Account](s.As(token), "/api/v1/me/account")
}

// AddDevice returns the token that a recovery code or a pass is good for.
func (s Site) AddDevice(proof proto.NewDevice) proto.Credential {
	s.T.Helper()
	return Decode[proto.Credential](s.T, s.Post("/api/v1/devices", proof), http.StatusCreated)
}
