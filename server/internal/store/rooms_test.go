package store

import (
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/rowfall/rowfall/proto"
)

func codes(rooms []SavedRoom) []string {
	return slices.Sorted(slices.Values(each(rooms, func(r SavedRoom) string { return r.Code })))
}

func released(save Save) Save {
	save.Release = true
	return save
}

func TestARoomComesBackAsItsLastSnapshotAndTheLaterParts(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		d.save("a", whole("ROOM", "old"))
		d.save("a", Save{Code: "ROOM", Epoch: 1, Seq: 1, Data: []byte("older part")})
		want := "123\x00\xff"
		d.save("a", whole("ROOM", want))
		for seq := 1; seq <= 11; seq++ {
			d.save("a", Save{Code: "ROOM", Epoch: 1, Seq: seq, Data: fmt.Append(nil, seq)})
			want += fmt.Sprint(seq)
		}
		same(t, "rooms to adopt while it is owned", d.adopt("b", false), nil)
		d.save("a", Save{Code: "ROOM", Epoch: 1, Release: true})
		same(t, "the room", d.adopt("b", false), []SavedRoom{{"ROOM", 2, "locks-ROOM", []byte(want)}})

		for _, door := range [][2]string{{"ROOM", ""}, {"", "watch-ROOM"}} {
			owner, err := d.Owner(t.Context(), door[0], door[1])
			must(t, err)
			same(t, "its owner", owner, "b")
		}
		d.save("b", Save{Code: "ROOM", Epoch: 2, Closed: true})
		_, err := d.Owner(t.Context(), "ROOM", "")
		wantError(t, err, "not found")
		same(t, "parts of a closed room", d.count("room_parts"), 0)
	})
}

func TestOnlyTheOwnerAtItsEpochWrites(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		d.save("a", whole("ROOM", "first"))
		d.adopt("b", true)
		late := whole("ROOM", "late")
		late.Rounds, late.Verdicts = []Round{NewRound(duel("Ann", "Bob"))}, []Verdict{won("Ann", "Bob")}
		same(t, "lost", d.save("a", whole("OTHER", "x"), late, Save{Code: "ROOM", Epoch: 2, Closed: true}), []int{1, 2})

		d.save("b", Save{Code: "ROOM", Epoch: 2, Release: true})
		same(t, "the room", d.adopt("a", false), []SavedRoom{{"ROOM", 3, "locks-ROOM", []byte("first")}})
		same(t, "lost by its first owner's first epoch", d.save("a", late), []int{0})
		same(t, "rows of results", d.count("rounds")+d.count("players"), 0)
		same(t, "rooms", d.count("rooms"), 2)
	})
}

func TestASaveIsAllOrNothing(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		d.save("a", whole("ROOM", "first"))
		clash := Save{Code: "ROOM", Epoch: 1, Seq: 0, Data: []byte("again"), Rounds: []Round{NewRound(duel("Ann", "Bob"))}}
		if _, err := d.Save(t.Context(), "a", []Save{whole("OTHER", "x"), clash}); err == nil {
			t.Fatal("one part was written twice")
		}
		same(t, "rooms and rounds", []int{d.count("rooms"), d.count("rounds")}, []int{1, 0})
	})
}

func TestRoomsAreTakenOnlyFromANodeWithoutALease(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		for node, lease := range map[string]time.Duration{"live": time.Hour, "dead": -time.Second, "gone": time.Hour} {
			_, err := d.Renew(t.Context(), node, "http://"+node, lease)
			must(t, err)
			d.save(node, whole(node, "x"))
		}
		must(t, d.Resign(t.Context(), "gone"))
		live, err := d.Renew(t.Context(), "new", "http://new", time.Hour)
		must(t, err)
		same(t, "live nodes", live, map[string]string{"live": "http://live", "new": "http://new"})
		same(t, "released rooms", d.adopt("new", false), nil)
		same(t, "orphans", codes(d.adopt("new", true)), []string{"dead", "gone"})

		must(t, d.ReleaseExcept(t.Context(), "new", func(code string) bool { return code == "dead" }))
		same(t, "rooms let go", codes(d.adopt("live", false)), []string{"gone"})
	})
}

func TestRivalsAdoptEachRoomOnce(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		var saves []Save
		for i := range maxArgs + 10 {
			saves = append(saves, released(whole(fmt.Sprintf("R%03d", i), "x")))
		}
		same(t, "lost", d.save("old", saves...), nil)
		const limit = 50
		var taken [3][]SavedRoom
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
		same(t, "adopted", codes(slices.Concat(taken[:]...)), each(saves, func(s Save) string { return s.Code }))
	})
}

func TestOnlyPublicRoomsAreListed(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		_, err := d.Renew(t.Context(), "a", "http://a", time.Hour)
		must(t, err)
		public := whole("OPEN", "x")
		public.Head.Listing = proto.OpenRoom{Public: true, Listing: proto.Listing{Host: "Ann", Seats: 2}}
		d.save("a", public, whole("SHUT", "x"))
		listed, err := d.Rooms(t.Context(), false)
		must(t, err)
		same(t, "public rooms", listed, []proto.OpenRoom{{Public: true, Node: "http://a", Listing: proto.Listing{Code: "OPEN", Host: "Ann", Seats: 2}}})
		all, err := d.Rooms(t.Context(), true)
		must(t, err)
		same(t, "all rooms", len(all), 2)
	})
}

func TestTheFirstSecretStands(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		for _, fresh := range []string{"first", "second"} {
			value, err := d.Secret(t.Context(), "node", fresh)
			must(t, err)
			same(t, "the secret", value, "first")
		}
	})
}
