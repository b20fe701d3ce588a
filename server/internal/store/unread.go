package store

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/proto"
)

// An Unread is a revision of a match that a reader has yet to act on.
type Unread struct {
	Reader   string
	Match    uuid.UUID
	Revision int
}

// Unread lists what is due for one reader, oldest first. A revision is due once
// allSeeing may see it.
func (s *Store) Unread(ctx context.Context, reader string, limit int) (due []Unread, err error) {
	q := s.read(ctx)
	q.each("SELECT match_id, revision FROM unread WHERE due_at <= ? AND reader = ? ORDER BY due_at, revision LIMIT ?",
		list(time.Now().UnixMilli(), reader, limit), func(scan scanner) {
			u := Unread{Reader: reader}
			scan(&u.Match, &u.Revision)
			due = append(due, u)
		})
	return due, q.done("listing unread outcomes")
}

// A Reading is one reader's transaction over one match. Nothing else changes its
// contenders' ratings or bests meanwhile. If one of its statements fails, the
// rest do nothing, and all is undone.
type Reading struct {
	Match *proto.StoredMatch // its latest revision
	q     *session
}

// Read calls read, and marks the revision as read, in one transaction. It does
// neither if that has been done, by any node.
func (s *Store) Read(ctx context.Context, u Unread, read func(*Reading)) error {
	return s.write(ctx, "reading an outcome", func(q *session) {
		if !q.markRead(u) {
			return
		}
		q.each("SELECT 1 FROM players WHERE id IN (SELECT player FROM contenders WHERE match_id = ?) ORDER BY id"+q.forUpdate,
			list(u.Match.String()), func(scanner) {})
		if m := q.match(u.Match, allSeeing); m != nil { // a solo game goes with its player's data
			read(&Reading{m, q})
		}
	})
}

func (q *session) markRead(u Unread) (first bool) {
	return q.exec("DELETE FROM unread WHERE match_id = ? AND revision = ? AND reader = ?", u.Match.String(), u.Revision, u.Reader) > 0
}

// A Gathering is one reader's transaction over several matches. It locks no player.
type Gathering struct {
	Matches []*proto.StoredMatch // oldest first, each in its latest revision
	q       *session
}

// Gather is Read for several revisions at once.
func (s *Store) Gather(ctx context.Context, due []Unread, read func(*Gathering)) error {
	return s.write(ctx, "reading outcomes", func(q *session) {
		g := &Gathering{q: q}
		for _, u := range due {
			if !q.markRead(u) {
				continue
			}
			if m := q.match(u.Match, allSeeing); m != nil {
				g.Matches = append(g.Matches, m)
			}
		}
		read(g)
	})
}

// Rounds returns the match's rounds, with those that were taken back.
func (r *Reading) Rounds() (rounds []*proto.Round) {
	var ids []uuid.UUID
	r.q.each("SELECT id FROM rounds WHERE match_id = ? ORDER BY played_at", list(r.Match.ID.String()), func(scan scanner) {
		var id uuid.UUID
		scan(&id)
		ids = append(ids, id)
	})
	for _, id := range ids {
		rounds = append(rounds, r.q.round(id, allSeeing))
	}
	return rounds
}
