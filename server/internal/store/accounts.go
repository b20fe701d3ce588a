package store

import (
	"context"
	"time"

	"github.com/rowfall/rowfall/proto"
)

// An Account is a state that the store does not read.
type Account struct {
	Player   string
	Revision int64
	State    string
}

// AccountsSince returns those that have changed after a revision, in the order of their changes.
func (s *Store) AccountsSince(ctx context.Context, revision int64) ([]Account, error) {
	q := s.read(ctx)
	changed := q.accountsSince(revision)
	return changed, q.done("reading the accounts")
}

func (q *session) accountsSince(revision int64) (changed []Account) {
	q.each("SELECT player, revision, state FROM accounts WHERE revision > ? ORDER BY revision", list(revision), func(scan scanner) {
		var a Account
		scan(&a.Player, &a.Revision, &a.State)
		changed = append(changed, a)
	})
	return changed
}

// An Amendment is one transaction over the accounts, which nothing else changes meanwhile.
type Amendment struct {
	News []Account // as from [Store.AccountsSince]
	q    *session
}

// AmendAccounts calls amend in a transaction. If it returns an error, all is undone.
func (s *Store) AmendAccounts(ctx context.Context, since int64, amend func(*Amendment) error) error {
	return s.write(ctx, "changing an account", func(q *session) {
		q.takeTurn("accounts")
		if news := q.accountsSince(since); q.err == nil {
			q.fail(amend(&Amendment{news, q}))
		}
	})
}

// Save writes an account, whose revision must be above all others.
func (m *Amendment) Save(a Account) {
	m.q.exec(`INSERT INTO accounts (player, revision, state) VALUES (?, ?, ?)
		ON CONFLICT (player) DO UPDATE SET revision = excluded.revision, state = excluded.state`, a.Player, a.Revision, a.State)
	m.q.noteName(proto.Named{ID: a.Player})
}

// Deleted reports whether a player has deleted their data.
func (m *Amendment) Deleted(player string) bool {
	return m.q.one("SELECT 1 FROM players WHERE id = ? AND deleted", list(player), new(int))
}

// Banned reports whether a ban holds for a player's id.
func (m *Amendment) Banned(player string) bool {
	return m.q.one("SELECT 1 WHERE NOT "+unbanned("?"), list(player, time.Now().UnixMilli()), new(int))
}

// SetName changes the name on a player's profile and on the leaderboards.
func (m *Amendment) SetName(player, name string) {
	m.q.exec("INSERT INTO players (id, name) VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET name = excluded.name WHERE NOT players.deleted",
		player, name)
}

// RewriteName changes a player's name in all that they have played.
func (m *Amendment) RewriteName(player, name string) {
	m.q.exec("UPDATE entries SET name = ? WHERE player = ?", name, player)
	m.q.exec("UPDATE contenders SET name = ? WHERE player = ?", name, player)
}

// Preferences returns a player's, which are empty if none were saved.
func (s *Store) Preferences(ctx context.Context, player string) (p proto.Preferences, err error) {
	q := s.read(ctx)
	var settings string
	if q.one("SELECT settings, saved_at FROM preferences WHERE player = ?", list(player), &settings, instant{&p.SavedAt}) {
		p.Settings = []byte(settings)
	}
	return p, q.done("reading a player's settings")
}

// SavePreferences replaces a player's, and returns the time that it gives them.
func (s *Store) SavePreferences(ctx context.Context, player string, settings []byte) (savedAt time.Time, err error) {
	savedAt = time.Now().UTC().Truncate(time.Millisecond)
	return savedAt, s.write(ctx, "saving a player's settings", func(q *session) {
		q.exec(`INSERT INTO preferences (player, saved_at, settings) VALUES (?, ?, ?)
			ON CONFLICT (player) DO UPDATE SET saved_at = excluded.saved_at, settings = excluded.settings`,
			player, savedAt.UnixMilli(), string(settings))
	})
}
