package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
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
		return s.migrate(ctx, goose.DialectPostgres, func() error { return s.nameVersions(ctx) }, goose.WithSessionLocker(locker))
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
	config, err := parseURL(databaseURL)
	if err != nil {
		return nil, err
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = connectTimeout
	}
	s := &Store{dialect: postgres, reader: openPool(*config)}
	if config.ValidateConnect == nil {
		// A connection that is made while the database is read-only can stay so for good.
		config.ValidateConnect = pgconn.ValidateConnectTargetSessionAttrsReadWrite
	}
	s.writer = openPool(*config)
	return s.opened(fmt.Sprintf("%s on %s", config.Database, config.Host), prepare(s))
}

func openPool(config pgx.ConnConfig) *sql.DB {
	// This is no startup parameter, since PgBouncer refuses those that it does not know.
	db := stdlib.OpenDB(config, stdlib.OptionAfterConnect(func(ctx context.Context, conn *pgx.Conn) error {
		_, err := conn.Exec(ctx, fmt.Sprint("SET idle_in_transaction_session_timeout = ", idleTimeout.Milliseconds()))
		return err
	}))
	db.SetMaxOpenConns(maxReaders)
	db.SetMaxIdleConns(maxReaders)
	return db
}

// spilledPassword finds an @ in what would be read as the database's name. A / in
// a password puts it there, with the rest of the password, for every error to repeat.
var spilledPassword = regexp.MustCompile(`^postgres(ql)?://[^/?]*:[^/?]*(/[^?]*|\?[^=]*)@`)

// parseURL returns no error that holds a part of the password.
func parseURL(databaseURL string) (*pgx.ConnConfig, error) {
	const escape = "in a password, write / as %2F, ? as %3F, # as %23, @ as %40 and % as %25"
	if spilledPassword.MatchString(databaseURL) {
		return nil, errors.New("the database URL has an @ after its host: " + escape)
	}
	config, err := pgx.ParseConfig(databaseURL)
	if bad, ok := errors.AsType[*pgconn.ParseConfigError](err); ok {
		bad.ConnString = ""
		cause := strings.TrimPrefix(bad.Error(), "cannot parse ``: ")
		if strings.HasPrefix(cause, "failed to parse as") || cause == "invalid port" {
			return nil, errors.New("the database URL must look like postgres://user:password@host:5432/name; " + escape)
		}
		return nil, errors.New("the database URL cannot be used: " + cause)
	}
	return config, err
}
