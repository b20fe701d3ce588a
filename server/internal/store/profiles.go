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

// A ProfileQuery asks for a profile. Only its owner is shown what was private,
// and has a profile before playing.
type ProfileQuery struct {
	ID  string
	Own bool
	// Each list is the page from before a time in milliseconds, or from now if that is 0.
	RoundsBefore, MatchesBefore int64
}

// Profile returns a player's profile, without their rating and bests.
func (s *Store) Profile(ctx context.Context, of ProfileQuery) (*proto.Profile, error) {
	q := s.read(ctx)
	p := &proto.Profile{ID: of.ID, Own: of.Own}
	known := q.one("SELECT name, deleted FROM players WHERE id = ?", list(of.ID), &p.Name, &p.Deleted)
	if !of.Own && (!known || p.Deleted) {
		q.fail(ErrNotFound)
	}
	by := sightOf("")
	if of.Own {
		by = allSeeing
	}
	q.one("SELECT program FROM entries JOIN rounds ON id = round WHERE player = ? AND visible_at <= ? ORDER BY entries.played_at DESC LIMIT 1",
		list(of.ID, by.by), &p.Program)
	p.Totals = q.totals(of.ID, by)
	p.History, p.More = page(q.history(of, by), func(h proto.HistoryEntry) time.Time { return h.PlayedAt })
	p.Matches, p.MoreMatches = page(q.matchesOf(of, by), func(m proto.MatchEntry) time.Time { return m.PlayedAt })
	return p, q.done("reading a profile")
}

// page cuts a list that is longer than a page, and says how to ask for the rest.
// Items of one millisecond stay on one page, or the next would skip some.
func page[T any](items []T, timeOf func(T) time.Time) (_ []T, more string) {
	if len(items) <= historyPage {
		return items, ""
	}
	next := timeOf(items[historyPage])
	end := slices.IndexFunc(items, func(item T) bool { return timeOf(item).Equal(next) })
	items = items[:cmp.Or(end, historyPage)]
	return items, strconv.FormatInt(timeOf(items[len(items)-1]).UnixMilli(), 10)
}

const (
	totalColumns = "rounds, versus_rounds, versus_wins, ticks, pieces, lines, attack"
	// sumEntries gives the totalColumns, and goes on with further conditions.
	sumEntries = `count(*), count(*) FILTER (WHERE players > 1), count(*) FILTER (WHERE players > 1 AND won),
		coalesce(sum(ticks), 0), coalesce(sum(pieces), 0), coalesce(sum(lines), 0), coalesce(sum(attack), 0)
		FROM entries JOIN rounds ON id = round WHERE NOT void`
)

// totals counts the rounds that have expired too.
func (q *session) totals(id string, by sight) (t proto.Totals) {
	q.one(`SELECT sum(rounds), sum(versus_rounds), sum(versus_wins), sum(ticks), sum(pieces), sum(lines), sum(attack)
		FROM (SELECT `+totalColumns+` FROM past_totals WHERE player = ?
			UNION ALL SELECT `+sumEntries+` AND player = ? AND visible_at <= ?) AS parts`, list(id, id, by.by),
		&t.Rounds, &t.VersusRounds, &t.VersusWins, &t.Ticks, &t.Pieces, &t.Lines, &t.Attack)
	return t
}

// history returns one more than a page, if there is more, as does matchesOf.
func (q *session) history(of ProfileQuery, by sight) []proto.HistoryEntry {
	const rival = "FROM entries o WHERE o.round = r.id AND o.seat <> e.seat AND players = 2"
	history := []proto.HistoryEntry{}
	q.each(`SELECT r.id, `+matchOfRound+`, e.played_at, mode, players, public, rated, void, won, place, ticks, pieces, lines, score, attack,
			EXISTS (SELECT 1 FROM replays WHERE round = r.id),
			coalesce((SELECT name `+rival+`), ''), program, EXISTS (SELECT 1 `+rival+` AND o.program),
			coalesce((SELECT max(bot) FROM contenders WHERE match_id = r.match_id AND (seat, name) IN (SELECT seat, name `+rival+`)), 0)
		FROM entries e JOIN rounds r ON r.id = e.round
		WHERE player = ? AND e.played_at < ? AND visible_at <= ? AND (public OR ?) ORDER BY e.played_at DESC LIMIT ?`,
		list(by.by, by.player, of.ID, cmp.Or(of.RoundsBefore, math.MaxInt64), by.by, of.Own, historyPage+1), func(scan scanner) {
			var h proto.HistoryEntry
			scan(&h.Round, &h.Match, instant{&h.PlayedAt}, &h.Mode, &h.Players, &h.Public, &h.Rated, &h.Void, &h.Won, &h.Place,
				&h.Ticks, &h.Pieces, &h.Lines, &h.Score, &h.Attack, &h.HasReplay, &h.Rival, &h.Program, &h.RivalProgram, &h.RivalBot)
			history = append(history, h)
		})
	return history
}

func (q *session) matchesOf(of ProfileQuery, by sight) []proto.MatchEntry {
	const rivals = "FROM contenders o WHERE o.match_id = m.id AND o.line <> c.line"
	matches := []proto.MatchEntry{}
	q.each(`SELECT m.id, c.played_at, ending, players, public, rated, won, wins, rating, change,
			coalesce((SELECT max(o.wins) `+rivals+` AND (c.team = 0 OR o.team <> c.team)), 0),
			coalesce((SELECT o.name `+rivals+` AND players = 2), ''), program, EXISTS (SELECT 1 `+rivals+` AND players = 2 AND o.program),
			coalesce((SELECT o.bot `+rivals+` AND players = 2), 0)
		FROM contenders c JOIN matches m ON m.id = c.match_id
		LEFT JOIN rating_changes r ON r.player = c.player AND r.match_id = m.id
		WHERE c.player = ? AND c.played_at < ? AND visible_at <= ? AND (public OR ?) AND players > 1
		ORDER BY c.played_at DESC LIMIT ?`,
		list(of.ID, cmp.Or(of.MatchesBefore, math.MaxInt64), by.by, of.Own, historyPage+1), func(scan scanner) {
			var m proto.MatchEntry
			var won bool
			var rating nullRating
			scan(&m.ID, instant{&m.PlayedAt}, &m.Ending, &m.Players, &m.Public, &m.Rated, &won, &m.Wins,
				&rating.after, &rating.change, &m.RivalWins, &m.Rival, &m.Program, &m.RivalProgram, &m.RivalBot)
			m.Outcome, m.Rating = outcomeOf(m.Ending, won), rating.value()
			matches = append(matches, m)
		})
	return matches
}

func outcomeOf(ending proto.Ending, won bool) proto.Outcome {
	switch {
	case won:
		return proto.OutcomeWon
	case ending == proto.EndingDrawn:
		return proto.OutcomeDrawn
	case ending == proto.EndingEnded, ending == proto.EndingReopened:
		return proto.OutcomeUndecided
	default:
		return proto.OutcomeLost
	}
}
