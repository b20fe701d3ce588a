package store

import (
	"context"

	"github.com/google/uuid"
)

// A PersonalBest is a player's best run on a course. Nobody else's is compared with it.
type PersonalBest struct {
	Course string
	Merit  int // more is better
	Round  uuid.UUID
}

// PersonalBests returns a player's, by course.
func (s *Store) PersonalBests(ctx context.Context, player string) (bests []PersonalBest, err error) {
	q := s.read(ctx)
	q.each("SELECT course, merit, round FROM personal_bests WHERE player = ? ORDER BY course", list(player), func(scan scanner) {
		var b PersonalBest
		scan(&b.Course, &b.Merit, &b.Round)
		bests = append(bests, b)
	})
	return bests, q.done("reading a player's personal bests")
}

// OfferPersonalBest keeps a run unless its player has one with as much merit.
func (r *Reading) OfferPersonalBest(player string, b PersonalBest) {
	r.q.exec(`INSERT INTO personal_bests (player, course, merit, round) VALUES (?, ?, ?, ?)
		ON CONFLICT (player, course) DO UPDATE SET merit = excluded.merit, round = excluded.round
		WHERE excluded.merit > personal_bests.merit`, player, b.Course, b.Merit, b.Round.String())
}
