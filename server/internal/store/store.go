// Package store keeps what must outlive the process: live rooms, finished rounds
// and matches, players and bans. It knows no rule of rating or ranking.
//
// SQLite and PostgreSQL share its schema and its queries; a dialect holds the
// little that differs.
package store

import (
	"database/sql"
	"errors"
)

// ErrNotFound is wrapped by the error for anything that is not there.
var ErrNotFound = errors.New("not found")

// A Store is one database. It is safe for concurrent use.
type Store struct {
	dialect
	// Writes have a pool of their own, so that no crowd of readers delays them.
	writer, reader *sql.DB
	unlock         func() error
}

type dialect struct {
	numbered   bool   // placeholders are $1, $2 and so on, not ?
	forUpdate  string // locks the rows that a SELECT reads; SQLite's writer has them all
	skipLocked string
	now        string // milliseconds since 1970, by the database's clock
}

// Shared reports whether other nodes may use the same database.
func (s *Store) Shared() bool { return s.dialect == postgres }

// Close closes the database.
func (s *Store) Close() error {
	err := errors.Join(s.reader.Close(), s.writer.Close())
	if s.unlock != nil {
		err = errors.Join(err, s.unlock())
	}
	return err
}
