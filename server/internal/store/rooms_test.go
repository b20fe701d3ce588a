package store_test

import (
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/store"
	st "github.com/rowfall/rowfall/server/internal/store/storetest"
)

func codes(rooms []store.SavedRoom) []string {
	return slices.Sorted(slices.Values(st.Each(rooms, func(r store.SavedRoom) string { return r.Code })))
}

func released(save store.Save) store.Save {
	save.Release = true
	return save
}

func TestARoomComesBackAsItsLastSnapshotAndTheLaterParts(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		d.save("a", whole("ROOM", "old"))
		d.save("a", store.Save{Code: "ROOM", Epoch: 1, Seq: 1, Data: []byte("older part")})
		want := "123\x00\xff"
		d.save("a", whole("ROOM", want))
		for seq := 1; seq <= 11; seq++ {
			d.save("a", store.Save{Code: "ROOM", Epoch: 1, Seq: seq, Data: fmt.Append(nil, seq)})
			want += fmt.Sprint(seq)
		}
		st.Same(t, "rooms to adopt while it is owned", d.adopt("b", false), nil)
		d.save("a", store.Save{Code: "ROOM", Epoch: 1, Release: true})
		st.Same(t, "the room", d.adopt("b", false), savedRoom("ROOM", 2, want))

		owners := func(names ...store.RoomName) map[store.RoomName]string {
			found, err := d.Owners(t.Context(), names)
			st.Must(t, err)
			return found
		}
		code, watch, unknown := store.RoomName{Code: "ROOM"}, store.RoomName{Watch: "watch-ROOM"}, store.RoomName{Code: "NONE"}
		for _, name := range []store.RoomName{code, watch} {
			st.Same(t, "its owner", owners(unknown, name), map[store.RoomName]string{code: "b", watch: "b"})
		}
		d.save("b", store.Save{Code: "ROOM", Epoch: 2, Closed: true})
		st.Same(t, "owners of a closed room", len(owners(code, watch)), 0)
		st.Same(t, "parts of a closed room", d.Count("room_parts"), 0)
	})
}

func TestOnlyTheOwnerAtItsEpochWrites(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		d.save("a", whole("ROOM", "first"))
		d.adopt("b", true)
		late := whole("ROOM", "late")
		late.Rounds, late.Outcomes = []store.Round{store.NewRound(st.Duel("Ann", "Bob"))}, []store.Outcome{st.For(st.Rated("Ann", "Bob"), "ratings")}
		st.Same(t, "lost", d.save("a", whole("OTHER", "x"), late, store.Save{Code: "ROOM", Epoch: 2, Closed: true}), []int{1, 2})

		d.save("b", store.Save{Code: "ROOM", Epoch: 2, Release: true})
		st.Same(t, "the room", d.adopt("a", false), savedRoom("ROOM", 3, "first"))
		st.Same(t, "lost by its first owner's first epoch", d.save("a", late), []int{0})
		st.Same(t, "rows of results", d.Count("rounds")+d.Count("players")+d.Count("matches")+d.Count("unread"), 0)
		st.Same(t, "rooms", d.Count("rooms"), 2)
	})
}

func TestASaveIsAllOrNothing(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		d.save("a", whole("ROOM", "first"))
		clash := store.Save{Code: "ROOM", Epoch: 1, Seq: 0, Data: []byte("again"), Rounds: []store.Round{store.NewRound(st.Duel("Ann", "Bob"))}}
		clash.Outcomes = []store.Outcome{st.Rated("Ann", "Bob")}
		if _, err := d.Save(t.Context(), "a", []store.Save{whole("OTHER", "x"), clash}); err == nil {
			t.Fatal("one part was written twice")
		}
		st.Same(t, "rooms, rounds and matches", []int{d.Count("rooms"), d.Count("rounds"), d.Count("matches")}, []int{1, 0, 0})
	})
}

func TestRoomsAreTakenOnlyFromANodeWithoutALease(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		for node, lease := range map[string]time.Duration{"live": time.Hour, "dead": -time.Second, "gone": time.Hour} {
			_, err := d.Renew(t.Context(), node, store.Node{URL: "http://" + node, Load: 7, Lease: lease})
			st.Must(t, err)
			d.save(node, whole(node, "x"))
		}
		st.Must(t, d.Resign(t.Context(), "gone"))
		live, err := d.Renew(t.Context(), "new", store.Node{URL: "http://new", Lease: time.Hour})
		st.Must(t, err)
		for id, n := range live {
			n.Lease = n.Lease.Round(10 * time.Minute)
			live[id] = n
		}
		st.Same(t, "live nodes", live, map[string]store.Node{
			"live": {URL: "http://live", Load: 7, Lease: time.Hour}, "new": {URL: "http://new", Lease: time.Hour},
		})
		st.Same(t, "released rooms", d.adopt("new", false), nil)
		st.Same(t, "orphans", codes(d.adopt("new", true)), []string{"dead", "gone"})

		st.Must(t, d.ReleaseExcept(t.Context(), "new", func(code string) bool { return code == "dead" }))
		st.Same(t, "rooms let go", codes(d.adopt("live", false)), []string{"gone"})
	})
}

func TestRivalsAdoptEachRoomOnce(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		var saves []store.Save
		for i := range store.MaxArgs + 10 {
			saves = append(saves, released(whole(fmt.Sprintf("R%03d", i), "x")))
		}
		st.Same(t, "lost", d.save("old", saves...), nil)
		const limit = 50
		var taken [3][]store.SavedRoom
		var rivals sync.WaitGroup
		for i := range taken {
			rivals.Go(func() {
				for more := true; more; {
					rooms, err := d.Adopt(t.Context(), fmt.Sprint(i), false, limit)
					if err != nil || len(rooms) > limit {
						t.Errorf("got %d rooms and error %v", len(rooms), err)
					}
					taken[i], more = append(taken[i], rooms...), len(rooms) > 0
				}
			})
		}
		rivals.Wait()
		st.Same(t, "adopted", codes(slices.Concat(taken[:]...)), st.Each(saves, func(s store.Save) string { return s.Code }))
	})
}

func TestOnlyPublicRoomsAreListed(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		_, err := d.Renew(t.Context(), "a", store.Node{URL: "http://a", Lease: time.Hour})
		st.Must(t, err)
		public := whole("OPEN", "x")
		public.Head.Listing = proto.OpenRoom{Public: true, Listing: proto.Listing{Host: "Ann", Seats: 2}}
		d.save("a", public, whole("SHUT", "x"))
		listed, err := d.Rooms(t.Context(), false)
		st.Must(t, err)
		st.Same(t, "public rooms", listed, []proto.OpenRoom{{Public: true, Node: "http://a", Listing: proto.Listing{Code: "OPEN", Host: "Ann", Seats: 2}}})
		all, err := d.Rooms(t.Context(), true)
		st.Must(t, err)
		st.Same(t, "all rooms", len(all), 2)
	})
}

func TestADamagedRoomIsKeptAsLongAsAReplay(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		for code, age := range map[string]time.Duration{"old": 31 * st.Day, "new": 29 * st.Day} {
			d.Exec(fmt.Sprintf("INSERT INTO damaged_rooms (code, found_at, locks, snapshot) VALUES ('%s', %d, '', '')", code, st.Ago(age).UnixMilli()))
		}
		st.Must(t, d.Expire(t.Context(), st.Ago(30*st.Day)))
		st.Same(t, "damaged rooms, and new ones", []int{d.Count("damaged_rooms"), d.Count("damaged_rooms WHERE code = 'new'")}, []int{1, 1})
	})
}

func TestTheFirstSecretStands(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		for _, fresh := range []string{"first", "second"} {
			value, err := d.Secret(t.Context(), "node", fresh)
			st.Must(t, err)
			st.Same(t, "the secret", value, "first")
		}
	})
}
