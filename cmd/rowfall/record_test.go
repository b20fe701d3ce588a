package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"syscall"
	"testing"

	"github.com/google/uuid"

	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/proto"
)

// A recording says what the database beside it holds, as its own server told it.
type recording struct {
	Matches []halfPlayed
	Answers map[string]map[string]any // by token, and then by path
}

// halfPlayed is a first-to-2 in its second round. The first of its players leads.
type halfPlayed struct {
	Code    string
	Rated   bool
	Rounds  [2]uuid.UUID
	Players [2]struct {
		ID, Token string
		Seat      int
		Board     progress
	}
}

type progress struct{ Ack, Pieces, Lines, Score int }

func progressOf(b proto.Board) progress { return progress{b.Ack, b.Pieces, b.Lines, b.Score} }

const recordingFile = "recording.json"

// TestRecordADataFolder is the program that writes the folders in
// testdata/releases. It uses only what the first release had.
func TestRecordADataFolder(t *testing.T) {
	t.Parallel()
	binary, dir := harness.Recording(t)
	server := harness.Launch{Binary: binary}.ServeLoopback(t)
	r := recording{Answers: map[string]map[string]any{}}

	// Ann and Bob get a rating, and Cat a place on a leaderboard.
	ann, bob := quickMatch(server, proto.Join{Name: "Ann"}, proto.Join{Name: "Bob"})
	throwRound(ann, bob, 1)
	throwRound(ann, bob, 2)
	cat := server.Join(server.Create(`{"settings":{"mode":"marathon"}}`).URL, "Cat")
	harness.Ready(cat)
	cat.PlayUntil(func(b proto.Board) bool { return b.Lines > 0 })
	cat.TopOut()
	harness.Eventually(t, "the history is stored", func() bool {
		return server.Me(bob.Token).Rating != nil && len(server.Leaderboard("marathon")) == 1
	})

	room := server.Create(`{"settings":{"first_to":2,"countdown":1,"gravity":"fixed","gravity_rate":1000}}`)
	cat, dan := server.JoinAs(room.URL, proto.Join{Name: "Cat", Token: cat.Token}), server.Join(room.URL, "Dan")
	harness.Ready(cat, dan)
	r.Matches = append(r.Matches, playHalf(cat, dan))
	r.Matches = append(r.Matches, playHalf(quickMatch(server, proto.Join{Name: "Ann", Token: ann.Token}, proto.Join{Name: "Bob", Token: bob.Token})))

	server.AwaitMetric("rowfall_results_waiting", 0)
	for _, p := range []*harness.Player{ann, bob, cat, dan} {
		r.Answers[p.Token] = answersTo(server.As(p.Token), server.Me(p.Token))
	}
	if status := server.Stop(syscall.SIGTERM); status != 0 {
		t.Fatalf("the server exited with %d", status)
	}

	text, err := json.MarshalIndent(r, "", "\t")
	harness.Check(t, err)
	harness.Check(t, os.MkdirAll(dir, 0o755))
	harness.Check(t, os.WriteFile(filepath.Join(dir, recordingFile), append(text, '\n'), 0o644))
	harness.Check(t, os.WriteFile(filepath.Join(dir, "rowfall.db"), databaseBytes(server), 0o644))
	playOnFrom(t, dir, "--data-dir="+copyOfFolder(t, dir))
}

func quickMatch(server *harness.Process, a, b proto.Join) (first, second *harness.Player) {
	server.T.Helper()
	first, second = server.Search(a), server.Search(b)
	return server.TakeSeat(first), server.TakeSeat(second)
}

func untilRound(p *harness.Player, number int) harness.View {
	p.T.Helper()
	return p.Until(fmt.Sprint("round ", number, " is on"), func(v harness.View) bool { return v.Start.Number == number && v.InPlay() })
}

// throwRound has the winner place a few pieces, and the loser top out.
func throwRound(winner, loser *harness.Player, number int) uuid.UUID {
	winner.T.Helper()
	round := untilRound(winner, number).Start.Round
	untilRound(loser, number)
	winner.PlayUntil(harness.Placed(4))
	loser.TopOut()
	return round
}

func playHalf(leader, rival *harness.Player) (m halfPlayed) {
	leader.T.Helper()
	m.Rounds[0] = throwRound(leader, rival, 1)
	for i, p := range []*harness.Player{leader, rival} {
		v := untilRound(p, 2)
		m.Code, m.Rated, m.Rounds[1] = path.Base(p.Link), v.Room.Rated, v.Start.Round
		seat := &m.Players[i]
		seat.ID, seat.Token = p.ID, p.Token
		seat.Seat = v.Start.Players[slices.IndexFunc(v.Start.Players, func(e proto.Entrant) bool { return e.ID == p.ID })].Seat
		seat.Board = progressOf(p.PlayUntil(harness.Placed(6 - 2*i)))
	}
	return m
}

// answersTo returns what the server tells a player of their past.
func answersTo(caller harness.Site, me proto.Profile) map[string]any {
	caller.T.Helper()
	paths := []string{"/api/v1/me", "/api/v1/leaderboards/marathon"}
	for _, h := range me.History {
		paths = append(paths, harness.RoundPath(h.Round))
	}
	answers := map[string]any{}
	for _, path := range paths {
		answers[path] = harness.Fetch[any](caller, path)
	}
	if rating, rated := answers["/api/v1/me"].(map[string]any)["rating"].(map[string]any); rated {
		delete(rating, "deviation") // it grows with the days
	}
	return answers
}
