package harness

import (
	"net/http"
	"strings"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/replay"
)

// AdminToken is the operator's, on a cluster's nodes and wherever a test sets it.
const AdminToken = "the-operator's-own-token"

// StillRoom asks for a room that starts soon and whose pieces barely fall, so no
// game moves on while a busy machine holds up its test.
const StillRoom = `{"settings":{"countdown":1,"gravity":"fixed","gravity_rate":1000}}`

// Create makes a room from a request's body.
func (s Site) Create(body string) proto.CreatedRoom {
	s.T.Helper()
	return Decode[proto.CreatedRoom](s.T, s.Request(http.MethodPost, "/api/v1/rooms", body), http.StatusCreated)
}

// RoundPath is where a round is stored.
func RoundPath(id uuid.UUID) string { return "/api/v1/rounds/" + id.String() }

// Round returns a round, which must be stored by now.
func (s Site) Round(id uuid.UUID) proto.Round {
	s.T.Helper()
	return Fetch[proto.Round](s, RoundPath(id))
}

// Replay downloads a round's replay, which must verify.
func (s Site) Replay(id uuid.UUID) (r *replay.Replay, file string) {
	s.T.Helper()
	a := s.Get(RoundPath(id) + "/replay")
	r, err := replay.Read(strings.NewReader(a.Body))
	if err == nil {
		err = r.Verify()
	}
	if err != nil || r.Result.Round != id || !strings.HasPrefix(a.Header.Get("Content-Disposition"), "attachment") {
		s.T.Fatalf("%s answered %d %v, and error %v", a.URL, a.Status, a.Header, err)
	}
	return r, a.Body
}

// Me returns the profile that a token's holder sees.
func (s Site) Me(token string) proto.Profile {
	s.T.Helper()
	return Fetch[proto.Profile](s.As(token), "/api/v1/me")
}

// Profile returns a player's profile, as this caller sees it.
func (s Site) Profile(id string) proto.Profile {
	s.T.Helper()
	return Fetch[proto.Profile](s, "/api/v1/players/"+id)
}

// Leaderboard returns a board's entries.
func (s Site) Leaderboard(board string) []proto.Ranked {
	s.T.Helper()
	return Fetch[struct{ Entries []proto.Ranked }](s, "/api/v1/leaderboards/"+board).Entries
}

// OpenRoom returns a room as the operator's list has it.
func (s Site) OpenRoom(code string) proto.OpenRoom {
	s.T.Helper()
	rooms := Fetch[struct{ Rooms []proto.OpenRoom }](s.As(AdminToken), "/api/v1/admin/rooms").Rooms
	for _, room := range rooms {
		if room.Code == code {
			return room
		}
	}
	s.T.Fatalf("room %s is not among %+v", code, rooms)
	return proto.OpenRoom{}
}
