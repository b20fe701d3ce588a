package store_test

import (
	"database/sql"
	"net/url"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/pressly/goose/v3"

	"github.com/rowfall/rowfall/internal/pgtest"
	"github.com/rowfall/rowfall/server/internal/store"
	st "github.com/rowfall/rowfall/server/internal/store/storetest"
)

func TestPostgresIsMigratedOnceAndOnlyByAServer(t *testing.T) {
	t.Parallel()
	url := pgtest.Database(t)
	_, err := store.ReadPostgres(t.Context(), url)
	st.WantError(t, err, "not a Rowfall database")

	var nodes sync.WaitGroup
	for range 3 {
		nodes.Go(func() {
			if s, err := store.OpenPostgres(t.Context(), url); err != nil {
				t.Error(err)
			} else {
				s.Close()
			}
		})
	}
	nodes.Wait()
	d := opened(t)(store.ReadPostgres(t.Context(), url))
	st.Same(t, "migrations", d.Count("rowfall_versions WHERE version_id > 0"), store.LatestVersion())
	d.Exec(fromTheFuture("rowfall_versions"))
	_, err = store.OpenPostgres(t.Context(), url)
	st.WantError(t, err, "newer release")
}

func TestTheFirstSchemasVersionsMoveToOurOwnName(t *testing.T) {
	t.Parallel()
	url := pgtest.Database(t)
	raw := st.BesideURL(t, url)
	first, err := goose.NewProvider(goose.DialectPostgres, raw.SQL, os.DirFS("migrations"))
	st.Must(t, err)
	_, err = first.UpTo(t.Context(), 1)
	st.Must(t, err)
	_, err = store.ReadPostgres(t.Context(), url)
	st.WantError(t, err, "earlier release")

	opened(t)(store.OpenPostgres(t.Context(), url))
	st.Same(t, "migrations", raw.Count("rowfall_versions WHERE version_id > 0"), store.LatestVersion())
	st.Same(t, "tables of the old name", raw.Count("pg_tables WHERE tablename = 'goose_db_version'"), 0)
}

func TestAnotherProgramsMigrationsAreLeftAlone(t *testing.T) {
	t.Parallel()
	for _, theirs := range []string{"1", "20260101"} {
		url := pgtest.Database(t)
		raw := st.BesideURL(t, url)
		raw.Exec("CREATE TABLE goose_db_version AS SELECT " + theirs + " AS version_id")
		for range 2 {
			opened(t)(store.OpenPostgres(t.Context(), url)).Keep(st.Duel("Ann", "Bob"))
		}
		st.Same(t, "their rows, and ours", []int{raw.Count("goose_db_version"), raw.Count("rounds")}, []int{1, 2})
	}
}

func TestABadDatabaseURLNamesItsFaultAndNoSecret(t *testing.T) {
	t.Parallel()
	for url, cause := range map[string]string{
		"postgres://ann:hunter2@127.0.0.1:port/db":                                     "must look like",
		"postgres://ann:hunter%zz@127.0.0.1:1/db":                                      "% as %25",
		"postgres://ann:hunter/hunter@127.0.0.1:1/db":                                  "/ as %2F",
		"postgres://127.0.0.1:1/hunter@127.0.0.1:1/db":                                 "/ as %2F",
		"postgres://ann:hunter@127.0.0.1:1/hunter@127.0.0.1:1/db":                      "/ as %2F",
		"postgres://127.0.0.1:1?hunter@127.0.0.1:1/db":                                 "? as %3F",
		"postgres://ann:hunter2@127.0.0.1:1/db?sslmode=verify-full&sslrootcert=/no/ca": "/no/ca: no such file",
		"host=127.0.0.1 port=1 password=hunter2 sslmode=sure":                          "sslmode is invalid",
		"host=127.0.0.1 port=1 password='hunter2":                                      "must look like",
	} {
		_, err := store.OpenPostgres(t.Context(), url)
		if st.WantError(t, err, cause); err != nil && strings.Contains(err.Error(), "hunter") {
			t.Errorf("the error shows the password: %v", err)
		}
	}
}

func TestWritesResumeAfterTheDatabaseWasReadOnly(t *testing.T) {
	t.Parallel()
	address := pgtest.Database(t)
	parsed, _ := url.Parse(address)
	d, raw := opened(t)(store.OpenPostgres(t.Context(), address)), st.BesideURL(t, address)
	raw.SQL.SetMaxOpenConns(1) // so that it stays writable itself
	setting := "ALTER DATABASE " + parsed.Path[1:] + " SET default_transaction_read_only = "
	raw.Exec(setting + "on")
	dropIdle(d.Writer())
	_, err := d.Save(t.Context(), "node", []store.Save{whole("ROOM", "x")})
	st.WantError(t, err, "read only")
	raw.Exec(setting + "off")
	d.save("node", whole("ROOM", "x"))
}

// dropIdle ends a pool's connections, as a failover does.
func dropIdle(pool *sql.DB) {
	pool.SetMaxIdleConns(0)
	pool.SetMaxIdleConns(pool.Stats().MaxOpenConnections)
}

func TestPgBouncerWorksAtItsDefaults(t *testing.T) {
	t.Parallel()
	d := opened(t)(store.OpenPostgres(t.Context(), pgtest.Bouncer(t, pgtest.Database(t))))
	r := st.Duel("Ann", "Bob")
	d.Keep(r)
	st.Same(t, "the round", d.round(r).Result, r.Result)
	st.Same(t, "frozen nodes are cut off", d.Count("pg_settings WHERE name = 'idle_in_transaction_session_timeout' AND setting <> '0'"), 1)
}
