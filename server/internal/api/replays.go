package api

import (
	"bytes"
	"errors"
	"io"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/replay"
	"github.com/rowfall/rowfall/server/internal/limit"
	"github.com/rowfall/rowfall/server/internal/playback"
	"github.com/rowfall/rowfall/server/internal/route"
	"github.com/rowfall/rowfall/server/internal/store"
)

// Each of these counts as one more costly request: bytes that are uploaded or
// unpacked, for their memory, and ticks, for the time that playing them takes.
const (
	costlyBytes = 64 << 10
	costlyTicks = 100_000
)

var errNoReplay = proto.Refuse(proto.CodeNotFound, "no_replay",
	"There is no such replay. It may have expired, or still be behind its room's spectator delay.")

// Replays serves replays, as files and as scripts for the viewer.
type Replays struct {
	store   *store.Store
	limits  *limit.Table
	behind  Behind
	playing chan struct{} // held while a replay is played
}

// NewReplays returns one that plays a replay at a time, to leave the cores to the rooms.
func NewReplays(s *store.Store, limits *limit.Table, behind Behind) *Replays {
	return &Replays{s, limits, behind, make(chan struct{}, 1)}
}

// stored returns the replay that the path names, and charges for it.
func (a *Replays) stored(r *route.Request) (*replay.Replay, error) {
	if err := a.limits.Spend(r.Caller.From, limit.Costly); err != nil {
		return nil, err
	}
	rep, err := a.store.Replay(r.Context(), r.PathID(), r.Caller.ID)
	if err != nil {
		return nil, a.behind.missing(err, errNoReplay)
	}
	return rep, a.charge(r, rep)
}

// charge goes by what a replay holds, since a small file can be a long round.
func (a *Replays) charge(r *route.Request, rep *replay.Replay) error {
	size, ticks := 0, 0
	for i, track := range rep.Tracks {
		size += len(track)
		ticks += max(rep.Result.Standings[i].Ticks, 0)
	}
	return a.limits.SpendN(r.Caller.From, limit.Costly, size/costlyBytes+ticks/costlyTicks)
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
	return a.play(r, func() (*replay.Replay, error) { return rep, nil })
}

// Open answers with the script of a replay file, and keeps nothing of it.
func (a *Replays) Open(r *route.Request) (*playback.Script, error) {
	file, err := a.receive(r)
	if err != nil {
		return nil, err
	}
	return a.play(r, func() (*replay.Replay, error) {
		rep, err := replay.Read(file)
		if err != nil {
			return nil, badReplay(err)
		}
		return rep, a.charge(r, rep)
	})
}

// receive charges for an upload as it arrives, and stops once it is too long for a replay.
func (a *Replays) receive(r *route.Request) (*bytes.Buffer, error) {
	file := &bytes.Buffer{}
	for file.Len() <= replay.MaxSize {
		if err := a.limits.Spend(r.Caller.From, limit.Costly); err != nil {
			return nil, err
		}
		switch _, err := io.CopyN(file, r.Body, costlyBytes); {
		case errors.Is(err, io.EOF):
			return file, nil
		case err != nil:
			return nil, badReplay(err)
		}
	}
	return nil, badReplay(replay.ErrTooLong)
}

// play waits for its turn before it calls unpack, so that those who wait hold only what they sent.
func (a *Replays) play(r *route.Request, unpack func() (*replay.Replay, error)) (*playback.Script, error) {
	select {
	case a.playing <- struct{}{}:
		defer func() { <-a.playing }()
	case <-r.Context().Done():
		return nil, proto.Refuse(proto.CodeUnavailable, "replays_busy", "The server is busy with other replays. Try again in a moment.")
	}
	rep, err := unpack()
	if err != nil {
		return nil, err
	}
	script, err := playback.Of(rep)
	if err != nil {
		return nil, badReplay(err)
	}
	return script, nil
}

func badReplay(err error) error {
	if errors.Is(err, replay.ErrTooLong) {
		return proto.Refuse(proto.CodeTooLarge, "replay_too_large", "Cannot open it: {cause}.", "cause", err.Error())
	}
	refusal := proto.Refuse(proto.CodeBadReplay, "replay_damaged", "Cannot open it: {cause}.", "cause", err.Error())
	if finer, ok := errors.AsType[*proto.Error](err); ok {
		refusal.Reason, refusal.Params = finer.Reason, finer.Params
	}
	return refusal
}
