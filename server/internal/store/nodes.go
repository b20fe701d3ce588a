package store

import (
	"context"
	"time"
)

// A Node is what a process tells the others of itself.
type Node struct {
	URL   string
	Load  int
	Lease time.Duration // what is left of it, by the database's clock
}

// Renew extends a node's lease, and returns each node whose lease holds, by id.
func (s *Store) Renew(ctx context.Context, id string, own Node) (map[string]Node, error) {
	live := map[string]Node{}
	err := s.write(ctx, "renewing the lease", func(q *session) {
		q.exec("INSERT INTO nodes (id, url, busy, lease_until) VALUES (?, ?, ?, "+q.now+` + ?)
			ON CONFLICT (id) DO UPDATE SET busy = excluded.busy, lease_until = excluded.lease_until`,
			id, own.URL, own.Load, own.Lease.Milliseconds())
		q.each("SELECT id, url, busy, lease_until - "+q.now+" FROM nodes WHERE lease_until > "+q.now, nil, func(scan scanner) {
			var id string
			var n Node
			scan(&id, &n.URL, &n.Load, &n.Lease)
			n.Lease *= time.Millisecond
			live[id] = n
		})
	})
	return live, err
}

// Resign ends a node's lease.
func (s *Store) Resign(ctx context.Context, node string) error {
	return s.write(ctx, "ending the lease", func(q *session) { q.exec("DELETE FROM nodes WHERE id = ?", node) })
}

// Secret returns the named secret. The first to ask for it sets it to fresh.
func (s *Store) Secret(ctx context.Context, name, fresh string) (value string, err error) {
	err = s.write(ctx, "reading a secret", func(q *session) {
		q.exec("INSERT INTO secrets (name, value) VALUES (?, ?) ON CONFLICT DO NOTHING", name, fresh)
		q.need("SELECT value FROM secrets WHERE name = ?", list(name), &value)
	})
	return value, err
}
