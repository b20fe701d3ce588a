// Package storetest runs a test on each kind of database, and fills one with games.
package storetest

import (
	"database/sql"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/uuid"

	"github.com/rowfall/rowfall/internal/pgtest"
	"github.com/rowfall/rowfall/room"
	"github.com/rowfall/rowfall/server/internal/store"
)

// A DB is a store that is closed with its test. Its methods fail the test on an error.
type DB struct {
	*store.Store
	T   *testing.T
	SQL *sql.DB // the same database, behind the store's back
}

// Dialects opens an empty database of each kind.
var Dialects = map[string]func(*testing.T) DB{"sqlite": SQLite, "postgres": Postgres}

// OnBoth runs a test on each of the Dialects, in parallel.
func OnBoth(t *testing.T, test func(*testing.T, DB)) {
	t.Parallel()
	for name, open := range Dialects {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, open(t))
		})
	}
}

// SQLite opens a new data folder.
func SQLite(t *testing.T) DB {
	t.Helper()
	dir := t.TempDir()
	s, err := store.OpenFolder(t.Context(), dir)
	Must(t, err)
	return Beside(t, dir).with(s)
}

// Postgres opens a new database.
func Postgres(t *testing.T) DB {
	t.Helper()
	url := pgtest.Database(t)
	s, err := store.OpenPostgres(t.Context(), url)
	Must(t, err)
	return BesideURL(t, url).with(s)
}

// Beside reaches the data folder of a running server. It has SQL, and no Store.
func Beside(t *testing.T, dir string) DB {
	t.Helper()
	return connect(t, "sqlite", filepath.Join(dir, store.FileName)+"?_pragma=busy_timeout(60000)")
}

// BesideURL is Beside for PostgreSQL.
func BesideURL(t *testing.T, url string) DB {
	t.Helper()
	return connect(t, "pgx", url)
}

func connect(t *testing.T, driver, source string) DB {
	t.Helper()
	raw, err := sql.Open(driver, source)
	Must(t, err)
	t.Cleanup(func() { Must(t, raw.Close()) })
	return DB{T: t, SQL: raw}
}

func (d DB) with(s *store.Store) DB {
	d.T.Cleanup(func() { s.Close() })
	d.Store = s
	return d
}

// Count counts the rows of a FROM clause.
func (d DB) Count(from string) (n int) {
	d.T.Helper()
	Must(d.T, d.SQL.QueryRow("SELECT count(*) FROM "+from).Scan(&n))
	return n
}

// Exec runs a statement.
func (d DB) Exec(statement string) {
	d.T.Helper()
	_, err := d.SQL.Exec(statement)
	Must(d.T, err)
}

// Fleeting returns the save of a room that closes with it.
func Fleeting(records []room.Record, outcomes ...store.Outcome) store.Save {
	return store.Save{
		Code: uuid.NewString(), Epoch: 1, New: true, Closed: true, Head: &store.Head{Watch: uuid.NewString()},
		Rounds: Each(records, store.NewRound), Outcomes: outcomes,
	}
}

// Keep stores rounds, and no outcome.
func (d DB) Keep(records ...room.Record) {
	d.T.Helper()
	d.KeepMatches(records)
}

// KeepMatches stores rounds and outcomes in one transaction.
func (d DB) KeepMatches(records []room.Record, outcomes ...store.Outcome) {
	d.T.Helper()
	_, err := d.Save(d.T.Context(), "node", []store.Save{Fleeting(records, outcomes...)})
	Must(d.T, err)
}

// Feed has a reader read all that is due for it.
func (d DB) Feed(reader string, read func(*store.Reading)) {
	d.T.Helper()
	due, err := d.Unread(d.T.Context(), reader, 10_000)
	Must(d.T, err)
	for _, u := range due {
		Must(d.T, d.Read(d.T.Context(), u, read))
	}
}

// Must ends the test on an error.
func Must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Same fails the test if two values differ.
func Same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// WantError fails the test unless err says text.
func WantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got error %v, want one that says %q", err, text)
	}
}

// Each maps a slice.
func Each[T, U any](items []T, field func(T) U) (fields []U) {
	for _, item := range items {
		fields = append(fields, field(item))
	}
	return fields
}
