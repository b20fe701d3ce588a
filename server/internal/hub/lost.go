package hub

import (
	"maps"
	"slices"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/room"
)

// Players are told of a result after a second, stored or not. If the process then
// ends, its room comes back from before that result, and would give the same id a
// second one. So the ids that wait are noted outside the database.

// recallLost reads what the process before this one left unwritten.
func (k *keeper) recallLost() {
	ids, err := k.store.Unwritten()
	if err != nil {
		k.hub.log.Warn("the list of results that the last run could not write is unreadable", "error", err)
	}
	if len(ids) > 0 {
		k.hub.log.Error("the last run ended before the database took these results, and they are lost", "ids", len(ids))
	}
	k.lost, k.noted = map[uuid.UUID]bool{}, len(ids)
	for _, id := range ids {
		k.lost[id] = true
	}
}

// disownLost keeps a restored room from using the id of a lost result.
func (k *keeper) disownLost(state *room.Room) (changed bool) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if len(k.lost) > 0 {
		state.Disown(func(id uuid.UUID) bool { return k.lost[id] }, uuid.New())
	}
	return len(k.lost) > 0
}

// noteUnwritten follows each flush.
func (k *keeper) noteUnwritten(flushed bool) {
	k.mu.Lock()
	if flushed {
		clear(k.lost) // the rooms that they concerned were written first
	}
	ids := maps.Clone(k.lost)
	k.mu.Unlock()
	for _, u := range k.unwritten {
		for i := range u.rounds {
			ids[u.rounds[i].ID()] = true
		}
		for i := range u.outcomes {
			ids[u.outcomes[i].ID] = true
		}
	}
	// A disk that refuses this has failed the database too, which is logged.
	if len(ids) != k.noted && k.store.NoteUnwritten(slices.Collect(maps.Keys(ids))) == nil {
		k.noted = len(ids)
	}
}
