package server_test

import (
	"fmt"
	"net/http"
	"net/url"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server"
	"github.com/rowfall/rowfall/server/internal/secret"
)

func TestABodyWorksAsWindowsToolsSaveIt(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		for _, saved := range []encoding.Encoding{
			unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		} {
			body, _ := saved.NewEncoder().String("{\r\n\"reserved\": [{\"name\":\"Zoë\"},{\"name\":\"雪😀\"}]}\r\n")
			if seats := s.Create(body).Seats; seats[0].Name != "Zoë" || seats[1].Name != "雪😀" {
				t.Errorf("in %v the seats are %+v", saved, seats)
			}
			body, _ = saved.NewEncoder().String(`{"first_to":7}`)
			resolved := harness.Decode[proto.ResolvedSettings](t, s.Request(http.MethodPost, "/api/v1/settings", body), http.StatusOK)
			if resolved.Settings.FirstTo != 7 {
				t.Errorf("in %v first_to is %d", saved, resolved.Settings.FirstTo)
			}
		}
		latin1 := s.Request(http.MethodPost, "/api/v1/rooms", "{\"password\":\"Zo\xeb\"}")
		harness.WantError(t, latin1, http.StatusBadRequest, proto.CodeBadMessage, "UTF-8")
	})
}

func TestALinkWorksAsPeoplePassItOn(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{PublicURL: "https://example.com/blocks"}, func(t *testing.T, s *harness.Server) {
		for sent, want := range map[string]string{
			"/r/K7M2QX/": "/r/K7M2QX", "/r/K7M2QX.": "/r/K7M2QX", "/r/K7M2QX),": "/r/K7M2QX", "/r/K7M2QX%20": "/r/K7M2QX",
			"/r/K7M2QX%E3%80%82": "/r/K7M2QX", "/r/K7M2QX%E2%80%8B": "/r/K7M2QX", "/R/K7M2QX": "/r/K7M2QX",
			"/w/aB-_/?obs=1": "/w/aB-_?obs=1", "/leaderboards/": "/leaderboards", "/!": "/",
		} {
			for _, base := range []string{"", "/blocks"} {
				a := s.Get(base + sent)
				if got, _ := url.Parse(a.URL); a.Status != http.StatusOK || got.RequestURI() != base+want {
					t.Errorf("%s led to %s with %d, want %s", base+sent, a.URL, a.Status, base+want)
				}
			}
		}
		harness.WantError(t, s.Get("/r/"), http.StatusNotFound, proto.CodeNotFound, "no route")
	})
}

func TestATokenGetsPastAProxyThatAsksForAPassword(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		token := secret.NewToken()
		behind := s.With("Authorization", "Basic Y2x1YjpwYXNz").With("Rowfall-Key", token)
		if id, _ := secret.ID(token); harness.Fetch[proto.Profile](behind, "/api/v1/me").ID != id {
			t.Error("it is somebody else's profile")
		}
	})
}

func TestTheAnswerSaysWhichSettingsCouldNotBeHad(t *testing.T) {
	t.Parallel()
	harness.Simulate(t, server.Config{}, func(t *testing.T, s *harness.Server) {
		for asked, want := range map[string]string{
			`{"mode":"sprint","seats":24,"first_to":3,"teams":1,"width":8}`: "map[first_to:1 seats:1]",
			`{"mode":"classic","preset":"versus"}`:                          `map[preset:"classic"]`,
			`{"seats":24,"gravity_rate":1000000,"kicks":"srs+"}`:            "map[]",
		} {
			resolved := harness.Decode[proto.ResolvedSettings](t, s.Request(http.MethodPost, "/api/v1/settings", asked), http.StatusOK)
			created := s.Create(`{"settings":` + asked + `}`)
			if got := fmt.Sprintf("%s %s", resolved.Changed, created.Changed); got != want+" "+want {
				t.Errorf("%s changed %s, want %s", asked, got, want)
			}
		}
	})
}
