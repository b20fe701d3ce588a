package hub

import (
	"context"
	"database/sql/driver"
	"fmt"
	"strings"
	"testing"
	"time"

	"modernc.org/sqlite"

	"github.com/rowfall/rowfall/internal/testsize"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/room"
	"github.com/rowfall/rowfall/server/internal/store"
	st "github.com/rowfall/rowfall/server/internal/store/storetest"
)

func TestTheBacklogIsBoundedAndIsWrittenAfterAnOutage(t *testing.T) {
	onBench(t, func(t *testing.T, b *bench) {
		r, recovers := b.open(), b.outage()
		for range 15 {
			finish(r, maxBacklog/12-2*playerSize)
			if b.saveAll() == nil {
				t.Fatal("the outage went unnoticed")
			}
		}
		b.wantMetrics(gauges{Waiting: 12, Dropped: 3})
		if log := b.logged.String(); strings.Count(log, "cannot be written to") != 1 || strings.Count(log, "was dropped") != 3 {
			t.Errorf("the log is:\n%s", log)
		}
		recovers()
		b.must(b.saveAll())
		b.wantRows("rounds", 12)
		b.wantMetrics(gauges{StoreUp: 1, Dropped: 3})
		b.wantNothingHeld()
	})
}

func TestOutcomesCountAgainstTheBacklog(t *testing.T) {
	onBench(t, func(_ *testing.T, b *bench) {
		r := b.open()
		finish(r, maxBacklog-5*playerSize)
		decide(r)
		decide(r)
		b.wantMetrics(gauges{StoreUp: 1, Waiting: 2, Dropped: 1})
		b.must(b.saveAll())
		b.wantRows("matches", 1)
		b.wantNothingHeld()
	})
}

func TestOfAMatchsRevisionsOnlyTheLatestWaits(t *testing.T) {
	onBench(t, func(t *testing.T, b *bench) {
		r, recovers := b.open(), b.outage()
		o := st.Outcome(st.Duel("Ann", "Bob")).Outcome
		for o.Revision = 1; o.Revision <= 9; o.Revision++ {
			o.Public = o.Revision > 1
			r.do(func(out *room.Output) { out.Outcomes = []room.Outcome{o} })
			if o.Revision%3 == 0 && b.saveAll() == nil {
				t.Fatal("the outage went unnoticed")
			}
		}
		b.wantMetrics(gauges{Waiting: 1})
		recovers()
		b.must(b.saveAll())
		b.wantRows("matches WHERE revision = 9 AND NOT public", 1)
		b.wantMetrics(gauges{StoreUp: 1})
		b.wantNothingHeld()
	})
}

func TestContestantsAreSavedWhereTheFirstReleaseLooksForThem(t *testing.T) {
	onBench(t, func(t *testing.T, b *bench) {
		rated := duel
		rated.Rated, rated.Contestants, rated.Reserved = true, []string{"a", "b"}, []proto.Reservation{{Name: "Ann"}, {Name: "Bob"}}
		_, err := b.Create(t.Context(), rated)
		b.must(err)
		b.must(b.saveAll())
		b.wantRows(`rooms WHERE locks ->> 'rated' = '[{"id":"a","name":"Ann"},{"id":"b","name":"Bob"}]'`, 1)
	})
}

const slowRowTime = 10 * time.Millisecond

func init() {
	sqlite.MustRegisterScalarFunction("slow_row", 0, func(*sqlite.FunctionContext, []driver.Value) (driver.Value, error) {
		time.Sleep(slowRowTime)
		return true, nil
	})
}

func TestABacklogThatTakesLongerThanAnySaveDrains(t *testing.T) {
	onBench(t, func(t *testing.T, b *bench) {
		r, rounds := b.open(), testsize.Pick(int(2*saveTimeout/slowRowTime), maxBacklog/(2*playerSize))
		b.db.Exec("CREATE TRIGGER slow AFTER INSERT ON rounds BEGIN SELECT slow_row(); END")
		for range rounds {
			finish(r, 0)
		}
		start := time.Now()
		b.must(b.saveAll())
		st.Same(t, "the time that it took", time.Since(start), time.Duration(rounds)*slowRowTime)
		b.wantRows("rounds", rounds)
		b.wantNothingHeld()
	})
}

func TestRoomsThatCloseInAnOutageStillWriteTheirResults(t *testing.T) {
	onBench(t, func(t *testing.T, b *bench) {
		stored, storedIdle := b.open(), b.open()
		b.must(b.saveAll())
		recovers := b.outage()
		fresh, freshIdle := b.open(), b.open()
		finish(stored, 1)
		finish(fresh, 1)
		for _, r := range []*Room{stored, storedIdle, fresh, freshIdle} {
			_, err := b.Close(r.code)
			b.must(err)
		}
		if b.saveAll() == nil || b.keeper.closing(freshIdle.code) {
			t.Error("the outage went unnoticed, or a room with nothing to write is held")
		}
		recovers()
		b.must(b.Recheck(t.Context())) // as a node of a cluster does first
		b.must(b.saveAll())
		b.wantRows("rounds", 2)
		b.wantRows("rooms", 0)
		b.wantNothingHeld()
	})
}

func TestReleaseOutlastsAShortOutage(t *testing.T) {
	onBench(t, func(t *testing.T, b *bench) {
		for range batchRooms + 1 {
			finish(b.open(), 1)
		}
		recovers := b.outage()
		hasty, cancel := context.WithTimeout(t.Context(), retryAfter/2)
		defer cancel()
		st.WantError(t, b.Release(hasty), fmt.Sprint(batchRooms+1, " results of rounds and matches are lost"))
		time.AfterFunc(retryAfter/2, recovers)
		b.must(b.Release(t.Context()))
		b.wantRows("rooms WHERE owner = ''", batchRooms+1)
		b.wantRows("rounds", batchRooms+1)
	})
}

// slowDisk is called from triggers, with a room's code once for each room in a
// save, and then without one for each part.
var slowDisk func(code driver.Value)

func init() {
	sqlite.MustRegisterScalarFunction("slow_disk", 1, func(_ *sqlite.FunctionContext, args []driver.Value) (driver.Value, error) {
		slowDisk(args[0])
		return true, nil
	})
}

func TestEveryRoomKeepsItsTurnOnASlowDisk(t *testing.T) {
	onBench(t, func(t *testing.T, b *bench) {
		for range laneCount {
			b.open()
		}
		b.db.Exec(`CREATE TRIGGER head AFTER UPDATE ON rooms BEGIN SELECT slow_disk(new.code); END;
			CREATE TRIGGER part AFTER INSERT ON room_parts BEGIN SELECT slow_disk(NULL); END`)
		const seconds, commitTime = 12, 400 * time.Millisecond
		// A deadline would strike inside a statement, where the fake clock cannot go on.
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		end := time.Now().Add(seconds * time.Second)
		saves, uncommitted := map[string]int{}, false
		slowDisk = func(code driver.Value) {
			if code, ok := code.(string); ok {
				b.find(RoomName{Code: code}).distrust() // so that it has something for its next turn
				saves[code], uncommitted = saves[code]+1, true
			} else if time.Now().After(end) {
				cancel()
			} else if uncommitted {
				uncommitted = false
				time.Sleep(commitTime)
			}
		}
		b.keeper.run(ctx)
		for _, r := range b.rooms() {
			if saves[r.code] < seconds-1 {
				t.Errorf("a room was saved %d times in %d seconds", saves[r.code], seconds)
			}
		}
	})
}

func TestASharedRoomIsOpenedEvenIfItsCreatorHangsUp(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	shared := st.Postgres(t)
	b.keeper.store = shared.Store
	gone, hangUp := context.WithCancel(t.Context())
	hangUp()
	keys, err := b.Create(gone, duel)
	b.must(err)
	name := RoomName{Code: keys.Code}
	if owners, err := shared.Owners(t.Context(), []store.RoomName{name.Stored()}); owners[name.Stored()] != "node" || !b.Has(name) {
		t.Errorf("its owner is %q, with error %v", owners, err)
	}
}

func TestADamagedRoomKeepsNoOtherFromComingBack(t *testing.T) {
	onBench(t, func(t *testing.T, b *bench) {
		damaged, sound := b.open(), b.open()
		b.must(b.Release(t.Context()))
		damaged.abandon()
		sound.abandon()
		b.db.Exec("UPDATE room_parts SET data = x'00' WHERE code = '" + damaged.code + "'")
		_, err := b.Adopt(t.Context(), false)
		if b.must(err); b.Has(RoomName{Code: damaged.code}) || !b.Has(RoomName{Code: sound.code}) || !strings.Contains(b.logged.String(), "could not be restored") {
			t.Errorf("the log is:\n%s", &b.logged)
		}
		b.wantRows("rooms", 1)
		b.wantRows("damaged_rooms WHERE snapshot = x'00' AND code = '"+damaged.code+"'", 1)
	})
}

func TestARoomThatIsAdoptedAfterADeletionForgetsTheName(t *testing.T) {
	onBench(t, func(t *testing.T, b *bench) {
		r, id := b.open(), st.ID("Ann")
		r.do(func(out *room.Output) { b.must(r.state.Join(out, room.Entry{Conn: 1, ID: id, Name: "Ann"})) })
		b.must(b.Release(t.Context()))
		r.abandon()
		b.must(b.db.DeletePlayer(t.Context(), id))
		b.must(b.FollowDeletions(t.Context()))
		_, err := b.Adopt(t.Context(), false)
		b.must(err)
		st.Same(t, "her seat's name", b.find(RoomName{Code: r.code}).state.Match().Score[0].Name, "Deleted player")
	})
}
