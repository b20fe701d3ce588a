package hub

import (
	"cmp"
	"encoding/json"
	"time"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/room"
	"github.com/rowfall/rowfall/server/internal/secret"
	"github.com/rowfall/rowfall/server/internal/store"
)

// unsaved is what the store does not know yet of a room.
type unsaved struct {
	epoch int64
	isNew bool // it has no row
	stale bool // its next snapshot must be whole
	seq   int  // of the snapshot's last part

	records  []room.Record
	outcomes []store.Outcome
	waiting  bool // for a result, here or with the keeper

	// The room's match as of the last whole snapshot that was collected, and written.
	collected, stored *proto.Match
	// The hub's count of stalls at the last collect, and at the last that was then tried.
	stallsCollected, stallsTried int64
}

// noteResults queues what a room put out for the store.
func (r *Room) noteResults(out *room.Output) {
	u, now := &r.unsaved, time.Now()
	queued := false
	for _, record := range out.Records {
		if record.Restarted {
			continue
		}
		res := &record.Result
		if !res.Void {
			r.hub.metrics.Rounds.Inc()
		}
		r.log().Info("round ended", "round", res.Round, "players", len(res.Standings), "ticks", res.Ticks, "void", res.Void)
		record.PlayedAt = now
		if r.admitResult("round", res.Round, recordSize(&record)) {
			u.records, queued = append(u.records, record), true
		}
	}
	for _, o := range out.Outcomes {
		r.log().Info("match ended", "match", o.ID, "revision", o.Revision, "ending", o.Ending)
		o.PlayedAt = now
		if r.admitResult("match", o.ID, outcomeSize(&o)) {
			u.outcomes = r.hub.keeper.backlog.supersede(u.outcomes, r.hub.ledger.Address(o))
			queued = true
		}
	}
	if queued {
		u.waiting = true
		r.holdOn()
		r.hub.keeper.hurry(r)
	}
}

func (r *Room) admitResult(of string, id uuid.UUID, size int) bool {
	admitted := r.hub.keeper.backlog.admit(size)
	if !admitted {
		r.log().Error("a result was dropped, as too many are waiting for the database", of, id)
	}
	return admitted
}

// storedMatch returns the room's match with no result that is not stored.
func (r *Room) storedMatch() proto.Match {
	m := *r.unsaved.stored
	if !r.unsaved.waiting {
		m = r.state.Match()
	}
	m.Code = r.code
	return m
}

// collect takes all that the room has to write, if it has anything. The records
// are still to be encoded, which is no work for under a room's lock.
func (r *Room) collect(release bool) (save store.Save, records []room.Record, ok bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	defer r.closeOnPanic()
	u := &r.unsaved
	save = store.Save{Code: r.code, Epoch: u.epoch, New: u.isNew, Outcomes: u.outcomes, Closed: r.state == nil, Release: release}
	if save.Closed {
		save.Head = &store.Head{Watch: watchDigest(r.locks.Watch)}
	} else {
		r.catchUp()
		var whole bool
		save.Data, whole = r.state.Save(nil, u.stale)
		if whole {
			u.collected, u.seq = new(r.state.Match()), 0
			save.Head = r.head()
		} else if len(save.Data) > 0 {
			u.seq++
		}
	}
	save.Seq, records = u.seq, u.records
	u.records, u.outcomes, u.stale = nil, nil, false
	u.stallsCollected = r.hub.stalls.Load()
	return save, records, len(save.Data)+len(records)+len(save.Outcomes) > 0 || save.Closed || release
}

func (r *Room) head() *store.Head {
	locks, _ := json.Marshal(r.locks) // plain data
	h := &store.Head{Watch: watchDigest(r.locks.Watch), Locks: string(locks), Engaged: r.state.Engaged()}
	h.Listing.Listing, h.Listing.Public = r.state.Listing()
	h.Listing.Seated = r.unsaved.collected.Score
	return h
}

func watchDigest(key string) string { return secret.DigestOf(key).String() }

// saved notes that what was last collected has been written. If that held an
// outcome for the ledger's readers, read is closed once they have had it.
func (r *Room) saved(read <-chan struct{}) {
	r.mu.Lock()
	defer r.mu.Unlock()
	u := &r.unsaved
	u.isNew, u.stallsTried = false, u.stallsCollected
	u.stored = cmp.Or(u.collected, u.stored)
	u.waiting = len(u.records)+len(u.outcomes) > 0
	switch {
	case u.waiting, r.hold == nil:
	case read != nil:
		r.hold.read = read
	case r.hold.read == nil:
		r.endHold()
	}
}

// failed notes that what was last collected may not have been written.
func (r *Room) failed() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.unsaved.stale = true
	r.unsaved.stallsTried = r.unsaved.stallsCollected
}

// awaitsWrite reports whether the room's next turn is sure to try the store.
func (r *Room) awaitsWrite() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.unsaved.stale
}

// distrust makes the next snapshot whole, and so makes sure that there is one.
func (r *Room) distrust() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.unsaved.stale = true
}
