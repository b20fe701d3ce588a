package store

import (
	"context"
	"slices"
	"time"

	"github.com/rowfall/rowfall/proto"
)

// WriteRoll replaces a node's roll, and drops any that is older than life.
func (s *Store) WriteRoll(ctx context.Context, node string, roll []byte, life time.Duration) error {
	return s.write(ctx, "telling who is here", func(q *session) {
		q.exec("INSERT INTO rolls (node, written_at, roll) VALUES (?, "+q.now+`, ?)
			ON CONFLICT (node) DO UPDATE SET written_at = excluded.written_at, roll = excluded.roll`, node, roll)
		q.exec("DELETE FROM rolls WHERE node IN (SELECT node FROM rolls WHERE written_at < "+q.now+" - ?"+q.forUpdate+q.skipLocked+")",
			life.Milliseconds())
	})
}

// OtherRolls returns the rolls of the other nodes that are no older than life.
func (s *Store) OtherRolls(ctx context.Context, node string, life time.Duration) (rolls [][]byte, err error) {
	q := s.read(ctx)
	q.each("SELECT roll FROM rolls WHERE node <> ? AND written_at >= "+q.now+" - ?", list(node, life.Milliseconds()), func(scan scanner) {
		var roll []byte
		scan(&roll)
		rolls = append(rolls, roll)
	})
	return rolls, q.done("reading who is here")
}

// SetHidden notes whether a player hides.
func (s *Store) SetHidden(ctx context.Context, player string, hidden bool) error {
	return s.write(ctx, "noting whether a player hides", func(q *session) {
		if hidden {
			q.exec("INSERT INTO hidden_players (player) VALUES (?) ON CONFLICT DO NOTHING", player)
		} else {
			q.exec("DELETE FROM hidden_players WHERE player = ?", player)
		}
	})
}

// Hidden says of each of the players whether they hide. Those who have deleted their data do.
func (s *Store) Hidden(ctx context.Context, players []string) (map[string]bool, error) {
	hidden := make(map[string]bool, len(players))
	for _, id := range players {
		hidden[id] = false
	}
	q := s.read(ctx)
	inChunks(players, func(in string, ids []any) {
		q.each("SELECT player FROM (SELECT player FROM hidden_players UNION ALL SELECT id FROM players WHERE deleted) h WHERE player"+in, ids, func(scan scanner) {
			var id string
			scan(&id)
			hidden[id] = true
		})
	})
	return hidden, q.done("finding who hides")
}

// RatingsOf returns the ratings, and with them the names, of those of the players who have played.
func (s *Store) RatingsOf(ctx context.Context, players []string) (map[string]Rating, error) {
	ratings := map[string]Rating{}
	q := s.read(ctx)
	inChunks(players, func(in string, ids []any) {
		for _, r := range q.ratings("id"+in, ids...) {
			ratings[r.Player] = r
		}
	})
	return ratings, q.done("reading ratings")
}

// inChunks gives query an IN clause and its arguments, as often as the values need.
func inChunks(values []string, query func(in string, args []any)) {
	for chunk := range slices.Chunk(values, maxArgs) {
		args := make([]any, len(chunk))
		for i, v := range chunk {
			args[i] = v
		}
		query(" IN ("+placeholders(len(args))+")", args)
	}
}

// HeadToHead counts the matches that two players have had to themselves, from the first one's side.
func (s *Store) HeadToHead(ctx context.Context, player, rival string) (h proto.HeadToHead, err error) {
	q := s.read(ctx)
	q.one(`SELECT count(*) FILTER (WHERE c.won AND NOT o.won), count(*) FILTER (WHERE o.won AND NOT c.won), count(*) FILTER (WHERE ending = ?)
		FROM contenders c JOIN contenders o ON o.match_id = c.match_id AND o.line <> c.line JOIN matches m ON m.id = c.match_id
		WHERE c.player = ? AND o.player = ? AND players = 2`, list(string(proto.EndingDrawn), player, rival), &h.Wins, &h.Losses, &h.Draws)
	return h, q.done("counting two players' matches")
}

// ForgetCompany removes a player's challenges, and the note that they hide.
func (s *Store) ForgetCompany(ctx context.Context, player string) error {
	return s.write(ctx, "deleting a player's challenges", func(q *session) {
		q.takeTurn("challenges")
		q.exec("DELETE FROM challenges WHERE challenger = ? OR challenged = ?", player, player)
		q.exec("DELETE FROM hidden_players WHERE player = ?", player)
	})
}
