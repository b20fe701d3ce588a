package store

import (
	"context"

	"github.com/rowfall/rowfall/proto"
)

// AddDeed enters one in the log, of which it keeps the latest most.
func (s *Store) AddDeed(ctx context.Context, d proto.Deed, most int) error {
	return s.write(ctx, "adding to the moderators' log", func(q *session) {
		q.exec("INSERT INTO deeds (id, done_at, actor, action, target, detail, ends_at) VALUES ("+placeholders(7)+")",
			d.ID, d.DoneAt.UnixMilli(), d.Actor.ID, d.Action, d.Target.ID, d.Detail, optional(d.Until))
		q.exec("DELETE FROM deeds WHERE id <= (SELECT id FROM deeds ORDER BY id DESC LIMIT 1 OFFSET ?)", most)
	})
}

// Deeds returns up to n, newest first, from before the one with an id, or from now if that is empty.
func (s *Store) Deeds(ctx context.Context, before string, n int) ([]proto.Deed, error) {
	deeds := []proto.Deed{}
	q := s.read(ctx)
	q.each(`SELECT d.id, done_at, actor, coalesce(a.name, ''), action, target, coalesce(t.name, ''), detail, ends_at
		FROM deeds d LEFT JOIN players a ON a.id = actor LEFT JOIN players t ON t.id = target
		WHERE ? OR d.id < ? ORDER BY d.id DESC LIMIT ?`, list(before == "", before, n), func(scan scanner) {
		var d proto.Deed
		scan(&d.ID, instant{&d.DoneAt}, &d.Actor.ID, &d.Actor.Name, &d.Action, &d.Target.ID, &d.Target.Name, &d.Detail, instant{&d.Until})
		deeds = append(deeds, d)
	})
	return deeds, q.done("reading the moderators' log")
}
