package store_test

import (
	"bytes"
	"fmt"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/replay"
	"github.com/rowfall/rowfall/room"
	"github.com/rowfall/rowfall/server/internal/store"
	st "github.com/rowfall/rowfall/server/internal/store/storetest"
)

func TestARoundIsKeptOnceAndComesBackWhole(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		var names []string
		for i := range proto.MaxSeats {
			names = append(names, fmt.Sprint("Player ", i))
		}
		first := st.Played(`{"seats":100,"preset":"casual"}`, names...)
		again := st.Duel("Player 1", "Player 0")
		again.Result.Round = first.Result.Round
		d.Keep(first, first)
		d.Keep(again)

		st.Same(t, "the round", d.round(first), &proto.Round{Result: first.Result, PlayedAt: first.PlayedAt, Settings: first.Settings, HasReplay: true})
		got, err := d.Replay(t.Context(), first.Result.Round, "")
		st.Must(t, err)
		st.Same(t, "the replay", got, &first.Replay)
		st.Same(t, "totals", d.profile("Player 0", false).Totals,
			proto.Totals{Rounds: 1, VersusRounds: 1, VersusWins: 1, Ticks: 600, Pieces: 20, Lines: 4, Attack: 3})
		_, err = d.Round(t.Context(), uuid.New(), "")
		st.WantError(t, err, "not found")
	})
}

func TestBotsHaveNamesButNoProfiles(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		r := st.Duel("Ann", "Bot 1")
		r.Result.Standings[1].Bot = 3
		d.KeepMatches([]room.Record{r}, st.Outcome(r))
		ann := d.profile("Ann", true)
		st.Same(t, "its level in Ann's history", []int{ann.History[0].RivalBot, ann.Matches[0].RivalBot}, []int{3, 3})
		st.Same(t, "the bot", d.round(r).Standings[1].Entrant, proto.Entrant{Seat: 1, Name: "Bot 1", Bot: 3})
		st.Same(t, "players", d.Count("players"), 1)
	})
}

func TestARoundThatIsTakenBackNoLongerCounts(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		r, solo := st.Duel("Ann", "Bob"), st.Run("sprint", "Ann", 100)
		for range 2 { // as after a commit that was never heard of
			d.Keep(r, solo, st.TakenBack(r), st.TakenBack(solo), st.TakenBack(st.Duel("Never", "Kept")))
		}
		st.Same(t, "the result", d.round(r).Result, st.TakenBack(r).Result)
		p := d.profile("Ann", true)
		if p.Totals.Rounds != 0 || len(p.History) != 2 || p.History[0].Won || !p.History[0].Void {
			t.Errorf("Ann's profile is %+v", p)
		}
		got, err := d.Replay(t.Context(), r.Result.Round, "")
		st.Must(t, err)
		st.Same(t, "the replay's result", got.Result, st.TakenBack(r).Result)
	})
}

func TestOnlyItsPlayersSeeARoundBeforeTheSpectatorsDo(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		fresh, old := st.Played(`{"spectator_delay":120}`, "Ann", "Bob"), st.Played(`{"spectator_delay":120}`, "Ann", "Cat")
		fresh.PlayedAt, old.PlayedAt = st.Ago(0), st.Ago(121*time.Second)
		d.Keep(fresh, old)
		for viewer, visible := range map[string]bool{"": false, st.ID("Cat"): false, st.ID("Bob"): true} {
			_, roundErr := d.Round(t.Context(), fresh.Result.Round, viewer)
			_, replayErr := d.Replay(t.Context(), fresh.Result.Round, viewer)
			st.Same(t, "seen by "+viewer, []bool{roundErr == nil, replayErr == nil}, []bool{visible, visible})
		}
		d.round(old)
		for own, rounds := range map[bool]int{false: 1, true: 2} {
			p := d.profile("Ann", own)
			st.Same(t, "history and totals", []int{len(p.History), p.Totals.VersusWins}, []int{rounds, rounds})
		}
	})
}

func TestARoundTooLongToReplayKeepsItsResult(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		r := st.Run("marathon", "Ann", 100)
		r.Tracks[0] = make(replay.Track, replay.MaxSize)
		d.Keep(r)
		st.Same(t, "it has a replay", d.round(r).HasReplay, false)
	})
}

func TestAStoredReplayNamesNobody(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		d.Keep(st.Duel("Ann", "Bob"))
		var file []byte
		st.Must(t, d.SQL.QueryRow("SELECT data FROM replays").Scan(&file))
		r, err := replay.Read(bytes.NewReader(file))
		st.Must(t, err)
		st.Same(t, "entrants", st.Each(r.Result.Standings, func(s proto.Standing) proto.Entrant { return s.Entrant }), []proto.Entrant{{Seat: 0}, {Seat: 1}})
	})
}

func TestReplaysExpireUnlessABoardNeedsThem(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		old := []room.Record{st.Run("sprint", "Ann", 100), st.Run("sprint", "Ann", 90)}
		for range store.ExpireBatch {
			old = append(old, st.Duel("Ann", "Bob"))
		}
		for i := range old {
			old[i].PlayedAt = st.Ago(31 * st.Day)
		}
		recent := st.Duel("Ann", "Bob")
		unread := st.Run("ultra", "Ann", 100)
		unread.PlayedAt = old[0].PlayedAt
		d.KeepMatches(append(old, recent, unread), st.For(st.Outcome(unread), "slow"))
		d.rank(old[0])
		d.rank(old[1])
		st.Must(t, d.Expire(t.Context(), st.Ago(30*st.Day)))

		has := st.Each([]room.Record{old[0], old[1], old[2], recent, unread}, func(r room.Record) bool { return d.round(r).HasReplay })
		st.Same(t, "replays of a beaten best, a best, an old duel, a new one and an unread run", has, []bool{false, true, false, true, true})
		st.Same(t, "replays", d.Count("replays"), 3)
		_, err := d.Replay(t.Context(), old[2].Result.Round, "")
		st.WantError(t, err, "not found")
	})
}

func TestUsersTextStaysText(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		for _, name := range []string{`'); DROP TABLE rounds; --`, `? $1 %s \ "`, "007", "1e3", "<b>雪😀", "NULL"} {
			r := st.Run("ultra", name, 100)
			o := st.Outcome(r)
			d.reward([]room.Record{r}, o)
			bests, err := d.Bests(t.Context(), st.ID(name))
			st.Must(t, err)
			names := []string{d.round(r).Standings[0].Name, d.match(o).Score[0].Name, d.profile(name, false).Name, bests[0].Name}
			st.Same(t, "names", names, []string{name, name, name, name})

			ban := proto.Ban{Target: name, Reason: name, BannedAt: st.Ago(0)}
			st.Must(t, d.Ban(t.Context(), ban))
			bans, err := d.Bans(t.Context())
			st.Must(t, err)
			st.Same(t, "bans", bans, []proto.Ban{ban})
			st.Must(t, d.Unban(t.Context(), name))
		}
	})
}

func TestBanningAgainChangesOnlyTheReason(t *testing.T) {
	onBoth(t, func(t *testing.T, d db) {
		first, second := proto.Ban{Target: "b", Reason: "spam", BannedAt: st.Ago(st.Day)}, proto.Ban{Target: "a", BannedAt: st.Ago(time.Hour)}
		for _, ban := range []proto.Ban{second, first, {Target: "b", Reason: "worse", BannedAt: st.Ago(0)}} {
			st.Must(t, d.Ban(t.Context(), ban))
		}
		bans, err := d.Bans(t.Context())
		st.Must(t, err)
		first.Reason = "worse"
		st.Same(t, "bans", bans, []proto.Ban{first, second})
		st.WantError(t, d.Unban(t.Context(), "c"), "not found")
	})
}
