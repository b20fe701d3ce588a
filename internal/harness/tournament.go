package harness

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/rowfall/rowfall/proto"
)

// A Cup is a tournament, as its organiser reaches it.
type Cup struct {
	proto.CreatedTournament
	Site Site
}

// Found makes a tournament from a request's body.
func (s Site) Found(body string) Cup {
	s.T.Helper()
	return Cup{Decode[proto.CreatedTournament](s.T, s.Request(http.MethodPost, "/api/v1/tournaments", body), http.StatusCreated), s}
}

// CupOf returns the body that asks for a tournament of entrants named from P1 on,
// whose pieces barely fall. terms and settings are more fields, each after a comma.
func CupOf(format proto.TournamentFormat, entrants int, terms, settings string) string {
	names := make([]string, entrants)
	for i := range names {
		names[i] = fmt.Sprintf(`{"name":"P%d"}`, i+1)
	}
	return fmt.Sprintf(`{"name":"Friday Cup","format":%q,"entrants":[%s]%s,"settings":{"first_to":1,"countdown":1,"gravity":"fixed","gravity_rate":1000%s}}`,
		format, strings.Join(names, ","), terms, settings)
}

// At returns the same tournament through another site.
func (c Cup) At(s Site) Cup { return Cup{c.CreatedTournament, s} }

// Path returns that of one of its routes.
func (c Cup) Path(rest string) string { return "/api/v1/tournaments/" + c.ID + rest }

// Ask sends a request with the organiser's key.
func (c Cup) Ask(method, rest, body string) Answer {
	return c.Site.As(c.OrganiserKey).Request(method, c.Path(rest), body)
}

// Do makes a change that is answered with the tournament.
func (c Cup) Do(rest, body string) proto.Tournament {
	c.Site.T.Helper()
	return Decode[proto.Tournament](c.Site.T, c.Ask(http.MethodPost, rest, body), http.StatusOK)
}

// View returns it as anybody sees it.
func (c Cup) View() proto.Tournament {
	c.Site.T.Helper()
	return Fetch[proto.Tournament](c.Site, c.Path(""))
}

// Until waits for a match of which the condition holds.
func (c Cup) Until(match, what string, holds func(proto.TournamentMatch) bool) (m proto.TournamentMatch) {
	c.Site.T.Helper()
	Eventually(c.Site.T, match+" "+what, func() bool {
		matches := c.View().Matches
		i := slices.IndexFunc(matches, func(m proto.TournamentMatch) bool { return m.ID == match })
		if i >= 0 {
			m = matches[i]
		}
		return i >= 0 && holds(m)
	})
	return m
}

// Await waits for a match to be in a state.
func (c Cup) Await(match string, state proto.PairingState) proto.TournamentMatch {
	c.Site.T.Helper()
	return c.Until(match, "is "+string(state), func(m proto.TournamentMatch) bool { return m.State == state })
}

// Own returns what the key of the entrant with an id shows.
func (c Cup) Own(entrant string) proto.OwnEntry {
	c.Site.T.Helper()
	i := slices.IndexFunc(c.Entrants, func(en proto.EntrantKey) bool { return en.ID == entrant })
	return Fetch[proto.OwnEntry](c.Site.As(c.Entrants[i].Key), c.Path("/me"))
}

// Sit takes an entrant to the match that they have to play.
func (c Cup) Sit(entrant string) *Player {
	c.Site.T.Helper()
	own := c.Own(entrant)
	return c.Site.JoinAs(c.Site.Link(own.Match.Code), proto.Join{Name: own.Name, SeatKey: own.Match.SeatKey})
}

// Play waits for a match, has the entrant on one side lose it, and returns it as it is then.
func (c Cup) Play(match string, loser int) proto.TournamentMatch {
	c.Site.T.Helper()
	m := c.Await(match, proto.PairingReady)
	players := []*Player{c.Sit(m.Entrants[0]), c.Sit(m.Entrants[1])}
	Ready(players...)
	players[loser].TopOut()
	return c.Await(match, proto.PairingOver)
}
