package store

import (
	"context"
	"database/sql"
	"slices"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/room"
)

// An Outcome is a revision of a match, with its time, and the names of the
// readers that must act on it.
type Outcome struct {
	room.Outcome
	Readers []string
}

// saveOutcome does nothing unless the revision is higher than the stored one. No
// revision makes a private match public.
func (q *session) saveOutcome(o *Outcome, known knownPlayers) {
	id, at, visible := o.ID.String(), o.PlayedAt.UnixMilli(), visibleAt(o.PlayedAt, o.Settings.SpectatorDelay)
	revised := q.exec(`INSERT INTO matches (id, revision, played_at, visible_at, ending, players, public, rated, settings, rounds, fixture)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET
			revision = excluded.revision, played_at = excluded.played_at, visible_at = excluded.visible_at, ending = excluded.ending,
			players = excluded.players, public = matches.public AND excluded.public,
			settings = excluded.settings, rounds = excluded.rounds
		WHERE excluded.revision > matches.revision`,
		id, o.Revision, at, visible, string(o.Ending), len(o.Score), o.Public, o.Rated, q.marshal(o.Settings), q.marshal(o.Rounds), q.marshal(o.Fixture))
	if revised == 0 {
		return
	}
	if o.Revision > 1 {
		q.exec("DELETE FROM contenders WHERE match_id = ?", id)
	}
	var contenders, unread []any
	for line, c := range o.Score {
		player, name := known.columns(c.Entrant)
		contenders = append(contenders, id, line, c.Seat, c.Team, c.Bot, player, name, at, c.Wins, c.Won, c.Program)
	}
	q.insert("contenders (match_id, line, seat, team, bot, player, name, played_at, wins, won, program)", 11, contenders)
	for _, reader := range o.Readers {
		unread = append(unread, reader, id, o.Revision, visible)
	}
	q.insert("unread (reader, match_id, revision, due_at)", 4, unread)
	for rounds := range slices.Chunk(o.Rounds, maxArgs) {
		args := list(id)
		for _, round := range rounds {
			args = append(args, round.String())
		}
		q.exec("UPDATE rounds SET match_id = ? WHERE id IN ("+placeholders(len(rounds))+") AND match_id IS NULL", args...)
	}
}

// Match returns a match's latest revision. Until its room's spectator delay has
// passed, it is there only for the viewers who took part.
func (s *Store) Match(ctx context.Context, id uuid.UUID, viewer string) (m *proto.StoredMatch, err error) {
	// A correction must not come between its statements.
	err = s.readSteadily(ctx, "reading a match", func(q *session) {
		if m = q.match(id, sightOf(viewer)); m == nil {
			q.fail(ErrNotFound)
			return
		}
		q.addFigures(m)
	})
	return m, err
}

// match returns nil if there is none in sight.
func (q *session) match(id uuid.UUID, by sight) *proto.StoredMatch {
	m := &proto.StoredMatch{ID: id, Score: []proto.Contender{}, Winners: []int{}}
	var settings, rounds, fixture string
	if !q.one("SELECT revision, played_at, ending, rated, settings, rounds, fixture FROM matches m WHERE id = ? AND "+matchInSight,
		list(id.String(), by.by, by.player), &m.Revision, instant{&m.PlayedAt}, &m.Ending, &m.Rated, &settings, &rounds, &fixture) {
		return nil
	}
	q.unmarshal(settings, &m.Settings)
	q.unmarshal(rounds, &m.Rounds)
	q.unmarshal(fixture, &m.Fixture)
	q.each(`SELECT seat, team, bot, coalesce(c.player, ''), name, wins, won, program, rating, change FROM contenders c
		LEFT JOIN rating_changes r ON r.player = c.player AND r.match_id = c.match_id
		WHERE c.match_id = ? ORDER BY line`, list(id.String()), func(scan scanner) {
		var c proto.Contender
		var rating nullRating
		scan(&c.Seat, &c.Team, &c.Bot, &c.ID, &c.Name, &c.Wins, &c.Won, &c.Program, &rating.after, &rating.change)
		c.Rating = rating.value()
		m.Score = append(m.Score, c)
		if c.Won {
			m.Winners = append(m.Winners, c.Seat)
		}
	})
	return m
}

// addFigures gives each round's figures to its player. Those of bots, of deleted
// players and of others who held a seat's key go by the seat.
func (q *session) addFigures(m *proto.StoredMatch) {
	uncounted := false // a round is from before garbage and spikes were counted
	dug, spike := make([]int, len(m.Score)), make([]int, len(m.Score))
	q.each(`SELECT seat, coalesce(player, ''), sum(ticks), sum(pieces), sum(lines), sum(score), sum(attack),
			count(*) - count(largest_spike), coalesce(sum(garbage_cleared), 0), coalesce(max(largest_spike), 0)
		FROM rounds JOIN entries ON round = id WHERE match_id = ? AND NOT void GROUP BY seat, player`,
		list(m.ID.String()), func(scan scanner) {
			var e proto.Entrant
			var f proto.Figures
			var old, cleared, largest int
			scan(&e.Seat, &e.ID, &f.Ticks, &f.Pieces, &f.Lines, &f.Score, &f.Attack, &old, &cleared, &largest)
			uncounted = uncounted || old > 0
			i := slices.IndexFunc(m.Score, func(c proto.Contender) bool { return e.ID != "" && c.ID == e.ID })
			if i < 0 {
				i = slices.IndexFunc(m.Score, func(c proto.Contender) bool { return c.Seat == e.Seat })
			}
			if i >= 0 {
				total := &m.Score[i].Figures
				total.Ticks += f.Ticks
				total.Pieces += f.Pieces
				total.Lines += f.Lines
				total.Score += f.Score
				total.Attack += f.Attack
				dug[i] += cleared
				spike[i] = max(spike[i], largest)
			}
		})
	for i := range m.Score {
		if total := &m.Score[i].Figures; total.Ticks > 0 && !uncounted {
			total.GarbageCleared, total.LargestSpike = &dug[i], &spike[i]
		}
	}
}

type nullRating struct{ after, change sql.NullFloat64 }

func (r nullRating) value() *proto.RatingChange {
	if !r.after.Valid {
		return nil
	}
	return &proto.RatingChange{After: r.after.Float64, Change: r.change.Float64}
}
