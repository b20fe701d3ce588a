package api

import (
	"errors"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/replay"
	"github.com/rowfall/rowfall/server/internal/limit"
	"github.com/rowfall/rowfall/server/internal/playback"
	"github.com/rowfall/rowfall/server/internal/route"
	"github.com/rowfall/rowfall/server/internal/store"
)

// costlyTracks is how many bytes of a replay's tracks count as one more costly request.
const costlyTracks = 64 << 10

var errNoReplay = proto.Errorf(proto.CodeNotFound, "There is no such replay. It may have expired, or still be behind its room's spectator delay.")

// Replays serves replays, as files and as scripts for the viewer.
type Replays struct {
	store   *store.Store
	limits  *limit.Table
	playing chan struct{} // held while a replay is played
}

// NewReplays returns one that plays a replay at a time, to leave the cores to the rooms.
func NewReplays(s *store.Store, limits *limit.Table) *Replays {
	return &Replays{s, limits, make(chan struct{}, 1)}
}

func (a *Replays) stored(r *route.Request) (*replay.Replay, error) {
	if err := a.limits.Spend(r.Caller.From, limit.Costly); err != nil {
		return nil, err
	}
	rep, err := a.store.Replay(r.Context(), r.PathID(), r.Caller.ID)
	return rep, missing(err, errNoReplay)
}

// File answers with a stored round's replay.
func (a *Replays) File(r *route.Request) (route.File, error) {
	rep, err := a.stored(r)
	if err != nil {
		return route.File{}, err
	}
	data, err := rep.Encode()
	return route.File{Name: "rowfall-" + rep.Result.Round.String() + ".rfr", Data: data}, err
}

// Playback answers with a stored round's script.
func (a *Replays) Playback(r *route.Request) (*playback.Script, error) {
	rep, err := a.stored(r)
	if err != nil {
		return nil, err
	}
	return a.script(r, rep)
}

// Open answers with the script of a replay file, and keeps nothing of it.
func (a *Replays) Open(r *route.Request) (*playback.Script, error) {
	if err := a.limits.Spend(r.Caller.From, limit.Costly); err != nil {
		return nil, err
	}
	rep, err := replay.Read(r.Body)
	if err != nil {
		return nil, badReplay(err)
	}
	return a.script(r, rep)
}

func (a *Replays) script(r *route.Request, rep *replay.Replay) (*playback.Script, error) {
	// A small file can unpack to a long round, whose script takes far more memory.
	size := 0
	for _, track := range rep.Tracks {
		size += len(track)
	}
	for range size / costlyTracks {
		if err := a.limits.Spend(r.Caller.From, limit.Costly); err != nil {
			return nil, err
		}
	}
	select {
	case a.playing <- struct{}{}:
		defer func() { <-a.playing }()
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
