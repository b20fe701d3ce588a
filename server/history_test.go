package server_test

import (
	"bytes"
	"net/http"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/engine"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/replay"
	"github.com/rowfall/rowfall/server"
	"github.com/rowfall/rowfall/server/internal/playback"
)

func roundPath(res *proto.Result) string { return "/api/v1/rounds/" + res.Round.String() }

func (s site) as(p *peer) site { return s.with("Authorization", "Bearer "+p.Token) }

func (s site) round(res *proto.Result) proto.Round {
	s.t.Helper()
	return decode[proto.Round](s.t, s.get(roundPath(res)), http.StatusOK)
}

func (s site) profile(path string) proto.Profile {
	s.t.Helper()
	return decode[proto.Profile](s.t, s.get("/api/v1/"+path), http.StatusOK)
}

func (s site) leaderboard(board string) []proto.Ranked {
	s.t.Helper()
	return decode[struct{ Entries []proto.Ranked }](s.t, s.get("/api/v1/leaderboards/"+board), http.StatusOK).Entries
}

// replay downloads a round's replay, which must verify.
func (s site) replay(res *proto.Result) (*replay.Replay, string) {
	s.t.Helper()
	a := s.get(roundPath(res) + "/replay")
	r, err := replay.Read(strings.NewReader(a.body))
	if err == nil {
		err = r.Verify()
	}
	if err != nil || !strings.HasPrefix(a.header.Get("Content-Disposition"), "attachment") {
		s.t.Fatalf("got %d %v, and error %v", a.status, a.header, err)
	}
	return r, a.body
}

// playDuel has Ann beat Bob in a new room.
func (s site) playDuel(room string) (ann, bob *peer, res *proto.Result) {
	s.t.Helper()
	ann, bob = s.duel(s.create(room))
	ann.playUntil(placed(12))
	bob.topOut()
	return ann, bob, ann.result()
}

func TestARoundCanBeFetchedTheMomentItIsTold(t *testing.T) {
	t.Parallel()
	simulate(t, server.Config{}, func(t *testing.T, s site) {
		_, _, told := s.playDuel(quickStart)
		stored := s.round(told)
		downloaded, file := s.replay(told)
		script := s.get(roundPath(told) + "/playback")
		played := decode[playback.Script](t, script, http.StatusOK)
		for _, got := range []proto.Result{stored.Result, downloaded.Result, played.Round.Result} {
			if !reflect.DeepEqual(got, *told) {
				t.Errorf("got %+v, and the players were told %+v", got, *told)
			}
		}
		if len(played.Games) != 2 || len(played.Games[0].Events) < 12 || len(played.Pieces) < 12 {
			t.Errorf("the script is %s", script.body)
		}
		if uploaded := s.request(http.MethodPost, "/api/v1/playback", file); uploaded.body != script.body {
			t.Errorf("the file plays as %s", uploaded.body)
		}
	})
}

func TestWhatIsNotThereIsNamed(t *testing.T) {
	t.Parallel()
	simulate(t, server.Config{}, func(t *testing.T, s site) {
		for _, id := range []string{uuid.NewString(), uuid.Nil.String(), "%00'%ff"} {
			for path, cause := range map[string]string{
				"rounds/" + id: "no such round", "rounds/" + id + "/replay": "no such replay", "rounds/" + id + "/playback": "no such replay",
				"players/" + id: "no such player", "leaderboards/" + id: "sprint, ultra",
			} {
				wantError(t, s.get("/api/v1/"+path), http.StatusNotFound, proto.CodeNotFound, cause)
			}
		}
		for _, method := range []string{http.MethodGet, http.MethodDelete} {
			a := s.with("Authorization", "Bearer nonsense").request(method, "/api/v1/me", "")
			wantError(t, a, http.StatusUnauthorized, proto.CodeWrongKey, "token")
		}
		wantError(t, s.get("/api/v1/players/x?before=soon"), http.StatusBadRequest, proto.CodeBadMessage, "before")
	})
}

func encoded(t *testing.T, r *replay.Replay) string {
	t.Helper()
	file, err := r.Encode()
	if err != nil {
		t.Fatal(err)
	}
	return string(file)
}

func TestABadReplayFileGetsAMessage(t *testing.T) {
	t.Parallel()
	simulate(t, server.Config{}, func(t *testing.T, s site) {
		_, _, told := s.playDuel(quickStart)
		forged, file := s.replay(told)
		forged.Result.Standings[0].Score++
		upload := func(file string) answer { return s.request(http.MethodPost, "/api/v1/playback", file) }
		for cause, file := range map[string]string{
			"not a Rowfall replay": "",
			"truncated":            file[:len(file)/2],
			"damaged":              file[:len(file)-8] + "checksum",
			"newer Rowfall":        file[:4] + "\x7f" + file[5:],
			"does not verify":      encoded(t, forged),
		} {
			wantError(t, upload(file), http.StatusBadRequest, proto.CodeBadReplay, cause)
		}
		oversized := file + strings.Repeat("x", replay.MaxSize+1-len(file))
		wantError(t, upload(oversized), http.StatusRequestEntityTooLarge, proto.CodeTooLarge, "too large")
	})
}

func TestReplaysAreRationedByTheirUnpackedSize(t *testing.T) {
	t.Parallel()
	simulate(t, server.Config{}, func(t *testing.T, s site) {
		_, _, told := s.playDuel(quickStart)
		r, _ := s.replay(told)
		r.Tracks[0] = bytes.Repeat([]byte{0xff}, replay.MaxSize*7/8)
		file := encoded(t, r)
		for _, want := range []int{http.StatusBadRequest, http.StatusBadRequest, http.StatusTooManyRequests} {
			if a := s.request(http.MethodPost, "/api/v1/playback", file); a.status != want {
				t.Errorf("a file of %d bytes got %d %s, want %d", len(file), a.status, a.body, want)
			}
		}
	})
}

func TestADelayedRoundIsAtFirstOnlyForItsPlayers(t *testing.T) {
	t.Parallel()
	simulate(t, server.Config{}, func(t *testing.T, s site) {
		ann, _, told := s.playDuel(`{"public":true,"settings":{"spectator_delay":10}}`)
		s.as(ann).replay(told)
		time.Sleep(9 * time.Second)
		for _, part := range []string{"", "/replay", "/playback"} {
			wantError(t, s.get(roundPath(told)+part), http.StatusNotFound, proto.CodeNotFound, "spectator delay")
		}
		early := s.profile("players/" + ann.ID)
		time.Sleep(time.Second)
		if s.replay(told); len(early.History) != 0 || len(s.profile("players/"+ann.ID).History) != 1 {
			t.Error("Ann's profile does not list the round from the delay's end")
		}
	})
}

func TestAPlayerSeesAndDeletesTheirOwnData(t *testing.T) {
	t.Parallel()
	simulate(t, server.Config{}, func(t *testing.T, s site) {
		ann, bob, told := s.playDuel(quickStart)
		own, public := s.as(ann).profile("me"), s.as(bob).profile("players/"+ann.ID)
		if !own.Own || len(own.History) != 1 || public.Own || len(public.History) != 0 || public.Name != "Ann" {
			t.Errorf("after a private round, Ann sees %+v and Bob sees %+v", own, public)
		}
		if a := s.as(ann).request(http.MethodDelete, "/api/v1/me", ""); a.status != http.StatusNoContent {
			t.Fatalf("got %d %s", a.status, a.body)
		}
		wantError(t, s.get("/api/v1/players/"+ann.ID), http.StatusNotFound, proto.CodeNotFound, "no such player")
		r, _ := s.replay(told)
		if winner, loser := r.Result.Standings[0], r.Result.Standings[1]; winner.Name+winner.ID != "" || loser.Name != "Bob" {
			t.Errorf("the replay is of %+v and %+v", winner, loser)
		}
		if history := s.as(bob).profile("me").History; len(history) != 1 || history[0].Rival != "" {
			t.Errorf("Bob's history is %+v", history)
		}
	})
}

func TestAnUnpausedSprintIsRankedWithItsReplay(t *testing.T) {
	t.Parallel()
	simulate(t, server.Config{}, func(t *testing.T, s site) {
		var told *proto.Result
		for _, name := range []string{"Paused", "Fair"} {
			p := s.join(s.create(`{"settings":{"mode":"sprint"}}`).URL, name)
			ready(p)
			if p.playUntil(placed(1)); name == "Paused" {
				p.must(&proto.Pause{})
				p.untilPhase(proto.Paused)
				p.must(&proto.Resume{})
			}
			p.playUntil(func(b proto.Board) bool { return b.End == engine.Finished })
			told = p.result()
		}
		r, _ := s.replay(told)
		if got := s.leaderboard("sprint"); len(got) != 1 || got[0].Round != told.Round || got[0].Value != r.Result.Standings[0].Ticks {
			t.Errorf("the board is %+v", got)
		}
	})
}

func TestARoundThatWasTakenBackStillVerifies(t *testing.T) {
	t.Parallel()
	simulate(t, server.Config{}, func(t *testing.T, s site) {
		ann, _, told := s.playDuel(quickStart)
		ann.send(&proto.Void{})
		ann.until("it is void", func(v view) bool { return v.result.Void })
		if r, _ := s.replay(told); !r.Result.Void || s.as(ann).profile("me").Totals.VersusWins != 0 {
			t.Errorf("it still counts: %+v", r.Result)
		}
	})
}
