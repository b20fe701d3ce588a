package server_test

import (
	"fmt"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server"
	"github.com/rowfall/rowfall/server/internal/crowd"
	"github.com/rowfall/rowfall/server/internal/secret"
	"github.com/rowfall/rowfall/server/internal/store/storetest"
)

// viewAge is how long it takes at most for news to be in the list of who is here.
const viewAge = 2 * time.Second

var behindAProxy = server.Config{AdminToken: harness.AdminToken, TrustedProxies: []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}}

// A visitor is a player with the home page open.
type visitor struct {
	site            harness.Site
	id, name, token string
}

func visitorAs(s harness.Site, as proto.Join) visitor {
	id, _ := secret.ID(as.Token)
	return visitor{s.As(as.Token), id, as.Name, as.Token}
}

func newVisitor(s harness.Site, name string) visitor {
	return visitorAs(s, proto.Join{Name: name, Token: secret.NewToken()})
}

// through returns the same player on another server.
func (v visitor) through(s harness.Site) visitor {
	v.site = s.As(v.token)
	return v
}

func (v visitor) post(path, body string) harness.Answer {
	v.site.T.Helper()
	return v.site.Request(http.MethodPost, "/api/v1/"+path, body)
}

func (v visitor) beat() proto.Presence {
	v.site.T.Helper()
	return harness.Decode[proto.Presence](v.site.T, v.post("presence", fmt.Sprintf(`{"name":%q}`, v.name)), http.StatusOK)
}

func (v visitor) hide(hidden bool) {
	v.site.T.Helper()
	wantStatus(v.site.T, v.post("me/visibility", fmt.Sprintf(`{"hidden":%t}`, hidden)), http.StatusOK)
}

// whoIsHere is what a stranger sees once all news is in.
func whoIsHere(s harness.Site) proto.Presence {
	s.T.Helper()
	time.Sleep(viewAge)
	return harness.Fetch[proto.Presence](s, "/api/v1/presence")
}

func personIn(here proto.Presence, id string) proto.Attendee {
	if i := slices.IndexFunc(here.People, func(p proto.Attendee) bool { return p.ID == id }); i >= 0 {
		return here.People[i]
	}
	return proto.Attendee{}
}

func TestHomeShowsWhoIsHereUntilTheyStopComing(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	harness.Simulate(t, server.Config{DataDir: dir}, func(t *testing.T, s *harness.Server) {
		ann, bob := visitorAs(s.Site, regular(t, dir, "Ann", 1700)), newVisitor(s.Site, "Bob")
		wantEqual(t, "the first to come counts", ann.beat().Count, 1)
		wantStatus(t, bob.post("presence", `{"name":" Bob ","doing":"searching"}`), http.StatusOK)
		wantEqual(t, "who is here", whoIsHere(s.Site), proto.Presence{Count: 2, PollSeconds: 4, People: []proto.Attendee{
			{ID: bob.id, Name: "Bob", Doing: proto.DoingSearching, Challengeable: true},
			{ID: ann.id, Name: "Ann", Rating: 1700, Doing: proto.DoingHome, Challengeable: true},
		}})
		time.Sleep(12 * time.Second)
		bob.beat()
		wantEqual(t, "who has stayed", whoIsHere(s.Site).People, []proto.Attendee{{ID: bob.id, Name: "Bob", Doing: proto.DoingHome, Challengeable: true}})

		harness.WantError(t, ann.post("presence", `{"name":"Ann","doing":"match"}`), http.StatusBadRequest, proto.CodeBadMessage, "doing must be")
		harness.WantError(t, ann.post("presence", `{}`), http.StatusBadRequest, proto.CodeBadName, "name")
		harness.WantError(t, ann.post("me/visibility", `{}`), http.StatusBadRequest, proto.CodeBadMessage, "hidden must be given")
	})
}

func TestOnlyRoomsThatExpectItAreOfferedToJoinOrWatch(t *testing.T) {
	t.Parallel()
	const sprint = `"settings":{"mode":"sprint"}`
	for name, c := range map[string]struct {
		room        string
		then        func(s harness.Site, link string, host *harness.Player)
		join, watch bool
	}{
		"public":               {room: `{"public":true}`, join: true, watch: true},
		"private":              {room: `{}`},
		"public with password": {room: `{"public":true,"password":"open"}`},
		"solo":                 {room: `{` + sprint + `}`, watch: true},
		"solo with password":   {room: `{"password":"open",` + sprint + `}`},
		"locked": {room: `{"public":true}`, then: func(_ harness.Site, _ string, host *harness.Player) {
			host.Must(&proto.Access{Locked: new(true)})
		}},
		"solo with a friend": {room: `{` + sprint + `}`, then: func(s harness.Site, link string, _ *harness.Player) { s.Join(link, "Bob") }},
		"solo after a friend": {room: `{` + sprint + `}`, then: func(s harness.Site, link string, _ *harness.Player) {
			bob := s.Join(link, "Bob")
			bob.Send(&proto.Leave{})
			time.Sleep(time.Second)
		}},
		"private turned solo": {room: `{}`, then: func(_ harness.Site, _ string, host *harness.Player) {
			host.Must(&proto.Configure{Settings: []byte(`{"mode":"sprint"}`)})
		}},
		"solo turned match": {room: `{` + sprint + `}`, then: func(_ harness.Site, _ string, host *harness.Player) {
			host.Must(&proto.Configure{Settings: []byte(`{"mode":"match"}`)})
		}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
				room := s.Create(c.room)
				ann := s.JoinAs(room.URL, proto.Join{Name: "Ann", HostKey: room.HostKey})
				if c.then != nil {
					c.then(s.Site, room.URL, ann)
				}
				s = s.Restart()
				s.Resume(s.Link(room.Code), ann)
				listed := personIn(whoIsHere(s.Site), ann.ID)
				wantEqual(t, "Ann is in", listed.Doing, proto.DoingLobby)
				wantEqual(t, "she can be watched", listed.WatchKey != "", c.watch)
				told := s.Get("/api/v1/presence").Body
				wantEqual(t, "the code is told", strings.Contains(told, room.Code), c.join)
				wantEqual(t, "the key that always works is told", strings.Contains(told, room.WatchKey), false)
			})
		})
	}
}

func TestAKeyFromTheListWorksOnlyWhileAnybodyMayWatch(t *testing.T) {
	t.Parallel()
	const sprint = `{"settings":{"mode":"sprint"}}`
	for name, c := range map[string]struct {
		room    string
		command any // nil for a friend who comes
	}{
		"a friend comes": {room: sprint},
		"a match is set": {sprint, &proto.Configure{Settings: []byte(`{"mode":"match"}`)}},
		"it is locked":   {sprint, &proto.Access{Locked: new(true)}},
		"it is unlisted": {`{"public":true}`, &proto.Access{Public: new(false)}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
				room := s.Create(c.room)
				ann := s.JoinAs(room.URL, proto.Join{Name: "Ann", HostKey: room.HostKey})
				caster, link := s.JoinAs(room.WatchURL, proto.Join{}), s.URL+"/w/"+personIn(whoIsHere(s.Site), ann.ID).WatchKey
				var strangers []*harness.Player
				for range crowd.Front + 1 {
					strangers = append(strangers, s.JoinAs(link, proto.Join{}))
				}
				if c.command == nil {
					s.Join(room.URL, "Bob")
				} else {
					ann.Must(c.command)
				}
				for _, stranger := range strangers {
					stranger.WantClosed(proto.CloseRemoved, proto.CodeKicked, "private now")
				}
				s.WantNoEntry(link, proto.Join{}, proto.CodeKicked, "private now")
				ann.Must(&proto.Say{Text: "between us"})
				wantEqual(t, "what her own watch link hears", heard(caster), []string{"between us"})
			})
		})
	}
}

func TestAQuickMatchCanBeWatchedUnlessAPlayerHides(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		ann, bob := s.Search(proto.Join{Name: "Ann"}), s.Search(proto.Join{Name: "Bob"})
		ann, bob = s.TakeSeat(ann), s.TakeSeat(bob)
		ann.UntilPhase(proto.Playing)
		here := whoIsHere(s.Site)
		key := personIn(here, bob.ID).WatchKey
		want := proto.Attendee{ID: ann.ID, Name: "Ann", Doing: proto.DoingMatch, Mode: "match", Rated: true, WatchKey: key}
		wantEqual(t, "Ann", personIn(here, ann.ID), want)
		wantEqual(t, "playing", here.Playing, 2)
		wantEqual(t, "the watched players", len(s.JoinAs(s.URL+"/w/"+key, proto.Join{}).View().Room.Players), 2)

		hider := visitorAs(s.Site, proto.Join{Name: "Bob", Token: bob.Token})
		hider.hide(true)
		want.WatchKey = ""
		wantEqual(t, "at once, and to himself", hider.beat(), proto.Presence{Count: 1, Playing: 1, PollSeconds: 4, Hidden: true, People: []proto.Attendee{want}})
		bob.Wire.Cut()
		wantEqual(t, "while his seat is held", whoIsHere(s.Site).People, []proto.Attendee{want})

		s = s.Restart()
		hider = hider.through(s.Site)
		wantEqual(t, "he hides after a restart", harness.Fetch[proto.Visibility](hider.site, "/api/v1/me/visibility").Hidden, true)
		hider.beat()
		hider.hide(false)
		wantEqual(t, "he is back", personIn(hider.beat(), bob.ID).Name, "Bob")
	})
}

func TestNobodyIsListedByANameThatAnotherGaveThem(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		room, ann := s.Create(`{"reserved":[{"name":"Loser"},{"name":"Bob"}]}`), newVisitor(s.Site, "Ann")
		s.JoinAs(room.URL, proto.Join{Token: ann.token, SeatKey: room.Seats[0].Key})
		wantEqual(t, "without a name of her own", whoIsHere(s.Site).People, []proto.Attendee{})
		ann.beat()
		wantEqual(t, "with one", personIn(whoIsHere(s.Site), ann.id).Name, "Ann")
	})
}

func TestTheBannedAreNotListed(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, behindAProxy, func(t *testing.T, s *harness.Server) {
		ann, bob := newVisitor(s.From("192.0.2.1"), "Ann"), newVisitor(s.From("192.0.2.2"), "Bob")
		ann.beat()
		bob.beat()
		wantEqual(t, "before", whoIsHere(s.Site).Count, 2)
		for _, target := range []string{ann.id, "192.0.2.2"} {
			wantStatus(t, s.As(harness.AdminToken).Request(http.MethodPost, "/api/v1/admin/bans", `{"target":"`+target+`"}`), http.StatusCreated)
		}
		wantEqual(t, "after", whoIsHere(s.Site).Count, 0)
	})
}

func TestASchoolFitsInAListThatIsCapped(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, behindAProxy, func(t *testing.T, s *harness.Server) {
		var school []visitor
		for i := range 160 {
			school = append(school, newVisitor(s.From("192.0.2.1"), fmt.Sprintf("Pupil %03d", i)))
		}
		runner := s.Join(s.Create(`{"settings":{"mode":"sprint","gravity_rate":1000}}`).URL, "Ann")
		harness.Ready(runner)
		runner.UntilPhase(proto.Playing)
		for range 2 {
			for _, pupil := range school {
				pupil.beat()
			}
		}
		newVisitor(s.From("192.0.2.2"), "Bob").beat()
		here := whoIsHere(s.Site)
		wantEqual(t, "the count", here.Count, 150+2)
		wantEqual(t, "the listed", len(here.People), 40)
		wantEqual(t, "the first of them", here.People[0].Doing, proto.DoingSolo)

		for sought, want := range map[string]int{"pupil+01": 10, school[149].id: 1, school[150].id: 0, "PUPIL": 40} {
			wantEqual(t, "found by "+sought, len(harness.Fetch[proto.Presence](s.Site, "/api/v1/presence?find="+sought).People), want)
		}
		harness.WantError(t, s.Get("/api/v1/presence?find="+strings.Repeat("a", 101)), http.StatusBadRequest, proto.CodeBadMessage, "at most 100")
	})
}

func TestWithoutItsDatabaseTheListKeepsThoseItKnowsAndAddsNobody(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	harness.Simulate(t, server.Config{DataDir: dir}, func(t *testing.T, s *harness.Server) {
		ann, bob := newVisitor(s.Site, "Ann"), newVisitor(s.Site, "Bob")
		bob.hide(true)
		ann.beat()
		storetest.Beside(t, dir).Exec("ALTER TABLE hidden_players RENAME TO elsewhere")
		bob.beat()
		wantEqual(t, "who is here", whoIsHere(s.Site).People, []proto.Attendee{{ID: ann.id, Name: "Ann", Doing: proto.DoingHome, Challengeable: true}})
	})
}

func TestTheRecordCountsDuelsFromTheCallersSide(t *testing.T) {
	storetest.OnBoth(t, func(t *testing.T, db storetest.DB) {
		for _, names := range [][]string{{"Ann", "Bob"}, {"Ann", "Bob"}, {"Bob", "Ann"}, {"Ann", "Cat"}, {"Ann", "Bob", "Cat"}} {
			db.KeepMatches(nil, storetest.Outcome(storetest.Played(`{"seats":3}`, names...)))
		}
		db.KeepMatches(nil, storetest.Reopened(storetest.Outcome(storetest.Duel("Ann", "Bob"))))
		for pair, want := range map[[2]string]proto.HeadToHead{{"Ann", "Bob"}: {Wins: 2, Losses: 1}, {"Cat", "Ann"}: {Losses: 1}, {"Ann", "Ann"}: {}} {
			got, err := db.HeadToHead(t.Context(), storetest.ID(pair[0]), storetest.ID(pair[1]))
			harness.Check(t, err)
			wantEqual(t, fmt.Sprint(pair), got, want)
		}
	})
}
