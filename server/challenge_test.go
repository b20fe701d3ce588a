package server_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/internal/pgtest"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server"
	"github.com/rowfall/rowfall/server/internal/store/storetest"
)

const ratedTerms = `,"rated":true`

// arrive returns once the others can see them.
func arrive(visitors ...visitor) {
	for _, v := range visitors {
		v.beat()
	}
	time.Sleep(viewAge)
}

func annAndBob(s harness.Site) (ann, bob visitor) {
	ann, bob = newVisitor(s, "Ann"), newVisitor(s, "Bob")
	arrive(ann, bob)
	return ann, bob
}

func (v visitor) tryChallenge(to visitor, terms string) harness.Answer {
	v.site.T.Helper()
	return v.post("challenges", fmt.Sprintf(`{"to":%q,"name":%q%s}`, to.id, v.name, terms))
}

func (v visitor) challenge(to visitor, terms string) proto.Challenge {
	v.site.T.Helper()
	return harness.Decode[proto.Challenge](v.site.T, v.tryChallenge(to, terms), http.StatusCreated)
}

func (v visitor) answer(c proto.Challenge, with string) harness.Answer {
	v.site.T.Helper()
	return v.post("challenges/"+c.ID+"/"+with, "")
}

func (v visitor) accept(c proto.Challenge) proto.Challenge {
	v.site.T.Helper()
	return harness.Decode[proto.Challenge](v.site.T, v.answer(c, "accept"), http.StatusOK)
}

func (v visitor) cancel(c proto.Challenge) harness.Answer {
	v.site.T.Helper()
	return v.site.Request(http.MethodDelete, "/api/v1/challenges/"+c.ID, "")
}

// sees returns a challenge as the player is told of it, if they are.
func (v visitor) sees(c proto.Challenge) proto.Challenge {
	v.site.T.Helper()
	for _, seen := range harness.Fetch[proto.ChallengeList](v.site, "/api/v1/challenges").Challenges {
		if seen.ID == c.ID {
			return seen
		}
	}
	return proto.Challenge{}
}

func (v visitor) sit(c proto.Challenge) *harness.Player {
	v.site.T.Helper()
	c = v.sees(c)
	return v.site.JoinAs(v.site.Link(c.Code), proto.Join{Token: v.token, SeatKey: c.SeatKey})
}

// concede plays an accepted rated challenge, which the loser leaves.
func concede(c proto.Challenge, winner, loser visitor) {
	stays, leaves := winner.sit(c), loser.sit(c)
	leaves.UntilPhase(proto.Playing)
	leaves.Send(&proto.Leave{})
	stays.Until("it is decided", func(v harness.View) bool { return v.Room.Decided })
	stays.Send(&proto.Leave{})
}

func TestARatedChallengeIsPlayedAsAQuickMatch(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	harness.Simulate(t, server.Config{DataDir: dir}, func(t *testing.T, s *harness.Server) {
		ann, bob := annAndBob(s.Site)
		cat, sent := newVisitor(s.Site, "Cat"), ann.challenge(bob, ratedTerms)
		wantEqual(t, "Bob's heartbeat brings", bob.beat().Challenges, []proto.Challenge{{
			ID: sent.ID, Incoming: true, Rival: proto.Rival{ID: ann.id, Name: "Ann"},
			Rated: true, Preset: "versus", FirstTo: 2, State: proto.ChallengeOpen, Seconds: 60,
		}})
		for _, a := range []harness.Answer{ann.answer(sent, "accept"), cat.answer(sent, "accept"), cat.answer(sent, "decline"), bob.cancel(sent)} {
			harness.WantError(t, a, http.StatusNotFound, proto.CodeNotFound, "no such challenge")
		}

		s = s.Restart()
		ann, bob, cat = ann.through(s.Site), bob.through(s.Site), cat.through(s.Site)
		bobs, anns := bob.accept(sent), ann.sees(sent)
		if anns.Code != bobs.Code || anns.SeatKey == "" || anns.SeatKey == bobs.SeatKey {
			t.Fatalf("Ann has %+v, and Bob %+v", anns, bobs)
		}
		wantEqual(t, "accepting again", bob.accept(sent), bobs)
		wantEqual(t, "what Cat sees", cat.sees(sent), proto.Challenge{})
		harness.WantError(t, ann.cancel(sent), http.StatusBadRequest, proto.CodeNotNow, "accepted")
		for _, secret := range []string{anns.SeatKey, bobs.SeatKey, ann.token, bob.token} {
			wantEqual(t, "rows with a secret", storetest.Beside(t, dir).Count("challenges WHERE instr(state, '"+secret+"')"), 0)
		}

		concede(sent, ann, bob)
		if rating := s.Profile(ann.id).Rating; rating == nil || rating.Matches != 1 || rating.Change <= 0 {
			t.Errorf("Ann's rating is %+v", rating)
		}
		wantEqual(t, "Bob's record", harness.Fetch[proto.HeadToHead](bob.site, "/api/v1/players/"+ann.id+"/record"), proto.HeadToHead{Losses: 1})
	})
}

func TestAFriendlyChallengeCanBeWatchedAndReplayedAndItsRoomDoesNotLinger(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		ann, bob := annAndBob(s.Site)
		c := bob.accept(ann.challenge(bob, `,"preset":"casual","first_to":1`))
		s = s.Restart()
		ann, bob = ann.through(s.Site), bob.through(s.Site)
		winner := ann.sit(c)
		wantEqual(t, "Ann before Bob has come", personIn(whoIsHere(s.Site), ann.id), proto.Attendee{ID: ann.id, Name: "Ann", Doing: proto.DoingLobby, Mode: "match"})
		loser := bob.sit(c)
		watcher := s.JoinAs(s.URL+"/w/"+personIn(whoIsHere(s.Site), ann.id).WatchKey, proto.Join{})
		wantEqual(t, "the watched players", len(watcher.View().Room.Players), 2)
		for match := 1; match <= 2; match++ {
			harness.Ready(winner, loser)
			loser.Until("a round is on", func(v harness.View) bool { return v.Room.Phase == proto.Playing && v.Result == nil })
			loser.TopOut()
			winner.Until("the match is over", func(v harness.View) bool { return v.Rounds == match && v.Room.Phase == proto.Lobby })
		}
		wantEqual(t, "the preset", winner.View().Room.Settings.Preset, "casual")
		wantEqual(t, "Ann's record", harness.Fetch[proto.HeadToHead](ann.site, "/api/v1/players/"+bob.id+"/record"), proto.HeadToHead{Wins: 2})
		wantEqual(t, "her rating", s.Profile(ann.id).Rating, nil)
		winner.Wire.Cut()
		loser.Wire.Cut()
		time.Sleep(6 * time.Minute)
		s.WantMetric("rowfall_rooms", 0)
	})
}

func TestAChallengeThatCannotBeSentSaysWhy(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	harness.Simulate(t, server.Config{DataDir: dir}, func(t *testing.T, s *harness.Server) {
		ann, bob := annAndBob(s.Site)
		hider, champion := newVisitor(s.Site, "Cat"), visitorAs(s.Site, regular(t, dir, "Dan", 2001))
		hider.hide(true)
		arrive(hider, champion)
		for _, c := range []struct {
			to                 visitor
			terms, code, cause string
		}{
			{visitor{id: "Bob"}, "", proto.CodeBadMessage, "a player's id"},
			{ann, "", proto.CodeBadMessage, "yourself"},
			{bob, `,"first_to":100`, proto.CodeBadSettings, "first_to"},
			{bob, ratedTerms + `,"preset":"casual"`, proto.CodeBadSettings, "as a quick match"},
			{champion, ratedTerms, proto.CodeNotNow, "within 500 points"},
		} {
			harness.WantError(t, ann.tryChallenge(c.to, c.terms), http.StatusBadRequest, c.code, c.cause)
		}
		for _, away := range []visitor{hider, newVisitor(s.Site, "Eve")} {
			harness.WantError(t, ann.tryChallenge(away, ""), http.StatusNotFound, proto.CodeNotFound, "not here")
		}
		wantEqual(t, "the champion's rating", ann.challenge(champion, "").Rival.Rating, 2001)
		harness.WantError(t, ann.tryChallenge(bob, ""), http.StatusBadRequest, proto.CodeNotNow, "Cancel it first")
		harness.WantError(t, champion.tryChallenge(ann, ""), http.StatusBadRequest, proto.CodeNotNow, "challenged you already")
	})
}

func TestAProgramIsMarkedAndHasNoRatedChallenge(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		beating, seated := newVisitor(s.Site, "Beating"), newVisitor(s.Site, "Seated")
		wantStatus(t, beating.post("presence", `{"name":"Beating","program":true}`), http.StatusOK)
		s.JoinAs(s.Create("{}").URL, proto.Join{Name: seated.name, Token: seated.token, Program: true})
		seated.beat()
		ann, bob := annAndBob(s.Site)
		wantRefused := func(a harness.Answer) {
			t.Helper()
			harness.WantError(t, a, http.StatusForbidden, proto.CodeForbidden, "program cannot be rated")
		}
		for _, program := range []visitor{beating, seated} {
			wantEqual(t, program.name+" is marked", personIn(ann.beat(), program.id).Program, true)
			wantRefused(ann.tryChallenge(program, ratedTerms))
			wantRefused(program.tryChallenge(ann, ratedTerms))
		}
		wantRefused(bob.tryChallenge(ann, ratedTerms+`,"program":true`))
		sent := ann.challenge(bob, ratedTerms)
		wantRefused(bob.post("challenges/"+sent.ID+"/accept", `{"program":true}`))
		wantEqual(t, "after that", ann.sees(sent).State, proto.ChallengeOpen)
		wantEqual(t, "the rival in a friendly one", ann.accept(beating.challenge(ann, "")).Rival.Program, true)
	})
}

func TestNobodyCanBePestered(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		ann, bob := annAndBob(s.Site)
		wait := func(d time.Duration) {
			time.Sleep(d)
			arrive(bob)
		}
		declined := ann.challenge(bob, "")
		wantStatus(t, bob.answer(declined, "decline"), http.StatusNoContent)
		wantEqual(t, "the first", ann.sees(declined).State, proto.ChallengeDeclined)
		harness.WantError(t, ann.tryChallenge(bob, ""), http.StatusTooManyRequests, proto.CodeRateLimited, "just declined")
		wait(2 * time.Minute)
		wantEqual(t, "the first, later", ann.sees(declined), proto.Challenge{})

		cancelled := ann.challenge(bob, "")
		wantStatus(t, ann.cancel(cancelled), http.StatusNoContent)
		harness.WantError(t, bob.answer(cancelled, "accept"), http.StatusBadRequest, proto.CodeNotNow, "cancelled")
		expired := ann.challenge(bob, "")
		wait(time.Minute)
		wantEqual(t, "the third", ann.sees(expired).State, proto.ChallengeExpired)
		harness.WantError(t, bob.answer(expired, "accept"), http.StatusBadRequest, proto.CodeNotNow, "expired")
		harness.WantError(t, ann.tryChallenge(bob, ""), http.StatusTooManyRequests, proto.CodeRateLimited, "last 3 challenges")

		wait(7 * time.Minute)
		last := ann.challenge(bob, "")
		for range 4 {
			newVisitor(s.Site, "Cat").challenge(bob, "")
		}
		harness.WantError(t, newVisitor(s.Site, "Dan").tryChallenge(bob, ""), http.StatusBadRequest, proto.CodeNotNow, "5 challenges waiting")
		bob.hide(true)
		wantEqual(t, "once Bob hides", ann.sees(last).State, proto.ChallengeDeclined)
	})
}

func TestTwoFriendsHaveFiveRatedChallengesADay(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	harness.Simulate(t, server.Config{DataDir: dir}, func(t *testing.T, s *harness.Server) {
		ann, bob := annAndBob(s.Site)
		for range 5 {
			concede(bob.accept(ann.challenge(bob, ratedTerms)), ann, bob)
			ann, bob = bob, ann
			arrive(ann, bob)
		}
		time.Sleep(11 * time.Minute)
		arrive(ann, bob)
		harness.WantError(t, ann.tryChallenge(bob, ratedTerms), http.StatusTooManyRequests, proto.CodeRateLimited, "5 rated challenges in a day")
		wantStatus(t, ann.cancel(ann.challenge(bob, "")), http.StatusNoContent)
		storetest.Beside(t, dir).Exec(fmt.Sprint("UPDATE challenges SET kept_to = kept_to - ", (24 * time.Hour).Milliseconds()))
		ann.challenge(bob, ratedTerms)
	})
}

func TestAPlayerHasOneRatedMatchAtATime(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		ann, bob := annAndBob(s.Site)
		cat := newVisitor(s.Site, "Cat")
		first, other := ann.challenge(bob, ratedTerms), cat.challenge(bob, ratedTerms)
		code := bob.accept(first).Code
		wantEqual(t, "Cat's", cat.sees(other).State, proto.ChallengeCancelled)
		wantEqual(t, "a search leads to", s.Search(proto.Join{Name: "Ann", Token: ann.token}).Matched().Code, code)
		again := cat.challenge(bob, ratedTerms)
		harness.WantError(t, bob.answer(again, "accept"), http.StatusBadRequest, proto.CodeNotNow, "Bob has a rated match to finish")
		wantEqual(t, "Cat's second", cat.sees(again).State, proto.ChallengeOpen)
	})
}

func TestAnyNodeShowsWhoIsHereAndTakesTheirChallenges(t *testing.T) {
	t.Parallel()
	nodes := harness.StartCluster(t, 2, server.Config{DatabaseURL: pgtest.Database(t)})
	first, second := nodes[0].Site, nodes[1].Site
	ann, bob, cat := newVisitor(first, "Ann"), newVisitor(second, "Bob"), newVisitor(first, "Cat")
	room := first.Create(`{"public":true}`)
	dan := second.Join(second.Link(room.Code), "Dan")
	harness.Eventually(t, "both nodes count each player once", func() bool {
		agreed := true
		for _, v := range []visitor{ann, ann.through(second), bob, cat} {
			here := v.beat()
			agreed = agreed && here.Count == 4 && personIn(here, dan.ID).WatchKey != ""
		}
		return agreed
	})
	for _, node := range nodes {
		watcher := node.JoinAs(node.URL+"/w/"+personIn(ann.beat(), dan.ID).WatchKey, proto.Join{})
		wantEqual(t, "who is watched", watcher.View().Room.Players[0].ID, dan.ID)
	}

	// Bob accepts two at once, on two nodes.
	sent := []proto.Challenge{ann.challenge(bob, ratedTerms), cat.challenge(bob, ratedTerms)}
	answers := make([]harness.Answer, len(sent))
	var accepting sync.WaitGroup
	for i, c := range sent {
		accepting.Go(func() {
			answers[i], _ = nodes[i].As(bob.token).TryRequest(http.MethodPost, "/api/v1/challenges/"+c.ID+"/accept", "")
		})
	}
	accepting.Wait()
	won := slices.IndexFunc(answers, func(a harness.Answer) bool { return a.Status == http.StatusOK })
	if won < 0 || !strings.Contains(answers[1-won].Body, proto.CodeNotNow) {
		t.Fatalf("the answers are %+v", answers)
	}
	rival := []visitor{ann, cat}[won].through(second)
	harness.Eventually(t, "both are told", func() bool { return rival.sees(sent[won]).SeatKey != "" && bob.sees(sent[won]).SeatKey != "" })
	concede(sent[won], rival, bob)
}

func TestABlockEndsChallengesEitherWay(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		ann, bob := annAndBob(s.Site)
		open := bob.challenge(ann, "")
		wantStatus(t, ann.post("me/blocks/"+bob.id, ""), http.StatusNoContent)
		wantEqual(t, "the one that was open", ann.sees(open), proto.Challenge{})
		wantStatus(t, ann.answer(open, "accept"), http.StatusNotFound)
		for _, pair := range [][2]visitor{{ann, bob}, {bob, ann}} {
			harness.WantError(t, pair[0].tryChallenge(pair[1], ""), http.StatusNotFound, proto.CodeNotFound, "not here")
			wantEqual(t, "who is listed", storetest.Each(pair[0].beat().People, func(p proto.Attendee) string { return p.ID }), []string{pair[0].id})
		}
	})
}

func TestChallengesAndHidingGoWithAPlayersData(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	harness.Simulate(t, server.Config{DataDir: dir}, func(t *testing.T, s *harness.Server) {
		ann, bob := annAndBob(s.Site)
		c := ann.challenge(bob, "")
		ann.hide(true)
		wantStatus(t, ann.site.Request(http.MethodDelete, "/api/v1/me", ""), http.StatusNoContent)
		time.Sleep(viewAge)
		wantEqual(t, "her challenge", bob.sees(c), proto.Challenge{})
		db := storetest.Beside(t, dir)
		wantEqual(t, "rows", db.Count("challenges")+db.Count("hidden_players"), 0)
	})
}
