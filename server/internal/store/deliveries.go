package store

import (
	"context"
	"time"

	"github.com/google/uuid"
)

// A Delivery is an event on its way to the webhook.
type Delivery struct {
	ID    uuid.UUID // of version 7, and so with its time
	Tries int
	Body  string
}

// Queue adds deliveries until there are limit of them, and returns how many it left out.
func (d *Draft) Queue(bodies []string, limit int) (dropped int) {
	var waiting int
	d.q.one("SELECT count(*) FROM deliveries", nil, &waiting)
	kept := bodies[:min(len(bodies), max(limit-waiting, 0))]
	var rows []any
	for _, body := range kept {
		rows = append(rows, uuid.Must(uuid.NewV7()).String(), 0, 0, body)
	}
	d.q.insert("deliveries (id, due_at, tries, body)", 4, rows)
	return len(bodies) - len(kept)
}

// DueDeliveries returns those to try now, oldest first.
func (s *Store) DueDeliveries(ctx context.Context, limit int) (due []Delivery, err error) {
	q := s.read(ctx)
	q.each("SELECT id, tries, body FROM deliveries WHERE due_at <= ? ORDER BY id LIMIT ?", list(time.Now().UnixMilli(), limit), func(scan scanner) {
		var d Delivery
		scan(&d.ID, &d.Tries, &d.Body)
		due = append(due, d)
	})
	return due, q.done("listing the webhook's events")
}

// PostponeDelivery counts a try that failed.
func (s *Store) PostponeDelivery(ctx context.Context, id uuid.UUID, until time.Time) error {
	return s.write(ctx, "postponing an event of the webhook", func(q *session) {
		q.exec("UPDATE deliveries SET due_at = ?, tries = tries + 1 WHERE id = ?", until.UnixMilli(), id.String())
	})
}

// DeleteDelivery forgets one that has arrived, or been given up.
func (s *Store) DeleteDelivery(ctx context.Context, id uuid.UUID) error {
	return s.write(ctx, "removing an event of the webhook", func(q *session) { q.exec("DELETE FROM deliveries WHERE id = ?", id.String()) })
}
