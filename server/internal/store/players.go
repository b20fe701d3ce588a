package store

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/room"
)

// knownPlayers holds the ids that may be kept: not those of players who have
// deleted their data.
type knownPlayers map[string]bool

// A sighting is an entrant of a round or a match.
type sighting struct {
	proto.Entrant
	nameGiven bool // by somebody else
}

// notePlayers keeps the latest name that each person has chosen. It takes their
// rows in order, as a reading does, so that neither waits for the other in a circle.
func (q *session) notePlayers(seen []sighting) knownPlayers {
	latest, known := map[string]sighting{}, knownPlayers{}
	for _, s := range seen {
		if _, again := latest[s.ID]; s.Bot == 0 && s.ID != "" && (!again || !s.nameGiven) {
			latest[s.ID] = s
		}
	}
	for _, id := range slices.Sorted(maps.Keys(latest)) {
		known[id] = q.exec(`INSERT INTO players (id, name) VALUES (?, ?) ON CONFLICT (id) DO UPDATE
			SET name = CASE WHEN ? THEN players.name ELSE excluded.name END WHERE NOT players.deleted`,
			id, room.OwnName(latest[id].Name), latest[id].nameGiven) > 0
	}
	return known
}

// columns returns what may be kept of an entrant.
func (known knownPlayers) columns(e proto.Entrant) (player *string, name string) {
	switch {
	case e.Bot != 0 || e.ID == "":
		return nil, e.Name
	case known[e.ID]:
		return &e.ID, e.Name
	default:
		return nil, ""
	}
}

// DeletePlayer removes a player's name, rating, bests and solo games. Rounds and
// matches that others played in stay, without the player's name or id.
func (s *Store) DeletePlayer(ctx context.Context, id string) error {
	return s.erase(ctx, "deleting a player", func(q *session) {
		q.exec(`INSERT INTO players (id, name, deleted, deleted_at) VALUES (?, '', TRUE, `+q.now+`)
			ON CONFLICT (id) DO UPDATE SET name = '', deleted = TRUE, deleted_at = excluded.deleted_at, `+unrated, id)
		q.deleteBests("player = ?", id)
		q.exec("DELETE FROM personal_bests WHERE player = ?", id)

		const solo = "(SELECT round FROM entries JOIN rounds ON id = round WHERE player = ? AND players = 1)"
		q.exec("DELETE FROM replays WHERE round IN "+solo, id)
		q.exec("DELETE FROM rounds WHERE id IN "+solo, id)
		q.exec("DELETE FROM entries WHERE player = ? AND NOT EXISTS (SELECT 1 FROM rounds WHERE id = round)", id)
		q.exec("UPDATE entries SET player = NULL, name = '' WHERE player = ?", id)
		q.forgetMatches("= ?", id)
		q.exec("DELETE FROM preferences WHERE player = ?", id)
		q.forgetReports(id)
		q.exec("UPDATE deeds SET detail = '' WHERE target = ?", id)
		q.forgetRuns("= ?", id)
	})
}

// EachPlayer calls f with the id and the name of everybody who has not deleted their data.
func (s *Store) EachPlayer(ctx context.Context, f func(id, name string)) error {
	q := s.read(ctx)
	q.each("SELECT id, name FROM players WHERE NOT deleted", nil, func(scan scanner) {
		var id, name string
		scan(&id, &name)
		f(id, name)
	})
	return q.done("listing the players")
}

// NoteSeated keeps the name of a player who has finished no round yet, if they are in a seat now.
func (s *Store) NoteSeated(ctx context.Context, id string) error {
	if name, err := s.PlayerName(ctx, id); name != "" || err != nil && !errors.Is(err, ErrNotFound) {
		return err
	}
	var seated proto.Named
	rooms, err := s.Rooms(ctx, true)
	for _, r := range rooms {
		if i := slices.IndexFunc(r.Seated, func(e proto.Entrant) bool { return e.ID == id && e.Bot == 0 }); i >= 0 {
			seated = proto.Named{ID: id, Name: r.Seated[i].Name}
		}
	}
	if seated.ID == "" {
		return err
	}
	return s.write(ctx, "noting a player's name", func(q *session) { q.noteName(seated) })
}

// noteName leaves a name that is already known.
func (q *session) noteName(p proto.Named) {
	q.exec(`INSERT INTO players (id, name) VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET name = excluded.name
		WHERE players.name = '' AND NOT players.deleted`, p.ID, room.OwnName(p.Name))
}

// PlayerName returns the name that a player last went by.
func (s *Store) PlayerName(ctx context.Context, id string) (name string, err error) {
	q := s.read(ctx)
	q.need("SELECT name FROM players WHERE id = ? AND NOT deleted", list(id), &name)
	return name, q.done("reading a player's name")
}

// DeletedWithin returns the ids of the players who have deleted their data lately.
func (s *Store) DeletedWithin(ctx context.Context, age time.Duration) (ids []string, err error) {
	q := s.read(ctx)
	q.each("SELECT id FROM players WHERE deleted_at > (SELECT "+q.now+" - ?)", list(age.Milliseconds()), func(scan scanner) {
		var id string
		scan(&id)
		ids = append(ids, id)
	})
	return ids, q.done("listing deleted players")
}

// forgetMatches takes the players whom a condition names out of every match.
func (q *session) forgetMatches(who string, args ...any) {
	q.exec("DELETE FROM rating_changes WHERE player "+who, args...)
	q.exec("DELETE FROM matches WHERE players = 1 AND id IN (SELECT match_id FROM contenders WHERE player "+who+")", args...)
	q.exec("DELETE FROM contenders WHERE NOT EXISTS (SELECT 1 FROM matches WHERE id = match_id) AND player "+who, args...)
	q.exec("UPDATE contenders SET player = NULL, name = '' WHERE player "+who, args...)
}
