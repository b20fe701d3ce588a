package ledger

import (
	"bytes"
	"context"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/uuid"
	"github.com/prometheus/client_golang/prometheus/testutil"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/room"
	"github.com/rowfall/rowfall/server/internal/metrics"
	"github.com/rowfall/rowfall/server/internal/store"
	st "github.com/rowfall/rowfall/server/internal/store/storetest"
)

// A tally reads rated matches. It counts the calls, and in the store those that were committed.
type tally struct {
	after func(*store.Reading)

	mu    sync.Mutex
	calls int
}

func (*tally) Wants(o *room.Outcome) bool { return o.Rated }

func (c *tally) Read(r *store.Reading) {
	c.mu.Lock()
	c.calls++
	c.mu.Unlock()
	r.SetBest(store.Best{Board: uuid.NewString(), Player: r.Match.Score[0].ID})
	if c.after != nil {
		c.after(r)
	}
}

// breakOn makes a reading of one match fail after it has written.
func breakOn(id uuid.UUID) func(*store.Reading) {
	return func(r *store.Reading) {
		if r.Match.ID == id {
			twice := store.Rating{Player: r.Match.Score[0].ID, Matches: 1}
			r.SetRating(twice)
			r.SetRating(twice)
		}
	}
}

func open(d st.DB, readers Readers) *Ledger {
	return New(d.Store, readers, slog.New(slog.DiscardHandler), metrics.New())
}

func keep(d st.DB, l *Ledger, outcomes ...store.Outcome) {
	d.T.Helper()
	d.KeepMatches(nil, st.Each(outcomes, func(o store.Outcome) store.Outcome { return l.Address(o.Outcome) })...)
}

func TestEachReaderGetsEachRevisionOnceAmongAllNodes(t *testing.T) {
	st.OnBoth(t, func(t *testing.T, d st.DB) {
		first, second := &tally{}, &tally{}
		readers := Readers{"first": first, "second": second}
		corrected := st.Rated("Ann", "Bob")
		outcomes := []store.Outcome{corrected, st.Reopened(corrected), st.Outcome(st.Duel("Not", "Wanted"))}
		for range batch {
			outcomes = append(outcomes, st.Rated("Ann", "Bob"))
		}
		keep(d, open(d, readers), outcomes...) // by a node that dies before it reads

		var nodes sync.WaitGroup
		for range 3 {
			nodes.Go(func() {
				if err := open(d, readers).CatchUp(t.Context()); err != nil {
					t.Error(err)
				}
			})
		}
		nodes.Wait()
		keep(d, open(d, readers), outcomes...) // as after a commit that was never heard of
		st.Must(t, open(d, readers).CatchUp(t.Context()))
		st.Same(t, "readings", []int{first.calls, second.calls, d.Count("bests")}, []int{batch + 2, batch + 2, 2 * (batch + 2)})
	})
}

func TestAReadingThatFailsIsUndoneAndHoldsUpNoOther(t *testing.T) {
	st.OnBoth(t, func(t *testing.T, d st.DB) {
		bad, good := st.Rated("Ann", "Bob"), st.Rated("Cat", "Dan")
		bad.PlayedAt = st.Ago(time.Hour)
		faulty := &tally{after: breakOn(bad.ID)}
		l := open(d, Readers{"faulty": faulty, "sound": &tally{}})
		keep(d, l, bad, good)
		st.WantError(t, l.CatchUp(t.Context()), "reading an outcome")
		st.Same(t, "read and unread", []int{d.Count("bests"), d.Count("unread")}, []int{3, 1})

		faulty.after = nil
		st.Must(t, l.CatchUp(t.Context()))
		st.Same(t, "read and unread then", []int{d.Count("bests"), d.Count("unread")}, []int{4, 0})
	})
}

// running runs a test on a fake clock, beside a ledger with one reader.
func running(t *testing.T, reader Reader, test func(*testing.T, st.DB, *Ledger, *bytes.Buffer)) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		d, log := st.SQLite(t), &bytes.Buffer{}
		l := New(d.Store, Readers{"reader": reader}, slog.New(slog.NewTextHandler(log, nil)), metrics.New())
		ctx, stop := context.WithCancel(t.Context())
		var run sync.WaitGroup
		run.Go(func() { l.Run(ctx) })
		defer run.Wait()
		defer stop()
		synctest.Wait()
		test(t, d, l, log)
	})
}

func TestAWokenLedgerReadsAtOnceWhatIsDueAndTheRestInTime(t *testing.T) {
	running(t, &tally{}, func(t *testing.T, d st.DB, l *Ledger, _ *bytes.Buffer) {
		start, delayed := time.Now(), st.Rated("Ann", "Bob")
		delayed.Settings.SpectatorDelay = 30
		keep(d, l, delayed, st.Rated("Cat", "Dan"))
		<-l.Wake()
		st.Same(t, "time taken", time.Since(start), 0)
		time.Sleep(29 * time.Second)
		st.Same(t, "read within the delay", d.Count("bests"), 1)
		time.Sleep(time.Second + pollEvery)
		st.Same(t, "read after it", d.Count("bests"), 2)
	})
}

func TestALastingFailureIsLoggedOnceAndCountedEachTime(t *testing.T) {
	bad := st.Rated("Ann", "Bob")
	running(t, &tally{after: breakOn(bad.ID)}, func(t *testing.T, d st.DB, l *Ledger, log *bytes.Buffer) {
		bad.PlayedAt = st.Ago(0)
		keep(d, l, bad)
		time.Sleep(3 * pollEvery)
		synctest.Wait()
		st.Same(t, "errors", testutil.ToFloat64(l.metrics.ReadErrors), 3)
		st.Same(t, "warnings", strings.Count(log.String(), "are behind"), 1)
	})
}

// A heap gathers rated matches, and fails on one of them.
type heap struct {
	tally
	bad   uuid.UUID
	sizes []int // of the gatherings that did not fail
}

func (h *heap) Gather(g *store.Gathering) {
	if slices.ContainsFunc(g.Matches, func(m *proto.StoredMatch) bool { return m.ID == h.bad }) {
		g.EditTournament("CUP", func(*store.Draft) error { return store.ErrDamaged })
	} else {
		h.sizes = append(h.sizes, len(g.Matches))
	}
}

func TestAGathererGetsABurstAtOnceAndGoesPastABadOutcome(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d, bad := st.SQLite(t), st.Rated("Ann", "Bob")
		l, h := open(d, nil), &heap{bad: bad.ID}
		l.Add("heap", h)
		ctx, stop := context.WithCancel(t.Context())
		var running sync.WaitGroup
		running.Go(func() { l.Run(ctx) })
		synctest.Wait()
		for range 4 {
			keep(d, l, st.Rated("Ann", "Bob"))
			<-l.Wake()
			time.Sleep(gatherRest / 5)
		}
		time.Sleep(time.Second)
		keep(d, l, st.Rated("Ann", "Bob"), bad, st.Rated("Ann", "Bob"))
		time.Sleep(time.Minute)
		stop()
		running.Wait()
		st.Same(t, "the gatherings", h.sizes, []int{1, 3, 1, 1})
		st.Same(t, "what is unread", d.Count("unread"), 1)
		st.WantError(t, l.gatherers["heap"].outage.Cause(), "damaged")
	})
}
