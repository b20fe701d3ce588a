// Package store keeps what must outlive the process: live rooms, finished rounds
// and matches, players, tournaments and bans. It knows no rule of rating or ranking.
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

// ErrDamaged is wrapped by the error for something that is there, and cannot be read.
var ErrDamaged = errors.New("it is damaged")

// ErrFull is wrapped by the error for one more of something than its caller allows.
var ErrFull = errors.New("there are too many")

// A Store is one database. It is safe for concurrent use.
type Store struct {
	dialect
	// Writes have a pool of their own, so that no crowd of readers delays them.
	writer, reader *sql.DB
	unlock         func() error
	inPlace        func() error // nil unless it has a data folder
}

type dialect struct {
	numbered   bool   // placeholders are $1, $2 and so on, not ?
	forUpdate  string // locks the rows that a SELECT reads; SQLite's writer has them all
	skipLocked string
	now        string // milliseconds since 1970, by the database's clock

	tableExists string
	versions    string // the table of the migrations that have run
}

// Shared reports whether other nodes may use the same database.
func (s *Store) Shared() bool { return s.dialect == postgres }

// Misplaced returns an error if the database's file is no longer in its folder.
// SQLite would go on writing to it, where nobody can find it again.
func (s *Store) Misplaced() error {
	if s.inPlace == nil {
		return nil
	}
	return s.inPlace()
}

// Close closes the database.
func (s *Store) Close() error {
	err := errors.Join(s.reader.Close(), s.writer.Close())
	if s.unlock != nil {
		err = errors.Join(err, s.unlock())
	}
	return err
}
