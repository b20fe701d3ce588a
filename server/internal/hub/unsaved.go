package hub

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/room"
	"github.com/rowfall/rowfall/server/internal/secret"
	"github.com/rowfall/rowfall/server/internal/store"
)

// maxHold is the most ticks that players wait for their result to be stored.
const maxHold = engine.TickRate

// unsaved is what the store does not know yet of a room.
type unsaved struct {
	epoch int64
	isNew bool // it has no row
	stale bool // its next snapshot must be whole
	seq   int  // of the snapshot's last part

	records  []room.Record
	verdicts []store.Verdict
	hold     *hold
}

// A hold keeps all that a room says from its members until a result is stored,
// so that nobody is told of a result that a crash could undo.
type hold struct {
	sends []room.Send
	ticks int
	over  chan struct{}
}

// noteResults queues what a room put out for the store.
func (r *Room) noteResults(out *room.Output) {
	u, before := &r.unsaved, len(r.unsaved.records)+len(r.unsaved.verdicts)
	for _, record := range out.Records {
		res := &record.Result
		if res.Void && record.Settings.Solo() {
			continue // a restart is not worth keeping
		}
		if !res.Void {
			r.hub.metrics.Rounds.Inc()
		}
		r.log().Info("round ended", "round", res.Round, "players", len(res.Standings), "ticks", res.Ticks, "void", res.Void)
		if record.PlayedAt = time.Now(); r.admitResult(res.Round, sizeOf(&record)) {
			u.records = append(u.records, record)
		}
	}
	if v := out.Verdict; v != nil && r.admitResult(v.Match, verdictSize) {
		players := r.locks.Rated
		u.verdicts = append(u.verdicts, store.Verdict{Match: v.Match, Winner: players[v.Winner], Loser: players[1-v.Winner], At: time.Now()})
	}
	if len(u.records)+len(u.verdicts) > before {
		if u.hold == nil {
			u.hold = &hold{over: make(chan struct{})}
		}
		r.hub.keeper.hurry(r)
	}
}

func (r *Room) admitResult(id uuid.UUID, size int) bool {
	admitted := r.hub.keeper.backlog.admit(size)
	if !admitted {
		r.log().Error("a result was dropped, as too many are waiting for the database", "round", id)
	}
	return admitted
}

func (h *hold) add(sends []room.Send) {
	for _, s := range sends {
		s.Data = slices.Clone(s.Data)
		h.sends = append(h.sends, s)
	}
}

func (r *Room) endHold() {
	if h := r.unsaved.hold; h != nil {
		r.unsaved.hold = nil
		r.send(h.sends)
		close(h.over)
	}
}

// collect takes all that the room has to write, if it has anything. The records
// are still to be encoded, which is no work for under a room's lock.
func (r *Room) collect(release bool) (save store.Save, records []room.Record, ok bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	defer r.closeOnPanic()
	u := &r.unsaved
	save = store.Save{Code: r.code, Epoch: u.epoch, New: u.isNew, Verdicts: u.verdicts, Closed: r.state == nil, Release: release}
	if save.Closed {
		save.Head = &store.Head{Watch: watchDigest(r.locks.Watch)}
	} else {
		var whole bool
		if save.Data, whole = r.state.Save(nil, u.stale); whole {
			save.Head, u.seq = r.head(), 0
		} else if len(save.Data) > 0 {
			u.seq++
		}
	}
	save.Seq, records = u.seq, u.records
	u.records, u.verdicts, u.stale = nil, nil, false
	return save, records, len(save.Data)+len(records)+len(save.Verdicts) > 0 || save.Closed || release
}

func (r *Room) head() *store.Head {
	locks, _ := json.Marshal(r.locks) // plain data
	h := &store.Head{Watch: watchDigest(r.locks.Watch), Locks: string(locks)}
	h.Listing.Listing, h.Listing.Public = r.state.Listing()
	h.Listing.Seated = r.state.Match().Score
	return h
}

func watchDigest(key string) string { return secret.DigestOf(key).String() }

// saved notes that what was last collected has been written.
func (r *Room) saved() {
	r.mu.Lock()
	defer r.mu.Unlock()
	u := &r.unsaved
	if u.isNew = false; len(u.records)+len(u.verdicts) == 0 {
		r.endHold()
	}
}

// distrust makes the next snapshot whole, and so makes sure that there is one.
func (r *Room) distrust() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.unsaved.stale = true
}
