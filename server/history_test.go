package server_test

import (
	"bytes"
	"net/http"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/proto/replay"
	"github.com/rowfall/rowfall/server"
	"github.com/rowfall/rowfall/server/internal/playback"
)

// playDuel has Ann beat Bob in a new room.
func playDuel(s harness.Site, room string) (ann, bob *harness.Player, res *proto.Result) {
	s.T.Helper()
	ann, bob = s.Duel(s.Create(room))
	ann.PlayUntil(harness.Placed(12))
	bob.TopOut()
	return ann, bob, ann.Result()
}

func TestARoundCanBeFetchedTheMomentItIsTold(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		_, _, told := playDuel(s.Site, harness.StillRoom)
		stored := s.Round(told.Round)
		downloaded, file := s.Replay(told.Round)
		script := s.Get(harness.RoundPath(told.Round) + "/playback")
		played := harness.Decode[playback.Script](t, script, http.StatusOK)
		for _, got := range []proto.Result{stored.Result, downloaded.Result, played.Round.Result} {
			if !reflect.DeepEqual(got, *told) {
				t.Errorf("got %+v, and the players were told %+v", got, *told)
			}
		}
		if len(played.Games) != 2 || len(played.Games[0].Events) < 12 || len(played.Pieces) < 12 {
			t.Errorf("the script is %s", script.Body)
		}
		if uploaded := s.Request(http.MethodPost, "/api/v1/playback", file); uploaded.Body != script.Body {
			t.Errorf("the file plays as %s", uploaded.Body)
		}
	})
}

func TestWhatIsNotThereIsNamed(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		for _, id := range []string{uuid.NewString(), uuid.Nil.String(), "%00'%ff"} {
			for path, cause := range map[string]string{
				"rounds/" + id: "no such round", "rounds/" + id + "/replay": "no such replay", "rounds/" + id + "/playback": "no such replay",
				"players/" + id: "no such player", "leaderboards/" + id: "sprint, ultra",
			} {
				harness.WantError(t, s.Get("/api/v1/"+path), http.StatusNotFound, proto.CodeNotFound, cause)
			}
		}
		for _, method := range []string{http.MethodGet, http.MethodDelete} {
			a := s.With("Authorization", "Bearer nonsense").Request(method, "/api/v1/me", "")
			harness.WantError(t, a, http.StatusUnauthorized, proto.CodeWrongKey, "token")
		}
		harness.WantError(t, s.Get("/api/v1/players/x?before=soon"), http.StatusBadRequest, proto.CodeBadMessage, "before")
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
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		_, _, told := playDuel(s.Site, harness.StillRoom)
		forged, file := s.Replay(told.Round)
		forged.Result.Standings[0].Score++
		upload := func(file string) harness.Answer { return s.Request(http.MethodPost, "/api/v1/playback", file) }
		for cause, file := range map[string]string{
			"not a Rowfall replay": "",
			"truncated":            file[:len(file)/2],
			"damaged":              file[:len(file)-8] + "checksum",
			"newer Rowfall":        file[:4] + "\x7f" + file[5:],
			"does not verify":      encoded(t, forged),
		} {
			harness.WantError(t, upload(file), http.StatusBadRequest, proto.CodeBadReplay, cause)
		}
		oversized := file + strings.Repeat("x", replay.MaxSize+1-len(file))
		harness.WantError(t, upload(oversized), http.StatusRequestEntityTooLarge, proto.CodeTooLarge, "too large")
	})
}

func TestReplaysAreRationedByTheirUnpackedSize(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		_, _, told := playDuel(s.Site, harness.StillRoom)
		r, _ := s.Replay(told.Round)
		r.Tracks[0] = bytes.Repeat([]byte{0xff}, replay.MaxSize*7/8)
		file := encoded(t, r)
		for _, want := range []int{http.StatusBadRequest, http.StatusBadRequest, http.StatusTooManyRequests} {
			if a := s.Request(http.MethodPost, "/api/v1/playback", file); a.Status != want {
				t.Errorf("a file of %d bytes got %d %s, want %d", len(file), a.Status, a.Body, want)
			}
		}
	})
}

func TestReplaysAreRationedByTheirTicks(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		_, _, told := playDuel(s.Site, harness.StillRoom)
		r, _ := s.Replay(told.Round)
		r.Result.Standings[0].Ticks = replay.MaxTicks * 9 / 10
		file := encoded(t, r)
		upload := func() harness.Answer { return s.Request(http.MethodPost, "/api/v1/playback", file) }
		harness.WantError(t, upload(), http.StatusBadRequest, proto.CodeBadReplay, "does not verify")
		time.Sleep(30 * time.Second)
		harness.WantError(t, upload(), http.StatusTooManyRequests, proto.CodeRateLimited, "costly")
		time.Sleep(30 * time.Second)
		harness.WantError(t, upload(), http.StatusBadRequest, proto.CodeBadReplay, "does not verify")
	})
}

func TestADelayedRoundIsAtFirstOnlyForItsPlayers(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		ann, _, told := playDuel(s.Site, `{"public":true,"settings":{"spectator_delay":10}}`)
		s.As(ann.Token).Replay(told.Round)
		time.Sleep(9 * time.Second)
		for _, part := range []string{"", "/replay", "/playback"} {
			harness.WantError(t, s.Get(harness.RoundPath(told.Round)+part), http.StatusNotFound, proto.CodeNotFound, "spectator delay")
		}
		early := s.Profile(ann.ID)
		time.Sleep(time.Second)
		if s.Replay(told.Round); len(early.History) != 0 || len(s.Profile(ann.ID).History) != 1 {
			t.Error("Ann's profile does not list the round from the delay's end")
		}
	})
}

func TestAPlayerSeesAndDeletesTheirOwnData(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		ann, bob, told := playDuel(s.Site, harness.StillRoom)
		own, public := s.Me(ann.Token), s.As(bob.Token).Profile(ann.ID)
		if !own.Own || len(own.History) != 1 || public.Own || len(public.History) != 0 || public.Name != "Ann" {
			t.Errorf("after a private round, Ann sees %+v and Bob sees %+v", own, public)
		}
		if a := s.As(ann.Token).Request(http.MethodDelete, "/api/v1/me", ""); a.Status != http.StatusNoContent {
			t.Fatalf("got %d %s", a.Status, a.Body)
		}
		harness.WantError(t, s.Get("/api/v1/players/"+ann.ID), http.StatusNotFound, proto.CodeNotFound, "no such player")
		r, _ := s.Replay(told.Round)
		if winner, loser := r.Result.Standings[0], r.Result.Standings[1]; winner.Name+winner.ID != "" || loser.Name != "Bob" {
			t.Errorf("the replay is of %+v and %+v", winner, loser)
		}
		if history := s.Me(bob.Token).History; len(history) != 1 || history[0].Rival != "" {
			t.Errorf("Bob's history is %+v", history)
		}
	})
}

func TestAnUnpausedSprintIsRankedWithItsReplay(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		var told *proto.Result
		for _, name := range []string{"Paused", "Fair"} {
			p := s.Join(s.Create(`{"settings":{"mode":"sprint"}}`).URL, name)
			harness.Ready(p)
			if p.PlayUntil(harness.Placed(1)); name == "Paused" {
				p.Must(&proto.Pause{})
				p.UntilPhase(proto.Paused)
				p.Must(&proto.Resume{})
			}
			p.PlayUntil(harness.Humanly(harness.Finished))
			told = p.Result()
		}
		r, _ := s.Replay(told.Round)
		if got := s.Leaderboard("sprint"); len(got) != 1 || got[0].Round != told.Round || got[0].Value != r.Result.Standings[0].Ticks {
			t.Errorf("the board is %+v", got)
		}
	})
}

func TestARoundThatWasTakenBackStillVerifies(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		ann, _, told := playDuel(s.Site, harness.StillRoom)
		ann.Send(&proto.Void{})
		ann.Until("it is void", func(v harness.View) bool { return v.Result.Void })
		if r, _ := s.Replay(told.Round); !r.Result.Void || s.Me(ann.Token).Totals.VersusWins != 0 {
			t.Errorf("it still counts: %+v", r.Result)
		}
	})
}

func TestADelayedRunIsRankedOnlyAfterItsDelayThoughTheServerRestarts(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		p := s.Join(s.Create(`{"settings":{"mode":"sprint","spectator_delay":60}}`).URL, "Ann")
		harness.Ready(p)
		p.PlayUntil(harness.Humanly(harness.Finished))
		run := p.Result().Round
		time.Sleep(10 * time.Second)
		early := s.Leaderboard("sprint")
		wantEqual(t, "whether the run is unread", s.As(p.Token).Round(run).Unread, true)
		s = s.Restart()
		time.Sleep(40 * time.Second)
		if early = append(early, s.Leaderboard("sprint")...); len(early) > 0 {
			t.Errorf("within the delay, the board has %+v", early)
		}
		time.Sleep(15 * time.Second)
		if got := s.Leaderboard("sprint"); len(got) != 1 || got[0].Round != run {
			t.Errorf("after the delay, the board is %+v", got)
		}
		wantEqual(t, "whether it is unread then", s.Round(run).Unread, false)
	})
}
