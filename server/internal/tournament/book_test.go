package tournament

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/limit"
	"github.com/rowfall/rowfall/server/internal/store"
	"github.com/rowfall/rowfall/server/internal/store/storetest"
	"github.com/rowfall/rowfall/server/internal/tournament/event"
)

var venue = netip.MustParseAddr("192.0.2.1")

// bookOf returns a node's. Several may share a database.
func bookOf(db storetest.DB) *Book { return NewBook(db.Store, limit.New(limit.Totals{}, nil)) }

func tryFound(ctx context.Context, b *Book, from netip.Addr) (id string, _ error) {
	id = NewID()
	terms := proto.TournamentTerms{Name: "Cup", Format: proto.Swiss, NoShowSeconds: 60, Size: 16}
	return id, b.Create(ctx, event.New(id, event.LockOf("key")), from, func(e *event.Event) error {
		return e.SetTerms(&proto.NewTournament{TournamentTerms: terms}, time.Now())
	})
}

func found(t *testing.T, b *Book) string {
	t.Helper()
	id, err := tryFound(t.Context(), b, venue)
	storetest.Must(t, err)
	return id
}

func list(name string) func(*event.Event) error {
	return func(e *event.Event) error { return e.List([]proto.NewEntrant{{Name: name}}, nil) }
}

func wantEntrants(t *testing.T, b *Book, id string, maxAge time.Duration, want int) {
	t.Helper()
	got, err := b.Get(t.Context(), id, maxAge)
	storetest.Must(t, err)
	storetest.Same(t, "the entrants", len(got.Entrants), want)
}

// succeeded runs n tries at once, on two nodes in turn.
func succeeded(db storetest.DB, n int, try func(b *Book, i int) error) (count int) {
	books, failures := []*Book{bookOf(db), bookOf(db)}, make([]error, n)
	var all sync.WaitGroup
	for i := range n {
		all.Go(func() { failures[i] = try(books[i%2], i) })
	}
	all.Wait()
	for _, err := range failures {
		if err == nil {
			count++
		} else if !errors.As(err, new(*proto.Error)) {
			db.T.Error(err)
		}
	}
	return count
}

func TestLimitsHoldAgainstRequestsThatComeTogether(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, db storetest.DB) {
		id := found(t, bookOf(db))
		entered := succeeded(db, 24, func(b *Book, i int) error { return b.Edit(t.Context(), id, list(fmt.Sprint("P", i))) })
		storetest.Same(t, "the sign-ups", entered, 16)
		wantEntrants(t, bookOf(db), id, 0, 16)

		made := succeeded(db, 30, func(b *Book, _ int) error { _, err := tryFound(t.Context(), b, venue); return err })
		storetest.Same(t, "the further tournaments", made, maxPerAddress-1)
	})
}

func TestAnExemptAddressMeetsOnlyTheServersLimit(t *testing.T) {
	t.Parallel()
	b := NewBook(storetest.SQLite(t).Store, limit.New(limit.Totals{}, []netip.Prefix{limit.Key(venue)}))
	for range maxOnServer {
		found(t, b)
	}
	_, err := tryFound(t.Context(), b, venue)
	storetest.WantError(t, err, "all the tournaments")
}

func TestOnlyAnotherNodesWriteIsSeenLate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		db := storetest.SQLite(t)
		here, there := bookOf(db), bookOf(db)
		id := found(t, here)
		wantEntrants(t, here, id, time.Second, 0)
		storetest.Must(t, here.Edit(t.Context(), id, list("Ann")))
		wantEntrants(t, here, id, time.Second, 1)
		storetest.Must(t, there.Edit(t.Context(), id, list("Bob")))
		wantEntrants(t, here, id, time.Second, 1)
		time.Sleep(time.Second)
		wantEntrants(t, here, id, time.Second, 2)
		storetest.Must(t, there.Edit(t.Context(), id, list("Cy")))
		wantEntrants(t, here, id, 0, 3)
	})
}

func TestASnapshotOfTheNodesOwnWriteStaysAsItWas(t *testing.T) {
	b := bookOf(storetest.SQLite(t))
	id := found(t, b)
	var wg sync.WaitGroup
	for i := range 8 {
		wg.Go(func() {
			if err := b.Edit(t.Context(), id, list(fmt.Sprint("P", i))); err != nil {
				t.Error(err)
			}
			if _, err := b.Get(t.Context(), id, 0); err != nil {
				t.Error(err)
			}
		})
	}
	wg.Wait()
	before, err := b.Get(t.Context(), id, 0)
	storetest.Must(t, err)
	state := before.Encode()
	storetest.Must(t, b.Edit(t.Context(), id, list("Ann")))
	wantEntrants(t, b, id, 0, 9)
	storetest.Same(t, "the earlier snapshot", before.Encode(), state)
}

func TestTheLastRevisionIsKeptWhileTheDatabaseFails(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, db storetest.DB) {
		b := bookOf(db)
		id := found(t, b)
		wantEntrants(t, b, id, 0, 0)
		_, err := db.SQL.Exec("ALTER TABLE tournaments RENAME TO away")
		storetest.Must(t, err)
		if last, err := b.Get(t.Context(), id, 0); last == nil || err == nil {
			t.Errorf("got %v and %v, want both", last, err)
		}
		_, err = db.SQL.Exec("ALTER TABLE away RENAME TO tournaments; UPDATE tournaments SET revision = 9, state = '{'")
		storetest.Must(t, err)
		if last, err := b.Get(t.Context(), id, 0); last != nil || !errors.Is(err, store.ErrDamaged) {
			t.Errorf("of a damaged one, got %v and %v", last, err)
		}
	})
}

func TestTheShelfDropsWhatWasUsedLongestAgo(t *testing.T) {
	t.Parallel()
	b := bookOf(storetest.SQLite(t))
	busy, idle := found(t, b), found(t, b)
	wantEntrants(t, b, idle, 0, 0)
	for i := range maxWeight / slotWeight {
		wantEntrants(t, b, busy, time.Hour, 0)
		_, err := b.Get(t.Context(), fmt.Sprint(i), 0)
		storetest.WantError(t, err, "no such tournament")
	}
	if !b.Shelved(busy) || b.Shelved(idle) || len(b.shelf.slots) > maxWeight/slotWeight {
		t.Errorf("the shelf has %d slots: the busy one %v, the idle one %v", len(b.shelf.slots), b.Shelved(busy), b.Shelved(idle))
	}
}

func TestAnUnstartedTournamentExpiresAWeekAfterItsLastChange(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		db := storetest.SQLite(t)
		b := bookOf(db)
		id := found(t, b)
		var row string
		storetest.Must(t, db.SQL.QueryRow("SELECT creator || state FROM tournaments").Scan(&row))
		if strings.Contains(row, venue.String()) {
			t.Errorf("the address is stored: %s", row)
		}
		after := func(d time.Duration) error {
			time.Sleep(d)
			storetest.Must(t, (&Runner{Book: b}).lead(t.Context()))
			_, err := b.Get(t.Context(), id, 0)
			return err
		}
		storetest.Must(t, after(6*storetest.Day))
		storetest.Must(t, b.Edit(t.Context(), id, list("Ann")))
		storetest.Must(t, after(7*storetest.Day-time.Second))
		storetest.WantError(t, after(time.Second), "expired")
	})
}
