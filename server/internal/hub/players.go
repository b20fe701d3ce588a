package hub

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/room"
)

// Playing returns the matches, on any node, in which a player still has a seat.
// One that has just begun may be missing for a second.
func (h *Hub) Playing(ctx context.Context, player string) (matches []proto.RunningMatch, err error) {
	rooms, err := h.keeper.store.RoomsOf(ctx, player)
	for _, stored := range rooms {
		// This node's own rooms know better than the store.
		if r := h.find(RoomName{Code: stored.Code}); r != nil && !r.engages(player) || r == nil && stored.Owner == h.keeper.node {
			continue
		}
		var l locks
		if json.Unmarshal([]byte(stored.Locks), &l) == nil {
			matches = append(matches, proto.RunningMatch{Code: stored.Code, Mode: stored.Mode, Rated: len(l.Rated) > 0})
		}
	}
	return matches, err
}

func (r *Room) engages(player string) (engages bool) {
	r.do(func(*room.Output) { engages = slices.Contains(r.state.Engaged(), player) })
	return engages
}

// RatedMatch returns the code of the room whose undecided rated match has a seat
// for a player, if any.
func (h *Hub) RatedMatch(ctx context.Context, player string) (code string, err error) {
	for _, r := range h.rooms() { // one that was opened just now is not stored yet
		r.do(func(*room.Output) {
			if len(r.locks.Rated) > 0 && slices.Contains(r.state.Engaged(), player) {
				code = r.code
			}
		})
	}
	if code != "" || !h.keeper.store.Shared() {
		return code, nil
	}
	matches, err := h.Playing(ctx, player)
	if i := slices.IndexFunc(matches, func(m proto.RunningMatch) bool { return m.Rated }); i >= 0 {
		code = matches[i].Code
	}
	return code, err
}
