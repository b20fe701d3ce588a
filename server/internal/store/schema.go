package store

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"

	"github.com/pressly/goose/v3"
)

//go:embed migrations
var migrations embed.FS

var (
	errNewer   = errors.New("it is from a newer release of Rowfall")
	errForeign = errors.New("it is not a Rowfall database")
)

// ownTable is in every version of the schema, and in no other program's.
const ownTable = "room_parts"

// migrate calls prepare only once it knows that the database is its to change.
func (s *Store) migrate(ctx context.Context, d goose.Dialect, prepare func() error, options ...goose.ProviderOption) error {
	if _, err := s.checkVersion(ctx); err != nil {
		return err
	}
	if err := prepare(); err != nil {
		return err
	}
	files, _ := fs.Sub(migrations, "migrations")
	provider, err := goose.NewProvider(d, s.writer, files, append(options, goose.WithTableName(s.versions))...)
	if err != nil {
		return err
	}
	_, err = provider.Up(ctx)
	return err
}

func (q *session) has(table string) bool { return q.one(q.tableExists, list(table), new(int)) }

// checkVersion returns the schema's version, which is 0 for a database without
// one. It refuses one from a newer release, and writes nothing.
func (s *Store) checkVersion(ctx context.Context) (version int, err error) {
	q := s.read(ctx)
	if q.has(s.versions) {
		q.one("SELECT coalesce(max(version_id), 0) FROM "+s.versions, nil, &version)
	} else if q.has(ownTable) {
		version = 1 // see nameVersions
	}
	switch {
	case version > 0 && !q.has(ownTable) && q.err == nil:
		return 0, errForeign
	case version > latestVersion():
		return 0, fmt.Errorf("%w: its schema has version %d, and this release knows version %d", errNewer, version, latestVersion())
	}
	return version, q.err
}

// nameVersions renames the table that schema 1 kept its version in. Its name was
// the migration library's default, which other programs in the database may use.
func (s *Store) nameVersions(ctx context.Context) error {
	if q := s.read(ctx); !q.has(ownTable) || q.has(s.versions) {
		return q.err
	}
	return s.write(ctx, "renaming the table of versions", func(q *session) {
		q.exec("SELECT pg_advisory_xact_lock(hashtext(?))", s.versions) // against other nodes
		q.exec("ALTER TABLE IF EXISTS " + goose.DefaultTablename + " RENAME TO " + s.versions)
	})
}

// latestVersion relies on the migrations being numbered from 1, without gaps.
func latestVersion() int {
	files, _ := migrations.ReadDir("migrations")
	return len(files)
}
