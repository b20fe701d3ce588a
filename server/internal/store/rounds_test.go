package store

import (
	"bytes"
	"fmt"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/replay"
	"github.com/rowfall/rowfall/room"
)

func takenBack(r room.Record) room.Record {
	r.Tracks, r.Result.Void, r.Result.Winners = nil, true, []int{}
	return r
}

func TestARoundIsKeptOnceAndComesBackWhole(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		var names []string
		for i := range proto.MaxSeats {
			names = append(names, fmt.Sprint("Player ", i))
		}
		first := played(`{"seats":100,"preset":"casual"}`, names...)
		again := duel("Player 1", "Player 0")
		again.Result.Round = first.Result.Round
		d.keep(first, first)
		d.keep(again)

		same(t, "the round", d.round(first), &proto.Round{Result: first.Result, PlayedAt: first.PlayedAt, Settings: first.Settings, HasReplay: true})
		got, err := d.Replay(t.Context(), first.Result.Round, "")
		must(t, err)
		same(t, "the replay", got, &first.Replay)
		same(t, "totals", d.profile("Player 0", false).Totals,
			proto.Totals{Rounds: 1, VersusRounds: 1, VersusWins: 1, Ticks: 600, Pieces: 20, Lines: 4, Attack: 3})
		_, err = d.Round(t.Context(), uuid.New(), "")
		wantError(t, err, "not found")
	})
}

func TestBotsHaveNamesButNoProfiles(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		r := duel("Ann", "Bot 1")
		r.Result.Standings[1].Bot = 3
		d.keep(r)
		same(t, "the bot", d.round(r).Standings[1].Entrant, proto.Entrant{Seat: 1, Name: "Bot 1", Bot: 3})
		same(t, "players", d.count("players"), 1)
	})
}

func TestARoundThatIsTakenBackNoLongerCounts(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		r, solo := duel("Ann", "Bob"), run("sprint", "Ann", 100)
		for range 2 { // as after a commit that was never heard of
			d.keep(r, solo, takenBack(r), takenBack(solo), takenBack(duel("Never", "Kept")))
		}
		same(t, "the result", d.round(r).Result, takenBack(r).Result)
		p := d.profile("Ann", true)
		if p.Totals.Rounds != 0 || len(p.Bests) != 0 || len(p.History) != 2 || p.History[0].Won || !p.History[0].Void {
			t.Errorf("Ann's profile is %+v", p)
		}
		got, err := d.Replay(t.Context(), r.Result.Round, "")
		must(t, err)
		same(t, "the replay's result", got.Result, takenBack(r).Result)
	})
}

func TestOnlyItsPlayersSeeARoundBeforeTheSpectatorsDo(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		fresh, old := played(`{"spectator_delay":120}`, "Ann", "Bob"), played(`{"spectator_delay":120}`, "Ann", "Cat")
		fresh.PlayedAt, old.PlayedAt = ago(0), ago(121*time.Second)
		d.keep(fresh, old)
		for viewer, visible := range map[string]bool{"": false, idOf("Cat"): false, idOf("Bob"): true} {
			_, roundErr := d.Round(t.Context(), fresh.Result.Round, viewer)
			_, replayErr := d.Replay(t.Context(), fresh.Result.Round, viewer)
			same(t, "seen by "+viewer, []bool{roundErr == nil, replayErr == nil}, []bool{visible, visible})
		}
		d.round(old)
		for own, rounds := range map[bool]int{false: 1, true: 2} {
			p := d.profile("Ann", own)
			same(t, "history and totals", []int{len(p.History), p.Totals.VersusWins}, []int{rounds, rounds})
		}
	})
}

func TestARoundTooLongToReplayKeepsItsResult(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		r := run("marathon", "Ann", 100)
		r.Tracks[0] = make(replay.Track, replay.MaxSize)
		d.keep(r)
		same(t, "it has a replay", d.round(r).HasReplay, false)
		same(t, "leaders", d.leaders("marathon"), nil)
	})
}

func TestAStoredReplayNamesNobody(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		d.keep(duel("Ann", "Bob"))
		var file []byte
		must(t, d.reader.QueryRow("SELECT data FROM replays").Scan(&file))
		r, err := replay.Read(bytes.NewReader(file))
		must(t, err)
		same(t, "entrants", each(r.Result.Standings, func(s proto.Standing) proto.Entrant { return s.Entrant }), []proto.Entrant{{Seat: 0}, {Seat: 1}})
	})
}

func TestReplaysExpireUnlessABoardNeedsThem(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		old := []room.Record{run("sprint", "Ann", 100), run("sprint", "Ann", 90)}
		for range expireBatch {
			old = append(old, duel("Ann", "Bob"))
		}
		for i := range old {
			old[i].PlayedAt = ago(31 * day)
		}
		recent := duel("Ann", "Bob")
		d.keep(append(old, recent)...)
		must(t, d.Expire(t.Context(), ago(30*day)))

		has := each([]room.Record{old[0], old[1], old[2], recent}, func(r room.Record) bool { return d.round(r).HasReplay })
		same(t, "replays of a beaten best, a best, an old duel and a new one", has, []bool{false, true, false, true})
		same(t, "replays", d.count("replays"), 2)
		_, err := d.Replay(t.Context(), old[2].Result.Round, "")
		wantError(t, err, "not found")
	})
}

func TestUsersTextStaysText(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		for _, name := range []string{`'); DROP TABLE rounds; --`, `? $1 %s \ "`, "007", "1e3", "<b>雪😀", "NULL"} {
			r := run("ultra", name, 100)
			d.keep(r)
			p := d.profile(name, false)
			same(t, "names", []string{d.round(r).Standings[0].Name, p.Name, p.Bests[0].Name}, []string{name, name, name})

			ban := proto.Ban{Target: name, Reason: name, BannedAt: ago(0)}
			must(t, d.Ban(t.Context(), ban))
			bans, err := d.Bans(t.Context())
			must(t, err)
			same(t, "bans", bans, []proto.Ban{ban})
			must(t, d.Unban(t.Context(), name))
		}
	})
}

func TestBanningAgainChangesOnlyTheReason(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		first, second := proto.Ban{Target: "b", Reason: "spam", BannedAt: ago(day)}, proto.Ban{Target: "a", BannedAt: ago(time.Hour)}
		for _, ban := range []proto.Ban{second, first, {Target: "b", Reason: "worse", BannedAt: ago(0)}} {
			must(t, d.Ban(t.Context(), ban))
		}
		bans, err := d.Bans(t.Context())
		must(t, err)
		first.Reason = "worse"
		same(t, "bans", bans, []proto.Ban{first, second})
		wantError(t, d.Unban(t.Context(), "c"), "not found")
	})
}
