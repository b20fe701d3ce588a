package store

import (
	"context"
	"time"
)

// LastDone returns when a scheduled job last succeeded, or the zero time.
func (s *Store) LastDone(ctx context.Context, job string) (at time.Time, err error) {
	q := s.read(ctx)
	q.one("SELECT done_at FROM jobs WHERE name = ?", list(job), instant{&at})
	return at, q.done("reading when a job was done")
}

// MarkDone notes that a scheduled job has succeeded.
func (s *Store) MarkDone(ctx context.Context, job string, at time.Time) error {
	return s.write(ctx, "noting that a job is done", func(q *session) {
		q.exec("INSERT INTO jobs (name, done_at) VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET done_at = excluded.done_at", job, at.UnixMilli())
	})
}

// Lock takes or extends a lock for a while, and reports whether the holder has it.
func (s *Store) Lock(ctx context.Context, name, holder string, lease time.Duration) (held bool, err error) {
	err = s.write(ctx, "taking a lock", func(q *session) {
		held = q.exec("INSERT INTO locks (name, holder, held_until) VALUES (?, ?, "+q.now+` + ?)
			ON CONFLICT (name) DO UPDATE SET holder = excluded.holder, held_until = excluded.held_until
			WHERE locks.holder = excluded.holder OR locks.held_until < `+q.now, name, holder, lease.Milliseconds()) > 0
	})
	return held && err == nil, err
}

// Unlock gives up a lock, if the holder has it.
func (s *Store) Unlock(ctx context.Context, name, holder string) error {
	return s.write(ctx, "giving up a lock", func(q *session) { q.exec("DELETE FROM locks WHERE name = ? AND holder = ?", name, holder) })
}
