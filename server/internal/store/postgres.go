package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"
)

const (
	connectTimeout = 5 * time.Second
	// A node that froze in a transaction must not keep its rooms locked.
	idleTimeout = 3 * time.Second
)

// OpenPostgres connects to a PostgreSQL database, and brings its schema up to date.
func OpenPostgres(ctx context.Context, databaseURL string) (*Store, error) {
	return connect(databaseURL, func(s *Store) error {
		locker, err := lock.NewPostgresSessionLocker(lock.WithLockTimeout(1, 60))
		if err != nil {
			return err
		}
		return s.migrate(ctx, goose.DialectPostgres, func() error { return nil }, goose.WithSessionLocker(locker))
	})
}

// ReadPostgres connects to a PostgreSQL database without changing its schema,
// which servers of an earlier release may be using.
func ReadPostgres(ctx context.Context, databaseURL string) (*Store, error) {
	return connect(databaseURL, func(s *Store) error {
		switch version, err := s.checkVersion(ctx); {
		case err != nil || version == latestVersion():
			return err
		case version == 0:
			return errForeign
		default:
			return errors.New("it is from an earlier release of Rowfall: use that release for this")
		}
	})
}

func connect(databaseURL string, prepare func(*Store) error) (*Store, error) {
	config, err := pgx.ParseConfig(databaseURL)
	if err != nil {
		// The parser's own message can repeat the password.
		return nil, errors.New("the database URL must look like postgres://user:password@host:5432/name")
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = connectTimeout
	}
	config.RuntimeParams["idle_in_transaction_session_timeout"] = idleTimeout.String()
	pool := func(size int) *sql.DB {
		db := stdlib.OpenDB(*config)
		db.SetMaxOpenConns(size)
		db.SetMaxIdleConns(size)
		return db
	}
	s := &Store{dialect: postgres, writer: pool(maxReaders), reader: pool(maxReaders)}
	return s.opened(fmt.Sprintf("%s on %s", config.Database, config.Host), prepare(s))
}
