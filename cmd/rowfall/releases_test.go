package main

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/uuid"

	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/internal/pgtest"
	"github.com/rowfall/rowfall/proto"
)

func TestMatchesThatAReleaseBeganArePlayedToTheirEnd(t *testing.T) {
	t.Parallel()
	folders, err := filepath.Glob("testdata/releases/*")
	if err != nil || len(folders) == 0 {
		t.Fatalf("no release has left a folder: %v", err)
	}
	for _, dir := range folders {
		t.Run(filepath.Base(dir)+" in place", func(t *testing.T) {
			t.Parallel()
			playOnFrom(t, dir, "--data-dir="+copyOfFolder(t, dir))
		})
		t.Run(filepath.Base(dir)+" moved to PostgreSQL", func(t *testing.T) {
			t.Parallel()
			database := "--database-url=" + pgtest.Database(t)
			harness.Command(t, "restore", database, filepath.Join(copyOfFolder(t, dir), "rowfall.db")).Output()
			playOnFrom(t, dir, database)
		})
	}
}

// copyOfFolder spares a fixture the files that SQLite puts beside a database.
func copyOfFolder(t *testing.T, dir string) string {
	t.Helper()
	copied := t.TempDir()
	harness.Check(t, os.CopyFS(copied, os.DirFS(dir)))
	return copied
}

// playOnFrom holds today's server to the recording in dir. The flag names its database.
func playOnFrom(t *testing.T, dir, database string) {
	var r recording
	text, err := os.ReadFile(filepath.Join(dir, recordingFile))
	harness.Check(t, err)
	harness.Check(t, json.Unmarshal(text, &r))
	if len(r.Matches) != 2 || r.Matches[0].Rated || !r.Matches[1].Rated || len(r.Answers) == 0 {
		t.Fatalf("want a friendly match, a rated one and a history: %+v", r)
	}
	server := harness.StartProcess(t, database, keepReplays, exemptLoopback)
	before := map[string]proto.Profile{}
	for token, answers := range r.Answers {
		wantAnswers(server, token, answers)
		before[token] = server.Me(token)
	}

	var stored []proto.StoredMatch
	for _, m := range r.Matches {
		stored = append(stored, m.wantOnRecord(server, m.finish(server), before))
	}
	server.Stop(syscall.SIGKILL)
	server = server.Restart()
	for i, m := range r.Matches {
		if diff := cmp.Diff(stored[i], m.wantOnRecord(server, stored[i].ID, before)); diff != "" {
			t.Errorf("a restart changed the match (-before +after):\n%s", diff)
		}
	}
}

// finish brings the players back, lets the leader win, and returns the match's id.
func (m *halfPlayed) finish(server *harness.Process) uuid.UUID {
	t := server.T
	t.Helper()
	var players [2]*harness.Player
	for i, was := range m.Players {
		players[i] = server.JoinAs(server.Link(m.Code), proto.Join{Token: was.Token})
		v := players[i].UntilBoard()
		if is := progressOf(v.Own); is != was.Board || v.Start.Round != m.Rounds[1] {
			t.Errorf("%s came back to %+v in round %s, want %+v in %s", players[i].Name, is, v.Start.Round, was.Board, m.Rounds[1])
		}
	}
	players[0].PlayUntil(harness.Placed(m.Players[0].Board.Pieces + 2))
	players[1].TopOut()
	return players[0].Until("the match has an outcome", func(v harness.View) bool { return v.Room.Match != uuid.Nil }).Room.Match
}

// wantOnRecord checks that the match is stored with both its rounds, and what it
// did to the profiles that its players had before.
func (m *halfPlayed) wantOnRecord(server *harness.Process, id uuid.UUID, before map[string]proto.Profile) (match proto.StoredMatch) {
	t := server.T
	t.Helper()
	harness.Eventually(t, "the match is stored, and rated if it counts", func() bool {
		match = harness.Await[proto.StoredMatch](server.Site, "/api/v1/matches/"+id.String())
		return !match.Rated || match.Score[0].Rating != nil
	})
	if match.Revision != 1 || match.Ending != proto.EndingWon || match.Rated != m.Rated || len(match.Score) != 2 ||
		!slices.Equal(match.Winners, []int{m.Players[0].Seat}) || !slices.Equal(match.Rounds, m.Rounds[:]) {
		t.Fatalf("the match is %+v, want it won in the rounds %v", match, m.Rounds)
	}
	var pieces [2]int // by seat
	for _, id := range m.Rounds {
		verifyRound(server, id)
		round := server.Round(id)
		if round.Match != match.ID {
			t.Errorf("round %s counts in match %s, want %s", id, round.Match, match.ID)
		}
		for _, s := range round.Standings {
			pieces[s.Seat] += s.Pieces
		}
	}
	for i, p := range m.Players {
		part, won := match.Score[p.Seat], i == 0
		if part.ID != p.ID || part.Won != won || part.Wins != 2-2*i || part.Figures.Pieces != pieces[p.Seat] {
			t.Errorf("seat %d has %+v, want %s with %d wins and %d pieces", p.Seat, part, p.ID, 2-2*i, pieces[p.Seat])
		}
		was, is := before[p.Token], server.Me(p.Token)
		if len(is.History) != len(was.History)+1 || is.Totals.Rounds != was.Totals.Rounds+1 || len(is.Matches) != len(was.Matches)+1 || is.Matches[0].ID != match.ID {
			t.Errorf("the profile was %+v and is %+v, want one more round and one more match", was, is)
		}
		for _, old := range was.History {
			if !slices.ContainsFunc(is.History, func(h proto.HistoryEntry) bool { return h.Round == old.Round && h.Won == old.Won }) {
				t.Errorf("round %s has left %s's history", old.Round, is.Name)
			}
		}
		switch {
		case m.Rated:
			wantRatedOnce(t, part, was.Rating, is.Rating)
		case part.Rating != nil || is.Rating != nil:
			t.Errorf("a friendly match gave %s the rating %+v", is.Name, is.Rating)
		}
	}
	return match
}

func wantRatedOnce(t *testing.T, part proto.Contender, was, is *proto.Rating) {
	t.Helper()
	const rounding = 1e-6
	if is.Matches != was.Matches+1 || is.Rating == was.Rating || (is.Rating > was.Rating) != part.Won ||
		math.Abs(part.Rating.After-is.Rating) > rounding || math.Abs(was.Rating+part.Rating.Change-is.Rating) > rounding {
		t.Errorf("%s's rating went from %+v to %+v, and the match says %+v", part.Name, was, is, part.Rating)
	}
}
