package server

import (
	"errors"
	"net/http"
	"strconv"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/replay"
	"github.com/rowfall/rowfall/server/internal/limit"
	"github.com/rowfall/rowfall/server/internal/playback"
	"github.com/rowfall/rowfall/server/internal/secret"
	"github.com/rowfall/rowfall/server/internal/store"
)

var (
	errNoRound  = proto.Errorf(proto.CodeNotFound, "There is no such round. If its room has a spectator delay, it appears after that.")
	errNoReplay = proto.Errorf(proto.CodeNotFound, "There is no such replay. It may have expired, or still be behind its room's spectator delay.")
	errNoPlayer = proto.Errorf(proto.CodeNotFound, "There is no such player.")
	errNoBoard  = proto.Errorf(proto.CodeNotFound, "The leaderboards are sprint, ultra, marathon and rating.")
	errNoToken  = proto.Errorf(proto.CodeWrongKey, "This needs a player's token as the bearer token.")
)

// costlyTracks is how many bytes of a replay's tracks count as one more costly request.
const costlyTracks = 64 << 10

// missing names what the store did not find.
func missing(err, as error) error {
	if errors.Is(err, store.ErrNotFound) {
		return as
	}
	return err
}

// pathID returns the nil UUID, which names nothing, for what is not one.
func pathID(r *http.Request) uuid.UUID {
	id, err := uuid.Parse(r.PathValue("id"))
	if err != nil {
		return uuid.Nil
	}
	return id
}

// viewer returns the id of the player whose token a request bears, if it does.
func viewer(r *http.Request) string {
	id, _ := secret.ID(bearer(r))
	return id
}

func (s *server) getRound(r *http.Request) (any, error) {
	round, err := s.store.Round(r.Context(), pathID(r), viewer(r))
	return round, missing(err, errNoRound)
}

func (s *server) storedReplay(r *http.Request) (*replay.Replay, error) {
	if err := s.limits.Spend(s.client(r), limit.Costly); err != nil {
		return nil, err
	}
	rep, err := s.store.Replay(r.Context(), pathID(r), viewer(r))
	return rep, missing(err, errNoReplay)
}

func (s *server) getReplay(r *http.Request) (any, error) {
	rep, err := s.storedReplay(r)
	if err != nil {
		return nil, err
	}
	data, err := rep.Encode()
	return download{"rowfall-" + rep.Result.Round.String() + ".rfr", data}, err
}

func (s *server) getPlayback(r *http.Request) (any, error) {
	rep, err := s.storedReplay(r)
	if err != nil {
		return nil, err
	}
	return s.script(r, rep)
}

// postPlayback opens a replay file for the viewer, and keeps nothing of it.
func (s *server) postPlayback(r *http.Request) (any, error) {
	if err := s.limits.Spend(s.client(r), limit.Costly); err != nil {
		return nil, err
	}
	rep, err := replay.Read(r.Body)
	if err != nil {
		return nil, badReplay(err)
	}
	return s.script(r, rep)
}

// script plays one replay at a time, to leave the cores to the rooms.
func (s *server) script(r *http.Request, rep *replay.Replay) (any, error) {
	// A small file can unpack to a long round, whose script takes far more memory.
	size := 0
	for _, track := range rep.Tracks {
		size += len(track)
	}
	for range size / costlyTracks {
		if err := s.limits.Spend(s.client(r), limit.Costly); err != nil {
			return nil, err
		}
	}
	select {
	case s.playing <- struct{}{}:
		defer func() { <-s.playing }()
	case <-r.Context().Done():
		return nil, proto.Errorf(proto.CodeUnavailable, "The server is busy with other replays. Try again in a moment.")
	}
	script, err := playback.Of(rep)
	if err != nil {
		return nil, badReplay(err)
	}
	return script, nil
}

func badReplay(err error) error {
	code := proto.CodeBadReplay
	if errors.Is(err, replay.ErrTooLong) {
		code = proto.CodeTooLarge
	}
	return proto.Errorf(code, "Cannot open it: %v.", err)
}

// getPlayer serves both a player's public profile and the bearer's own.
func (s *server) getPlayer(r *http.Request) (any, error) {
	id := pathID(r).String()
	if r.PathValue("id") == "" {
		if id = viewer(r); id == "" {
			return nil, errNoToken
		}
	}
	var before int64
	if text := r.URL.Query().Get("before"); text != "" {
		var err error
		if before, err = strconv.ParseInt(text, 10, 64); err != nil {
			return nil, proto.Errorf(proto.CodeBadMessage, `before must be the "more" of the page before.`)
		}
	}
	profile, err := s.store.Profile(r.Context(), id, id == viewer(r), before)
	return profile, missing(err, errNoPlayer)
}

func (s *server) deletePlayer(r *http.Request) (any, error) {
	if viewer(r) == "" {
		return nil, errNoToken
	}
	// Any token is an identity, and deleting one leaves a row, so it is rationed.
	if err := s.limits.Spend(s.client(r), limit.Costly); err != nil {
		return nil, err
	}
	return nil, s.store.DeletePlayer(r.Context(), viewer(r))
}

func (s *server) getLeaderboard(r *http.Request) (any, error) {
	entries, err := s.store.Leaderboard(r.Context(), r.PathValue("board"))
	return map[string]any{"entries": entries}, missing(err, errNoBoard)
}
