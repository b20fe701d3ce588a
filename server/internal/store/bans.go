package store

import (
	"context"

	"github.com/rowfall/rowfall/proto"
)

// Bans returns the operator's bans, oldest first.
func (s *Store) Bans(ctx context.Context) ([]proto.Ban, error) {
	bans := []proto.Ban{}
	q := s.read(ctx)
	q.each("SELECT target, reason, banned_at FROM bans ORDER BY banned_at, target", nil, func(scan scanner) {
		var b proto.Ban
		scan(&b.Target, &b.Reason, instant{&b.BannedAt})
		bans = append(bans, b)
	})
	return bans, q.done("reading the bans")
}

// Ban adds a ban, or changes its reason.
func (s *Store) Ban(ctx context.Context, b proto.Ban) error {
	return s.write(ctx, "adding a ban", func(q *session) {
		q.exec(`INSERT INTO bans (target, reason, banned_at) VALUES (?, ?, ?)
			ON CONFLICT (target) DO UPDATE SET reason = excluded.reason`, b.Target, b.Reason, b.BannedAt.UnixMilli())
	})
}

// Unban lifts a ban.
func (s *Store) Unban(ctx context.Context, target string) error {
	return s.write(ctx, "lifting a ban", func(q *session) {
		if q.exec("DELETE FROM bans WHERE target = ?", target) == 0 {
			q.fail(ErrNotFound)
		}
	})
}
