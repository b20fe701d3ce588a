package store

import (
	"context"
	"time"

	"github.com/rowfall/rowfall/proto"
)

const usable = "expires_at > ? AND (max_uses = 0 OR uses < max_uses)"

// AddInvite keeps one under its key's digest, unless there are most already.
func (s *Store) AddInvite(ctx context.Context, i proto.Invite, digest string, most int) error {
	return s.write(ctx, "adding an invite", func(q *session) {
		q.dropDeadInvites()
		q.needFewer(most, "invites")
		q.exec("INSERT INTO invites (id, digest, note, made_at, expires_at, uses, max_uses) VALUES (?, ?, ?, ?, ?, 0, ?)",
			i.ID, digest, i.Note, i.MadeAt.UnixMilli(), i.ExpiresAt.UnixMilli(), i.MaxUses)
	})
}

func (q *session) dropDeadInvites() {
	q.exec("DELETE FROM invites WHERE NOT ("+usable+")", time.Now().UnixMilli())
}

// Invites returns those that still work, newest first.
func (s *Store) Invites(ctx context.Context) ([]proto.Invite, error) {
	invites := []proto.Invite{}
	q := s.read(ctx)
	q.each("SELECT id, note, made_at, expires_at, uses, max_uses FROM invites WHERE "+usable+" ORDER BY made_at DESC, id",
		list(time.Now().UnixMilli()), func(scan scanner) {
			var i proto.Invite
			scan(&i.ID, &i.Note, instant{&i.MadeAt}, instant{&i.ExpiresAt}, &i.Uses, &i.MaxUses)
			invites = append(invites, i)
		})
	return invites, q.done("listing the invites")
}

// HasInvite reports whether one with this digest still works.
func (s *Store) HasInvite(ctx context.Context, digest string) (bool, error) {
	q := s.read(ctx)
	found := q.one("SELECT 1 FROM invites WHERE digest = ? AND "+usable, list(digest, time.Now().UnixMilli()), new(int))
	return found, q.done("finding an invite")
}

// RevokeInvite removes one, and returns its note.
func (s *Store) RevokeInvite(ctx context.Context, id string) (note string, err error) {
	err = s.write(ctx, "revoking an invite", func(q *session) {
		q.need("DELETE FROM invites WHERE id = ? RETURNING note", list(id), &note)
	})
	return note, err
}

// UseInvite counts one use, and fails the amendment with ErrNotFound if there is none left.
func (m *Amendment) UseInvite(digest string) {
	if m.q.exec("UPDATE invites SET uses = uses + 1 WHERE digest = ? AND "+usable, digest, time.Now().UnixMilli()) == 0 {
		m.q.fail(ErrNotFound)
	}
}
