package store

import (
	"context"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/proto"
)

// A Tournament is a state that the store does not read, and what it is found by.
type Tournament struct {
	ID       string
	Revision int
	State    string

	Creator string
	Places  int
	DueAt   time.Time // zero for never
	Players []string
}

// TournamentState returns a tournament's revision, and its state unless that is the known revision.
func (s *Store) TournamentState(ctx context.Context, id string, known int) (revision int, state string, err error) {
	q := s.read(ctx)
	q.need("SELECT revision, CASE WHEN revision = ? THEN '' ELSE state END FROM tournaments WHERE id = ?", list(known, id), &revision, &state)
	return revision, state, q.done("reading a tournament")
}

// DueTournaments returns the ids of those that need looking after.
func (s *Store) DueTournaments(ctx context.Context) ([]string, error) {
	return s.tournamentIDs(ctx, "due_at <= ?", time.Now().UnixMilli())
}

// TournamentsOf returns the ids of those that a player has entered.
func (s *Store) TournamentsOf(ctx context.Context, player string) ([]string, error) {
	return s.tournamentIDs(ctx, "players LIKE ?", "%"+player+"%")
}

func (s *Store) tournamentIDs(ctx context.Context, where string, args ...any) (ids []string, err error) {
	q := s.read(ctx)
	q.each("SELECT id FROM tournaments WHERE "+where, args, func(scan scanner) {
		var id string
		scan(&id)
		ids = append(ids, id)
	})
	return ids, q.done("listing tournaments")
}

// A Draft is one transaction over one tournament, which nothing else changes meanwhile.
type Draft struct {
	// Tournament is as it was stored, without its time and its players. If there is none, its revision is 0.
	Tournament
	q *session
}

// EditTournament calls edit in a transaction. If it returns an error, all is undone.
func (s *Store) EditTournament(ctx context.Context, id string, edit func(*Draft) error) error {
	return s.write(ctx, "changing a tournament", func(q *session) { q.editTournament(id, edit) })
}

// EditTournament is [Store.EditTournament] within a gathering.
func (g *Gathering) EditTournament(id string, edit func(*Draft) error) { g.q.editTournament(id, edit) }

func (q *session) editTournament(id string, edit func(*Draft) error) {
	d := &Draft{Tournament{ID: id}, q}
	q.one("SELECT revision, creator, places, state FROM tournaments WHERE id = ?"+q.forUpdate, list(id), &d.Revision, &d.Creator, &d.Places, &d.State)
	if q.err == nil {
		q.fail(edit(d))
	}
}

// Save writes the tournament as its next revision.
func (d *Draft) Save() {
	d.Revision++
	statement := "UPDATE tournaments SET revision = ?, creator = ?, places = ?, due_at = ?, players = ?, state = ? WHERE id = ?"
	if d.Revision == 1 {
		statement = "INSERT INTO tournaments (revision, creator, places, due_at, players, state, id) VALUES (?, ?, ?, ?, ?, ?, ?)"
	}
	d.q.exec(statement, d.Revision, d.Creator, d.Places, optional(d.DueAt), strings.Join(d.Players, " "), d.State, d.ID)
}

// Delete removes the tournament.
func (d *Draft) Delete() { d.q.exec("DELETE FROM tournaments WHERE id = ?", d.ID) }

// An Awaited is a stored match of a tournament that has yet to be read.
type Awaited struct {
	proto.Fixture
	ID  uuid.UUID
	Due bool // its spectator delay has passed
}

// Awaited lists the tournament's, with those that are behind the spectator delay.
func (d *Draft) Awaited() (all []Awaited) {
	d.q.each("SELECT id, fixture, visible_at <= ? FROM matches WHERE id IN (SELECT match_id FROM unread) AND fixture LIKE ?",
		list(time.Now().UnixMilli(), "%"+d.ID+"%"), func(scan scanner) {
			var a Awaited
			var fixture string
			scan(&a.ID, &fixture, &a.Due)
			d.q.unmarshal(fixture, &a.Fixture)
			all = append(all, a)
		})
	return all
}

// Match returns a stored match's latest revision, whatever its spectator delay, or nil.
func (d *Draft) Match(id uuid.UUID) *proto.StoredMatch { return d.q.match(id, allSeeing) }

// ForgetAbsent drops the name of a seat from those of the matches in which it was empty.
// There it has no id, by which a deletion would find it.
func (d *Draft) ForgetAbsent(seat int, matches []string) {
	inChunks(matches, func(in string, ids []any) {
		d.q.exec("UPDATE contenders SET name = '' WHERE match_id"+in+" AND seat = ? AND player IS NULL AND name <> ''", append(ids, seat)...)
	})
}

// A Tally counts the tournaments that are not over.
type Tally struct {
	All         int
	Own, Places int // of one creator
}

// Others counts all but this one. No other transaction can count until this one has ended.
func (d *Draft) Others() (t Tally) {
	if d.q.dialect == postgres {
		d.q.exec("SELECT pg_advisory_xact_lock(hashtext('tournaments'))")
	}
	d.q.one(`SELECT count(*), count(*) FILTER (WHERE creator = ?), coalesce(sum(places) FILTER (WHERE creator = ?), 0)
		FROM tournaments WHERE places > 0 AND id <> ?`, list(d.Creator, d.Creator, d.ID), &t.All, &t.Own, &t.Places)
	return t
}
