package server_test

import (
	"encoding/csv"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server"
	"github.com/rowfall/rowfall/server/internal/secret"
	"github.com/rowfall/rowfall/server/internal/store/storetest"
)

func signUp(s harness.Site, cup harness.Cup, name string) proto.EntrantKey {
	s.T.Helper()
	return harness.Decode[proto.EntrantKey](s.T, s.Request(post, cup.Path("/entrants"), fmt.Sprintf(`{"name":%q}`, name)), http.StatusCreated)
}

func entrantNames(t proto.Tournament) string {
	return strings.Join(storetest.Each(t.Entrants, func(en proto.TournamentEntrant) string { return en.Name }), " ")
}

func TestSignUpCheckInAndAStartOnTime(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		start := time.Now().Add(61 * time.Minute)
		cup := s.Found(harness.CupOf(proto.SingleElimination, 0, `,"starts_at":"`+start.Format(time.RFC3339)+`"`, ""))
		wantEqual(t, "the link", cup.OrganiserURL, s.URL+"/t/"+cup.ID+"#organiser="+cup.OrganiserKey)
		cup.Do("/list", `{"entrants":[{"name":"Listed"},{"name":"Typo"}]}`)
		undone(cup, "/entrants/e2", `{"name":"Removed"}`)
		signUp(s.Site, cup, "Absent")
		early, leaver := s.As(signUp(s.Site, cup, "Early").Key), s.As(signUp(s.Site, cup, "Leaver").Key)
		harness.WantError(t, early.Request(post, cup.Path("/me/check-in"), ""), http.StatusBadRequest, proto.CodeNotNow, "60 minutes before")
		wantEqual(t, "the list", entrantNames(cup.View()), "Listed Removed Absent Early Leaver")
		wantStatus(t, cup.Ask(remove, "/entrants/e2", ""), http.StatusNoContent)
		wantStatus(t, leaver.Request(remove, cup.Path("/me"), ""), http.StatusNoContent)

		time.Sleep(2 * time.Minute)
		wantStatus(t, early.Request(post, cup.Path("/me/check-in"), ""), http.StatusNoContent)
		wantEqual(t, "the id of a name that is claimed", signUp(s.Site, cup, "LISTED").ID, "e1")
		harness.WantError(t, s.Request(post, cup.Path("/entrants"), `{"name":"listed"}`), http.StatusBadRequest, proto.CodeBadName, "Another entrant")
		signUp(s.Site, cup, "Late")

		time.Sleep(time.Until(start) - 2*time.Second)
		wantEqual(t, "the state before the time", cup.View().State, proto.TournamentSignUp)
		time.Sleep(4 * time.Second)
		view := cup.View()
		wantEqual(t, "the list", entrantNames(view), "Listed Early Late Absent")
		wantDecided(t, view.Matches[0], "e1", proto.DecisionBye)
		wantEqual(t, "the match of the second seed", harness.Fetch[proto.OwnEntry](early, cup.Path("/me")).Match.ID, "m2")
	})
}

func TestSeeding(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		searchers := []*harness.Player{s.Search(proto.Join{Name: "Weak"}), s.Search(proto.Join{Name: "Strong"})}
		weak, strong := s.TakeSeat(searchers[0]), s.TakeSeat(searchers[1])
		for round := 0; round == 0 || !weak.Result().MatchOver; round++ {
			weak.UntilPhase(proto.Playing)
			weak.TopOut()
			weak.Until("the round is over", func(v harness.View) bool { return v.Rounds > round })
		}
		time.Sleep(time.Second)

		cup := s.Found(harness.CupOf(proto.Swiss, 2, "", ""))
		signUp(s.As(weak.Token), cup, "Weak")
		signUp(s.As(secret.NewToken()), cup, "New")
		signUp(s.As(strong.Token), cup, "Strong")
		wantEqual(t, "by rating", entrantNames(cup.Do("/seeding", `{"by":"rating"}`)), "Strong Weak P1 P2 New")
		wantEqual(t, "by hand", entrantNames(cup.Do("/seeding", `{"by":"hand","order":["e4","e2"]}`)), "New P2 Strong Weak P1")
		tops := map[string]bool{}
		for range 150 { // one of five is left out once in 10^14 runs
			tops[cup.Do("/seeding", `{"by":"random"}`).Entrants[0].ID] = true
		}
		wantEqual(t, "how many were the top seed at random", len(tops), 5)

		wantStatus(t, s.As(strong.Token).Request(remove, "/api/v1/me", ""), http.StatusNoContent)
		if names := entrantNames(cup.View()); strings.Contains(names, "Strong") || !strings.Contains(names, "Deleted player") {
			t.Errorf("after Strong deleted their data, the list is %s", names)
		}
	})
}

func TestTermsChangeOnlyWhereTheyAreNamed(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		at := time.Now().Add(2 * time.Hour).UTC().Format(time.RFC3339)
		cup := s.Found(harness.CupOf(proto.SingleElimination, 2, `,"third_place":true,"starts_at":"`+at+`"`, ""))
		want := cup.View()
		want.Revision, want.Name, want.Settings.FirstTo = want.Revision+1, "Saturday Cup", 3
		wantEqual(t, "the tournament", cup.Do("/terms", `{"name":"Saturday Cup","settings":{"first_to":3}}`), want)
		harness.WantError(t, cup.Ask(post, "/terms", `{"starts_at":"1999-01-01T00:00:00Z"}`), http.StatusBadRequest, proto.CodeBadSettings, "starts_at")
		want.Revision, want.StartsAt, want.CheckInOpen = want.Revision+1, nil, true
		wantEqual(t, "the tournament", cup.Do("/terms", `{"starts_at":null}`), want)
	})
}

func TestBadTermsNameTheirField(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		for field, cause := range map[string]string{
			`"name":" "`: "name", `"name":"` + strings.Repeat("x", 61) + `"`: "name", `"format":"ladder"`: "format",
			`"size":1`: "size", `"size":257`: "size", `"size":"8"`: `"size"`, `"size":65,"format":"round_robin"`: "size",
			`"no_show_seconds":9`: "no_show_seconds", `"no_show_seconds":0`: "no_show_seconds",
			`"starts_at":"tonight"`: "starts_at", `"starts_at":7`: "starts_at", `"starts_at":"2999-01-01T00:00:00Z"`: "starts_at",
			`"third_place":true`: "third_place", `"swiss_rounds":13`: "swiss_rounds", `"final_first_to":3`: "final_first_to",
			`"settings":{"first_to":0}`: "first_to", `"settings":{"seats":4}`: "seats", `"settings":{"nonsense":1}`: "nonsense",
			`"entrants":[{"name":"Ann"},{"name":"ann"}]`: "entrants[1].name", `"entrants":[{}]`: "entrants[0].name", `"entrants":["Ann"]`: "entrants",
		} {
			a := s.Request(post, "/api/v1/tournaments", `{"name":"Cup","format":"swiss",`+field+`}`)
			if why := harness.Decode[proto.Refusal](t, a, http.StatusBadRequest).Error.Message; !strings.Contains(why, cause) {
				t.Errorf("%s is refused with %q, which does not name %s", field, why, cause)
			}
		}
	})
}

func TestABadRequestChangesNoTournament(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		cup := s.Found(harness.CupOf(proto.SingleElimination, 4, `,"size":5`, ""))
		refuse := func(requests ...[3]string) {
			t.Helper()
			before := cup.View()
			for _, r := range requests {
				a := cup.Ask(post, r[0], r[1])
				if a.Status != http.StatusBadRequest && a.Status != http.StatusNotFound || !strings.Contains(a.Body, r[2]) {
					t.Errorf("%s %s is answered %d %s, want a refusal that names %s", r[0], r[1], a.Status, a.Body, r[2])
				}
			}
			wantEqual(t, "the tournament", cup.View(), before)
		}
		refuse([][3]string{
			{"/list", `{"entrants":[{"name":"Fits"},{"name":"Too many"}]}`, "size is 5"}, {"/list", `{"entrants":[{"name":"Fits"},{"name":"p1"}]}`, "entrants[1].name"},
			{"/entrants", `{"name":""}`, "name"}, {"/entrants", `{"name"`, "malformed"},
			{"/seeding", `{}`, "by must"}, {"/seeding", `{"by":"hand","order":["e2","e2"]}`, "order"}, {"/seeding", `{"by":"random","order":[]}`, "order"},
			{"/terms", `{"size":3}`, "size"}, {"/terms", `{"entrants":[]}`, "entrants"},
			{"/entrants/e1", `{"name":"Fine","status":"gone"}`, "status"}, {"/entrants/e1", `{"name":"P2"}`, "name"}, {"/entrants/e9", `{}`, "e9"},
			{"/matches/m1", `{"winner":"e1"}`, "not started"}, {"/end", ``, "not started"},
		}...)
		cup.Do("/start", "")
		cup.Await("m2", proto.PairingReady)
		refuse([][3]string{
			{"/start", ``, "already started"}, {"/entrants", `{"name":"Late"}`, "already started"}, {"/terms", `{}`, "already started"},
			{"/matches/m1", `{"winner":"e2"}`, "winner"}, {"/matches/m1", `{"winner":"e1","score":[0,1]}`, "score"},
			{"/matches/m1", `{"winner":"e1","replay":true}`, "replay"}, {"/matches/m1", `{"preview":1}`, `\"preview\"`}, {"/matches/m4", `{}`, "m4"},
			{"/matches/m3", `{"replay":true}`, "match"}, {"/holds/main-9", `{"held":true}`, "main-9"}, {"/stream", `{"match":"m0"}`, "match"},
			{"/holds/main-1", `{"hold":true}`, "held"}, {"/holds/main-1", ``, "held"},
		}...)
		harness.WantError(t, s.Get(cup.Path("?since=x")), http.StatusBadRequest, proto.CodeBadMessage, "since")
		wantStatus(t, s.Get("/api/v1/tournaments/"+strings.ToLower(cup.ID)), http.StatusOK)
	})
}

func TestStandingsOpenInASpreadsheet(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		cup := s.Found(`{"name":"Cup","format":"single_elimination","entrants":[{"name":"=1+1"},{"name":"Zoë, \"Z\""}]}`)
		cup.Do("/start", "")
		undone(cup, "/matches/m1", `{"winner":"e2","score":[1,2]}`)
		a := s.Get(cup.Path("/standings.csv"))
		text, marked := strings.CutPrefix(a.Body, "\ufeff")
		rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
		if err != nil || !marked || a.Header.Get("Content-Type") != "text/csv; charset=utf-8" {
			t.Fatalf("the file is %+v: %v", a, err)
		}
		wantEqual(t, "the rows", rows, [][]string{
			{"place", "name", "seed", "status", "wins", "losses", "rounds_won", "rounds_lost"},
			{"1", `Zoë, "Z"`, "2", "checked_in", "1", "0", "2", "1"}, {"2", "'=1+1", "1", "checked_in", "0", "1", "1", "2"},
		})
	})
}

func TestAPageIsToldOnlyWhatHasChanged(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		cup := startCup(s.Site, proto.SingleElimination, 16, "", "")
		cup.Await("m8", proto.PairingReady)
		since := func(revision int) proto.Tournament {
			return harness.Fetch[proto.Tournament](s.Site, cup.Path(fmt.Sprint("?since=", revision)))
		}
		seen := cup.View().Revision
		if news := since(seen); news.Since != seen || news.Entrants != nil || news.Standings != nil || len(news.Matches) > 0 {
			t.Errorf("with nothing new, the answer is %+v", news)
		}
		undone(cup, "/matches/m1", `{"winner":"e1"}`)
		news := since(seen) // at once: a page sees its own write
		wantEqual(t, "the matches that are new", storetest.Each(news.Matches, func(m proto.TournamentMatch) string { return m.ID }), []string{"m1", "m9"})
		if news.Entrants != nil || news.Standings == nil {
			t.Errorf("after a result, the answer is %+v", news)
		}
		wantEqual(t, "the answer to a page from before a restore", since(seen+100), cup.View())
	})
}

func TestAVenueHoldsTheLargestTournament(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		cup := s.Found(harness.CupOf(proto.DoubleElimination, 0, `,"size":256`, ""))
		for i := range proto.MaxEntrants {
			cup.Entrants = append(cup.Entrants, signUp(s.Site, cup, fmt.Sprint("P", i)))
		}
		cup.Do("/start", "")
		cup.Await("m128", proto.PairingReady)
		for _, en := range cup.Entrants {
			cup.Sit(en.ID)
		}
		time.Sleep(2 * time.Second)
		path := cup.Path(fmt.Sprint("?since=", cup.View().Revision))
		for range 3 {
			for range proto.MaxEntrants + 500 {
				wantStatus(t, s.Get(path), http.StatusOK)
			}
			time.Sleep(1500 * time.Millisecond)
		}
		s.Join(s.Create("").URL, "Warming up")
	})
}

func TestOneAddressHasItsShareOfTournaments(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{TrustedProxies: harness.Loopback}, func(t *testing.T, s *harness.Server) {
		small, large := harness.CupOf(proto.Swiss, 2, `,"size":2`, ""), harness.CupOf(proto.Swiss, 2, `,"size":256`, "")
		refuse := func(s harness.Site, body, cause string) {
			t.Helper()
			harness.WantError(t, s.Request(post, "/api/v1/tournaments", body), http.StatusTooManyRequests, proto.CodeRateLimited, cause)
		}
		many, big, busy := s.From("192.0.2.1"), s.From("192.0.2.2"), s.From("192.0.2.3")
		var cup harness.Cup
		for range 20 {
			cup = many.Found(small)
		}
		refuse(many, small, "at most 20")
		cup.Do("/start", "")
		cup.Do("/end", "")
		many.Found(small)

		for range 4 {
			big.Found(large)
		}
		cup = big.Found(small)
		big.Found(small)
		refuse(big, large, "yours leave 252")
		harness.WantError(t, cup.Ask(post, "/terms", `{"size":256}`), http.StatusTooManyRequests, proto.CodeRateLimited, "1280")

		for range 60 {
			wantStatus(t, busy.Found(small).Ask(remove, "", ""), http.StatusNoContent)
		}
		refuse(busy, small, "ten minutes")
	})
}

func TestLinksHaveAPreviewTitle(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		titled, hosted, locked := s.Create(`{"title":"<b>\"Club\" night"}`), s.Create(""), s.Create(`{"password":"sesame"}`)
		s.Join(hosted.URL, "Ann")
		s.JoinAs(locked.URL, proto.Join{Name: "Bob", Password: "sesame"})
		time.Sleep(time.Second)
		cup := s.Found(harness.CupOf(proto.Swiss, 0, "", ""))
		titleOf := func(link string) string {
			_, rest, _ := strings.Cut(s.Get(strings.TrimPrefix(link, s.URL)).Body, `<meta property="og:title" content="`)
			title, _, _ := strings.Cut(rest, `"`)
			return title
		}
		for link, want := range map[string]string{
			titled.URL: "&lt;b&gt;&#34;Club&#34; night", titled.WatchURL: "&lt;b&gt;&#34;Club&#34; night", hosted.URL: "Ann’s room", locked.URL: "A room",
			cup.URL: "Friday Cup", "/r/ZZZZZZ": "", "/t/ZZZZZZ": "", "/quick": "",
		} {
			wantEqual(t, "the title of "+link, titleOf(link), want)
		}
		// A title tells that a code is right, so guessing by pages is rationed like any other.
		titles := make([]string, 40)
		for i := range titles {
			titles[i] = titleOf(hosted.URL)
		}
		if rationed := slices.Index(titles, ""); rationed < 20 || rationed > 30 {
			t.Errorf("the titles ran out after %d more pages", rationed)
		}
	})
}

func TestAMatchThatAnEntrantNeverCameToLosesTheirNameWithTheirData(t *testing.T) {
	t.Parallel()
	for _, when := range []proto.PairingState{proto.PairingReady, proto.PairingOver} {
		t.Run(string(when), func(t *testing.T) {
			t.Parallel()
			harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
				cup, absent := s.Found(harness.CupOf(proto.SingleElimination, 1, `,"no_show_seconds":10`, "")), s.As(s.Guest().Token)
				signUp(absent, cup, "Zebedee")
				cup.Do("/start", "")
				cup.Await("m1", proto.PairingReady)
				harness.Ready(cup.Sit("e1"))
				cup.Await("m1", when)
				wantStatus(t, absent.Request(remove, "/api/v1/me", ""), http.StatusNoContent)
				stored := harness.Fetch[proto.StoredMatch](s.Site, "/api/v1/matches/"+cup.Await("m1", proto.PairingOver).Stored.String())
				wantEqual(t, "the names", storetest.Each(stored.Score, func(c proto.Contender) string { return c.Name }), []string{"P1", ""})
			})
		})
	}
}
