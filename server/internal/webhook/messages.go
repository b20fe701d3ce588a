package webhook

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/tournament/event"
)

// A message is an event of Standard Webhooks, and at once a message of Discord's.
type message struct {
	Type      string    `json:"type"`
	Timestamp time.Time `json:"timestamp"`
	Data      data      `json:"data"`

	Content         string `json:"content"`
	AllowedMentions struct {
		Parse [0]string `json:"parse"`
	} `json:"allowed_mentions"`
	Flags int `json:"flags"`
}

const (
	suppressEmbeds = 4
	// maxNamed keeps the content within Discord's 2,000 characters, however many share a place.
	maxNamed = 4
)

type data struct {
	Tournament string                    `json:"tournament"`
	Name       string                    `json:"name"`
	URL        string                    `json:"url"`
	Entrants   []proto.TournamentEntrant `json:"entrants"` // those that the rest names
	Stage      *proto.TournamentStage    `json:"stage,omitempty"`
	Match      *proto.TournamentMatch    `json:"match,omitempty"`
	Standings  []proto.Placing           `json:"standings,omitempty"`
	CutShort   bool                      `json:"cut_short,omitempty"`
}

// messages returns the bodies that tell of a change.
func messages(c event.Change, baseURL string, now time.Time) (bodies []string) {
	t := c.After
	add := func(kind string, d data, tell func(*data) string) {
		d.Tournament, d.Name, d.URL = t.ID, t.Name, baseURL+"/t/"+t.ID
		m := message{Type: kind, Timestamp: now.UTC(), Data: d, Content: quoted(t.Name) + tell(&d) + " <" + d.URL + ">", Flags: suppressEmbeds}
		body, _ := json.Marshal(m) // plain data
		bodies = append(bodies, string(body))
	}
	for _, m := range c.Decided() {
		add("match.over", ofMatch(t, m), (*data).result)
	}
	for _, m := range c.Readied() {
		add("match.ready", ofMatch(t, m), (*data).call)
	}
	if c.Concluded() {
		add("tournament.over", data{Entrants: t.Entrants, Standings: t.Standings, CutShort: t.CutShort}, (*data).podium)
	}
	return bodies
}

func ofMatch(t *proto.Tournament, m proto.TournamentMatch) data {
	return data{
		Match:    &m,
		Stage:    &t.Stages[slices.IndexFunc(t.Stages, func(s proto.TournamentStage) bool { return s.ID == m.Stage })],
		Entrants: slices.DeleteFunc(slices.Clone(t.Entrants), func(en proto.TournamentEntrant) bool { return !slices.Contains(m.Entrants, en.ID) }),
	}
}

func (d *data) nameOf(id string) string {
	return quoted(d.Entrants[slices.IndexFunc(d.Entrants, func(en proto.TournamentEntrant) bool { return en.ID == id })].Name)
}

func (d *data) call() string {
	return fmt.Sprintf(" · %s: %s and %s, your match is ready.", d.Stage.Name, d.nameOf(d.Match.Entrants[0]), d.nameOf(d.Match.Entrants[1]))
}

func (d *data) result() string {
	won, lost := d.Match.Sides[0], d.Match.Sides[1]
	if d.Match.Winner == lost.Entrant {
		won, lost = lost, won
	}
	winner, loser, how := d.nameOf(won.Entrant), d.nameOf(lost.Entrant), fmt.Sprintf("%d–%d", won.Wins, lost.Wins)
	switch {
	case d.Match.Winner == "":
		return fmt.Sprintf(" · %s: neither %s nor %s plays on.", d.Stage.Name, winner, loser)
	case d.Match.Decision == proto.DecisionAwarded:
		how = "by the organiser's ruling"
	case d.Match.Decision != proto.DecisionPlayed:
		how = "by " + string(d.Match.Decision)
	}
	return fmt.Sprintf(" · %s: %s beat %s %s.", d.Stage.Name, winner, loser, how)
}

func (d *data) podium() string {
	if d.CutShort {
		return " has been ended early."
	}
	lines := []string{" is over."}
	for _, p := range d.Standings[:min(len(d.Standings), maxNamed)] {
		if p.Place >= 1 && p.Place <= 3 {
			lines = append(lines, []string{"1st ", "2nd ", "3rd "}[p.Place-1]+d.nameOf(p.Entrant))
		}
	}
	return strings.Join(append(lines, "Standings:"), "\n")
}

// Within backticks a chat formats and links nothing. A mention is broken as well, for
// a receiver that passes the content on without allowed_mentions.
var defuser = strings.NewReplacer("`", "'", "@", "@\u200b", "<", "‹")

func quoted(name string) string { return "`" + defuser.Replace(name) + "`" }
