package store

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/rowfall/rowfall/proto"
)

// A Save is all that one room has to write. Writing the same one again, as
// after an error, does no harm if it is whole.
type Save struct {
	Code  string
	Epoch int64 // from 1
	New   bool  // the room may not have a row yet

	// Head is set with a whole snapshot. Without it, Data continues the last
	// one as its part Seq.
	Head *Head
	Data []byte
	Seq  int

	Rounds   []Round
	Outcomes []Outcome

	Closed  bool // forget the room
	Release bool // let another node take it
}

// A Head is what is kept of a room beside its snapshot.
type Head struct {
	Watch   string // the watch key's digest
	Locks   string
	Listing proto.OpenRoom
	Engaged []string // see room.Room.Engaged
}

// Save writes in one transaction, so a result and the room that has
// moved past it are kept together or not at all. It returns the indexes of the
// rooms that are no longer the node's, and writes nothing for those.
func (s *Store) Save(ctx context.Context, node string, saves []Save) (lost []int, err error) {
	err = s.write(ctx, "saving rooms", func(q *session) {
		epochs := q.fence(node, saves)
		owned := make([]*Save, 0, len(saves))
		var entrants []sighting
		for i := range saves {
			if save := &saves[i]; epochs[save.Code] == save.Epoch {
				owned = append(owned, save)
				entrants = save.appendEntrants(entrants)
			} else {
				lost = append(lost, i)
			}
		}
		known := q.notePlayers(entrants)
		for _, save := range owned {
			q.saveResults(save, known)
		}
		q.saveSnapshots(owned)
	})
	return lost, err
}

func (save *Save) appendEntrants(to []sighting) []sighting {
	for i := range save.Rounds {
		for _, s := range save.Rounds[i].record.Result.Standings {
			to = append(to, sighting{s.Entrant, save.Rounds[i].record.NamesGiven})
		}
	}
	for i := range save.Outcomes {
		for _, c := range save.Outcomes[i].Score {
			to = append(to, sighting{c.Entrant, save.Outcomes[i].NamesGiven})
		}
	}
	return to
}

// fence locks the rows of the rooms that the node owns, and returns their epochs.
func (q *session) fence(node string, saves []Save) map[string]int64 {
	codes := make([]any, 0, len(saves))
	for _, save := range saves {
		if codes = append(codes, save.Code); save.New {
			q.exec(`INSERT INTO rooms (code, watch, owner, epoch, locks, listing, listed)
				VALUES (?, ?, ?, ?, '', '{}', FALSE) ON CONFLICT DO NOTHING`, save.Code, save.Head.Watch, node, save.Epoch)
		}
	}
	epochs := make(map[string]int64, len(codes))
	var code string
	var epoch int64
	row := list(&code, &epoch)
	for chunk := range slices.Chunk(codes, maxArgs) {
		query := "SELECT code, epoch FROM rooms WHERE code IN (" + placeholders(len(chunk)) + ") AND owner = ?" + q.forUpdate
		q.each(query, append(chunk, node), func(scan scanner) {
			scan(row...)
			epochs[code] = epoch
		})
	}
	return epochs
}

func (q *session) saveResults(save *Save, known knownPlayers) {
	for i := range save.Rounds {
		q.saveRound(&save.Rounds[i], known)
	}
	for i := range save.Outcomes {
		q.saveOutcome(&save.Outcomes[i], known)
	}
}

// saveSnapshots takes a few statements for any number of rooms. On a busy node
// each waits its turn, and after a takeover every room is written whole.
func (q *session) saveSnapshots(saves []*Save) {
	var outdated, closed, released, heads []any
	parts := make([]any, 0, 3*len(saves))
	for _, save := range saves {
		if save.Closed {
			outdated, closed = append(outdated, save.Code), append(closed, save.Code)
			continue
		}
		if h := save.Head; h != nil {
			outdated = append(outdated, save.Code)
			heads = append(heads, save.Code, h.Watch, h.Locks, q.marshal(h.Listing), strings.Join(h.Engaged, " "), h.Listing.Public)
		}
		if len(save.Data) > 0 {
			parts = append(parts, save.Code, save.Seq, save.Data)
		}
		if save.Release {
			released = append(released, save.Code)
		}
	}
	q.execRows("DELETE FROM room_parts WHERE code IN (%s)", "?", outdated)
	q.execRows("DELETE FROM rooms WHERE code IN (%s)", "?", closed)
	q.execRows(`UPDATE rooms SET watch = column2, locks = column3, listing = column4, engaged = column5, listed = column6
		FROM (VALUES %s) AS head WHERE code = column1`, "(?,?,?,?,?,CAST(? AS BOOLEAN))", heads)
	q.execRows("UPDATE rooms SET owner = '' WHERE code IN (%s)", "?", released)
	q.insert("room_parts (code, seq, data)", 3, parts)
}

func (q *session) marshal(v any) string {
	text, err := json.Marshal(v)
	q.fail(err)
	return string(text)
}

func (q *session) unmarshal(text string, v any) {
	if err := json.Unmarshal([]byte(text), v); err != nil {
		q.fail(fmt.Errorf("%w: %w", ErrDamaged, err))
	}
}

// A SavedRoom is a room that a node has just taken over.
type SavedRoom struct {
	Code     string
	Epoch    int64
	Locks    string
	Snapshot []byte
}

// Adopt makes the node the owner of up to limit rooms that were released or,
// with expired, whose owner's lease has run out.
func (s *Store) Adopt(ctx context.Context, node string, expired bool, limit int) (rooms []SavedRoom, err error) {
	err = s.write(ctx, "adopting rooms", func(q *session) {
		orphaned := "owner = ''"
		if expired {
			orphaned = "owner NOT IN (SELECT id FROM nodes WHERE lease_until > " + q.now + ")"
		}
		q.each("UPDATE rooms SET owner = ?, epoch = epoch + 1 WHERE code IN (SELECT code FROM rooms WHERE "+
			orphaned+" LIMIT ?"+q.forUpdate+q.skipLocked+") RETURNING code, epoch, locks", list(node, limit), func(scan scanner) {
			var r SavedRoom
			scan(&r.Code, &r.Epoch, &r.Locks)
			rooms = append(rooms, r)
		})
		q.readSnapshots(rooms)
	})
	if err != nil {
		return nil, err
	}
	return rooms, nil
}

func (q *session) readSnapshots(rooms []SavedRoom) {
	for chunk := range slices.Chunk(rooms, maxArgs) {
		var codes []any
		byCode := map[string]*SavedRoom{}
		for i := range chunk {
			codes, byCode[chunk[i].Code] = append(codes, chunk[i].Code), &chunk[i]
		}
		q.each("SELECT code, data FROM room_parts WHERE code IN ("+placeholders(len(codes))+") ORDER BY code, seq", codes, func(scan scanner) {
			var code string
			var part []byte
			scan(&code, &part)
			if r := byCode[code]; r != nil {
				r.Snapshot = append(r.Snapshot, part...)
			}
		})
	}
}

// SetAside closes a room that the node has adopted, and keeps what was saved of it.
func (s *Store) SetAside(ctx context.Context, r SavedRoom) error {
	return s.write(ctx, "setting a room aside", func(q *session) {
		if q.exec("DELETE FROM rooms WHERE code = ? AND epoch = ?", r.Code, r.Epoch) > 0 {
			q.exec("DELETE FROM room_parts WHERE code = ?", r.Code)
			q.exec("INSERT INTO damaged_rooms (code, found_at, locks, snapshot) VALUES (?, "+q.now+", ?, ?)",
				r.Code, r.Locks, append([]byte{}, r.Snapshot...))
		}
	})
}

// ReleaseExcept lets go of the node's rooms but those for which keep is true.
// It mends what a write whose outcome was never heard may have left: a room
// that the node owns without knowing it.
func (s *Store) ReleaseExcept(ctx context.Context, node string, keep func(code string) bool) error {
	return s.write(ctx, "releasing rooms", func(q *session) {
		var codes []string
		q.each("SELECT code FROM rooms WHERE owner = ?", list(node), func(scan scanner) {
			var code string
			scan(&code)
			codes = append(codes, code)
		})
		for _, code := range slices.DeleteFunc(codes, keep) {
			q.exec("UPDATE rooms SET owner = '' WHERE code = ? AND owner = ?", code, node)
		}
	})
}
