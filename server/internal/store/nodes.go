package store

import (
	"context"
	"time"
)

// Renew extends a node's lease, by the database's clock, and returns the URL of
// each node whose lease holds, by id.
func (s *Store) Renew(ctx context.Context, node, url string, lease time.Duration) (map[string]string, error) {
	live := map[string]string{}
	err := s.write(ctx, "renewing the lease", func(q *session) {
		q.exec("INSERT INTO nodes (id, url, lease_until) VALUES (?, ?, "+q.now+` + ?)
			ON CONFLICT (id) DO UPDATE SET lease_until = excluded.lease_until`, node, url, lease.Milliseconds())
		q.each("SELECT id, url FROM nodes WHERE lease_until > "+q.now, nil, func(scan scanner) {
			var id, url string
			scan(&id, &url)
			live[id] = url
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
