package store

import (
	"context"
	"time"

	"github.com/rowfall/rowfall/proto"
)

// Bans returns those that have not ended, oldest first.
func (s *Store) Bans(ctx context.Context) ([]proto.Ban, error) {
	bans := []proto.Ban{}
	q := s.read(ctx)
	q.each(`SELECT target, reason, banned_at, ends_at, coalesce(name, '') FROM bans LEFT JOIN players ON id = target
		WHERE ends_at IS NULL OR ends_at > ? ORDER BY banned_at, target`, list(time.Now().UnixMilli()), func(scan scanner) {
		var b proto.Ban
		scan(&b.Target, &b.Reason, instant{&b.BannedAt}, instant{&b.Until}, &b.Name)
		bans = append(bans, b)
	})
	return bans, q.done("reading the bans")
}

// Ban adds a ban, or changes its reason and its end.
func (s *Store) Ban(ctx context.Context, b proto.Ban) error {
	return s.write(ctx, "adding a ban", func(q *session) {
		q.dropEndedBans()
		q.exec(`INSERT INTO bans (target, reason, banned_at, ends_at) VALUES (?, ?, ?, ?)
			ON CONFLICT (target) DO UPDATE SET reason = excluded.reason, ends_at = excluded.ends_at`,
			b.Target, b.Reason, b.BannedAt.UnixMilli(), optional(b.Until))
	})
}

func (q *session) dropEndedBans() {
	q.exec("DELETE FROM bans WHERE ends_at <= ?", time.Now().UnixMilli())
}

// Unban lifts a ban.
func (s *Store) Unban(ctx context.Context, target string) error {
	return s.write(ctx, "lifting a ban", func(q *session) {
		q.dropEndedBans()
		if q.exec("DELETE FROM bans WHERE target = ?", target) == 0 {
			q.fail(ErrNotFound)
		}
	})
}
