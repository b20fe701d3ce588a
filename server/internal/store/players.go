package store

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/rowfall/rowfall/proto"
)

const historyPage = 30

// notePlayer keeps a player's latest name. It returns false if they have
// deleted their data, and so want nothing kept.
func (q *session) notePlayer(id, name string) bool {
	return q.exec(`INSERT INTO players (id, name) VALUES (?, ?)
		ON CONFLICT (id) DO UPDATE SET name = excluded.name WHERE NOT players.deleted`, id, name) > 0
}

// Profile returns a player's profile, with the page of history from before a
// time in milliseconds, or from now if that is 0. Only its owner is shown
// private rounds, and has a profile before playing.
func (s *Store) Profile(ctx context.Context, id string, own bool, before int64) (*proto.Profile, error) {
	q := s.read(ctx)
	p := &proto.Profile{ID: id, Own: own}
	known := q.one("SELECT name, deleted FROM players WHERE id = ?", list(id), &p.Name, &p.Deleted)
	if !own && (!known || p.Deleted) {
		q.fail(ErrNotFound)
	}
	if r, change := q.rating(id, time.Now(), ""); r.Matches > 0 {
		p.Rating = &proto.Rating{Rating: r.Value, Deviation: r.Deviation, Matches: r.Matches, Settled: r.Settled(), Change: change}
	}
	visibleBy := time.Now().UnixMilli()
	if own {
		visibleBy = math.MaxInt64
	}
	if before == 0 {
		before = math.MaxInt64
	}
	p.Totals, p.Bests, p.History = q.totals(id, visibleBy), q.bestsOf(id), q.history(id, own, visibleBy, before)
	if len(p.History) > historyPage {
		// Rounds of one millisecond stay on one page, or the next would skip some.
		next := p.History[historyPage].PlayedAt
		end := slices.IndexFunc(p.History, func(h proto.HistoryEntry) bool { return h.PlayedAt.Equal(next) })
		p.History = p.History[:cmp.Or(end, historyPage)]
		p.More = strconv.FormatInt(p.History[len(p.History)-1].PlayedAt.UnixMilli(), 10)
	}
	return p, q.err
}

func (q *session) totals(id string, visibleBy int64) (t proto.Totals) {
	q.one(`SELECT count(*), count(*) FILTER (WHERE players > 1), count(*) FILTER (WHERE players > 1 AND won),
			coalesce(sum(ticks), 0), coalesce(sum(pieces), 0), coalesce(sum(lines), 0), coalesce(sum(attack), 0)
		FROM entries JOIN rounds ON id = round WHERE player = ? AND NOT void AND visible_at <= ?`, list(id, visibleBy),
		&t.Rounds, &t.VersusRounds, &t.VersusWins, &t.Ticks, &t.Pieces, &t.Lines, &t.Attack)
	return t
}

// history returns one more than a page, if there is more.
func (q *session) history(id string, own bool, visibleBy, before int64) []proto.HistoryEntry {
	history := []proto.HistoryEntry{}
	q.each(`SELECT id, e.played_at, mode, players, public, rated, void, won, place, ticks, pieces, lines, score, attack,
			EXISTS (SELECT 1 FROM replays WHERE round = id),
			coalesce((SELECT name FROM entries o WHERE o.round = id AND o.seat <> e.seat AND players = 2), '')
		FROM entries e JOIN rounds ON id = e.round
		WHERE player = ? AND e.played_at < ? AND visible_at <= ? AND (public OR ?) ORDER BY e.played_at DESC LIMIT ?`,
		list(id, before, visibleBy, own, historyPage+1), func(scan scanner) {
			var h proto.HistoryEntry
			var at int64
			scan(&h.Round, &at, &h.Mode, &h.Players, &h.Public, &h.Rated, &h.Void, &h.Won, &h.Place,
				&h.Ticks, &h.Pieces, &h.Lines, &h.Score, &h.Attack, &h.HasReplay, &h.Rival)
			h.PlayedAt = timeOf(at)
			history = append(history, h)
		})
	return history
}

// DeletePlayer removes a player's name, rating, bests and solo rounds. Rounds
// that others played in stay, without the player's name or id.
func (s *Store) DeletePlayer(ctx context.Context, id string) error {
	return s.write(ctx, func(q *session) {
		q.exec(`INSERT INTO players (id, name, deleted) VALUES (?, '', TRUE)
			ON CONFLICT (id) DO UPDATE SET name = '', deleted = TRUE, `+unrated, id)
		const solo = "(SELECT round FROM entries JOIN rounds ON id = round WHERE player = ? AND players = 1)"
		q.exec("DELETE FROM bests WHERE player = ?", id)
		q.exec("DELETE FROM replays WHERE round IN "+solo, id)
		q.exec("DELETE FROM rounds WHERE id IN "+solo, id)
		q.exec("DELETE FROM entries WHERE player = ? AND NOT EXISTS (SELECT 1 FROM rounds WHERE id = round)", id)
		q.exec("UPDATE entries SET player = NULL, name = '' WHERE player = ?", id)
	})
}
