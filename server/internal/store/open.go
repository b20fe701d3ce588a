package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
	"github.com/pressly/goose/v3"
	_ "modernc.org/sqlite" // the driver
)

// FileName is the SQLite database's name in its folder.
const FileName = "rowfall.db"

const maxReaders = 4

var (
	sqlite = dialect{
		now:         "CAST(unixepoch('subsec') * 1000 AS BIGINT)",
		tableExists: "SELECT 1 FROM sqlite_master WHERE name = ?", versions: goose.DefaultTablename,
	}
	postgres = dialect{
		numbered: true, forUpdate: " FOR UPDATE", skipLocked: " SKIP LOCKED",
		now:         "CAST(extract(epoch FROM clock_timestamp()) * 1000 AS BIGINT)",
		tableExists: "SELECT 1 WHERE to_regclass(?) IS NOT NULL", versions: "rowfall_versions",
	}
)

// OpenFolder opens the SQLite database in a folder, for this process alone. It
// creates both if need be, and brings the schema up to date.
func OpenFolder(ctx context.Context, dir string) (*Store, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("cannot create the data folder: %w", err)
	}
	guard := flock.New(filepath.Join(dir, "rowfall.lock"))
	if locked, err := guard.TryLock(); err != nil {
		return nil, fmt.Errorf("cannot lock the data folder: %w", err)
	} else if !locked {
		return nil, fmt.Errorf("the data folder %s is in use by another Rowfall server", dir)
	}
	file := filepath.Join(dir, FileName)
	// Merely closing a connection that may write folds a crashed server's log into its file.
	if look, err := OpenFile(ctx, file); err == nil {
		look.Close()
	} else if errors.Is(err, errNewer) {
		return nil, errors.Join(err, guard.Unlock())
	}
	s := openSQLite(file, "rwc")
	s.unlock = guard.Unlock
	err := s.migrate(ctx, goose.DialectSQLite3, func() error {
		_, err := s.writer.ExecContext(ctx, "PRAGMA journal_mode = WAL")
		return err
	})
	if err == nil {
		s.inPlace, err = watchFile(file)
	}
	if err == nil {
		// Whoever owned the rooms held the folder's lock, so it is gone.
		err = s.write(ctx, "releasing rooms", func(q *session) { q.exec("UPDATE rooms SET owner = ''") })
	}
	return s.opened(file, err)
}

func watchFile(file string) (inPlace func() error, err error) {
	if file, err = filepath.Abs(file); err != nil { // a program that embeds the server may change its folder
		return nil, err
	}
	opened, err := os.Stat(file)
	return func() error {
		if now, err := os.Stat(file); err != nil || !os.SameFile(opened, now) {
			return fmt.Errorf("%s was removed or replaced while the server ran: put it back, or restart the server", file)
		}
		return nil
	}, err
}

// OpenFile opens a SQLite database that exists, to read it while a server may
// be using it.
func OpenFile(ctx context.Context, file string) (*Store, error) {
	if _, err := os.Stat(file); err != nil {
		return nil, fmt.Errorf("there is no database: %w", err)
	}
	s := openSQLite(file, "ro")
	version, err := s.checkVersion(ctx)
	if err == nil && version == 0 {
		err = errForeign
	}
	return s.opened(file, err)
}

// OpenCopy opens a private copy of a SQLite database, brought up to date, so
// that a backup from any earlier release can be read and stay as it is.
func OpenCopy(ctx context.Context, file string) (*Store, error) {
	original, err := OpenFile(ctx, file)
	if err != nil {
		return nil, err
	}
	defer original.Close()
	if err := original.checkLength(ctx, file); err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "rowfall-")
	if err != nil {
		return nil, fmt.Errorf("cannot make a temporary copy of %s in %s: %w", file, os.TempDir(), err)
	}
	var s *Store
	if err = original.Backup(ctx, filepath.Join(dir, FileName)); err == nil {
		s, err = OpenFolder(ctx, dir)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("cannot make a temporary copy of %s in %s: %w", file, os.TempDir(), err), os.RemoveAll(dir))
	}
	unlock := s.unlock
	s.unlock = func() error { return errors.Join(unlock(), os.RemoveAll(dir)) }
	return s, nil
}

// checkLength finds a cut inside the last page, whose missing part SQLite reads as zeros.
func (s *Store) checkLength(ctx context.Context, file string) error {
	var page int64
	q := s.read(ctx)
	q.need("PRAGMA page_size", nil, &page)
	info, err := os.Stat(file)
	q.fail(err)
	if q.err == nil && info.Size()%page != 0 {
		q.fail(fmt.Errorf("it is cut short: at least %d bytes are missing at its end", page-info.Size()%page))
	}
	return q.done("cannot read " + file)
}

func openSQLite(file, mode string) *Store {
	path, _ := filepath.Abs(file)
	if path = filepath.ToSlash(path); !strings.HasPrefix(path, "/") {
		path = "/" + path // a Windows drive
	}
	pool := func(size int, options string) *sql.DB {
		dsn := url.URL{Scheme: "file", Path: path, RawQuery: "mode=" + mode + "&_pragma=busy_timeout(500)" + options}
		db, _ := sql.Open("sqlite", dsn.String()) // it fails only without the driver
		db.SetMaxOpenConns(size)
		db.SetMaxIdleConns(size)
		return db
	}
	return &Store{
		dialect: sqlite,
		writer:  pool(1, "&_txlock=immediate&_pragma=synchronous(full)&_pragma=secure_delete(fast)&_pragma=journal_size_limit(16777216)"),
		reader:  pool(maxReaders, "&_pragma=query_only(1)"),
	}
}

func (s *Store) opened(name string, err error) (*Store, error) {
	if err != nil {
		_ = s.Close()
		return nil, fmt.Errorf("cannot open the database %s: %w", name, err)
	}
	return s, nil
}
