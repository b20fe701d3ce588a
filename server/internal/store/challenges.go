package store

import (
	"context"
	"time"
)

// A Challenge is a state that the store does not read, and what it is found by.
type Challenge struct {
	ID              string
	Players         [2]string // the challenger first
	ShownTo, KeptTo time.Time
	State           string
}

func (q *session) challenges(where string, args ...any) (all []Challenge) {
	q.each("SELECT id, challenger, challenged, shown_to, kept_to, state FROM challenges WHERE "+where, args, func(scan scanner) {
		var c Challenge
		scan(&c.ID, &c.Players[0], &c.Players[1], instant{&c.ShownTo}, instant{&c.KeptTo}, &c.State)
		all = append(all, c)
	})
	return all
}

// ShownChallenges returns the newest of those that their players are still told of.
func (s *Store) ShownChallenges(ctx context.Context, limit int) ([]Challenge, error) {
	q := s.read(ctx)
	all := q.challenges("shown_to > ? ORDER BY shown_to DESC LIMIT ?", time.Now().UnixMilli(), limit)
	return all, q.done("listing challenges")
}

// ChallengePlayers returns the players of a challenge.
func (s *Store) ChallengePlayers(ctx context.Context, id string) (players [2]string, err error) {
	q := s.read(ctx)
	q.need("SELECT challenger, challenged FROM challenges WHERE id = ?", list(id), &players[0], &players[1])
	return players, q.done("finding a challenge")
}

// ChangeChallenges shows change every challenge that either player has a part in,
// and writes those that it returns. No other change comes between.
func (s *Store) ChangeChallenges(ctx context.Context, players [2]string, change func([]Challenge) ([]Challenge, error)) error {
	return s.write(ctx, "changing a challenge", func(q *session) {
		q.takeTurn("challenges")
		q.exec("DELETE FROM challenges WHERE kept_to <= ?", time.Now().UnixMilli())
		theirs := q.challenges("challenger IN (?, ?) OR challenged IN (?, ?)", players[0], players[1], players[0], players[1])
		if q.err != nil {
			return
		}
		changed, err := change(theirs)
		q.fail(err)
		for _, c := range changed {
			q.exec(`INSERT INTO challenges (id, challenger, challenged, shown_to, kept_to, state) VALUES (?, ?, ?, ?, ?, ?)
				ON CONFLICT (id) DO UPDATE SET shown_to = excluded.shown_to, kept_to = excluded.kept_to, state = excluded.state`,
				c.ID, c.Players[0], c.Players[1], c.ShownTo.UnixMilli(), c.KeptTo.UnixMilli(), c.State)
		}
	})
}
