package server_test

import (
	"context"
	"net/http"
	"net/url"
	"testing"

	"github.com/oauth2-proxy/mockoidc"

	"github.com/rowfall/rowfall/internal/harness"
	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server"
	"github.com/rowfall/rowfall/server/internal/store/storetest"
)

// withProvider starts a closed server, and a provider on loopback.
func withProvider(t *testing.T, domains ...string) (*harness.Server, *mockoidc.MockOIDC) {
	provider, err := mockoidc.Run()
	harness.Check(t, err)
	t.Cleanup(func() { _ = provider.Shutdown() })
	config := closed()
	config.SignIn = server.SignIn{Issuer: provider.Issuer(), ClientID: provider.ClientID, ClientSecret: provider.ClientSecret + "\n", EmailDomains: domains}
	return harness.Start(t, config), provider
}

// visit goes to the provider as a browser would, and returns what it is sent back with.
func visit(s harness.Site, provider *mockoidc.MockOIDC, user mockoidc.MockUser) proto.SignInReturn {
	t := s.T
	t.Helper()
	provider.QueueUser(&user)
	start := harness.Decode[proto.SignInStart](t, s.Post("/api/v1/sign-in", nil), http.StatusOK)
	back, err := url.Parse(harness.At(t, start.URL).Get("").URL)
	harness.Check(t, err)
	wantEqual(t, "the page", back.Path, "/join")
	return proto.SignInReturn{Code: back.Query().Get("code"), State: back.Query().Get("state"), Secret: start.Secret}
}

const finishSignIn = "/api/v1/sign-in/finish"

func TestSigningInKeepsAGuestsIdentityAndFindsItFromAnyDevice(t *testing.T) {
	t.Parallel()
	s, provider := withProvider(t)
	signIn := func(token, subject, name string) proto.Credential {
		back := visit(s.Site, provider, mockoidc.MockUser{Subject: subject, PreferredUsername: name})
		return harness.Decode[proto.Credential](t, s.As(token).Post(finishSignIn, back), http.StatusOK)
	}
	ann := s.Guest()
	wantEqual(t, "the guest after signing in", signIn(ann.Token, "1", "ann@example.com"), ann)
	s.As(ann.Token).Create("{}")
	for _, token := range []string{"", s.Guest().Token} {
		second := signIn(token, "1", "renamed")
		if a := s.Account(second.Token); a.ID != ann.ID || a.Name != "ann" || !a.SignedIn || second.Token == ann.Token {
			t.Errorf("another device has %+v", a)
		}
	}
	if a := s.Account(signIn(ann.Token, "2", "Ann").Token); a.ID == ann.ID || a.Name != "" || !a.Member || len(a.Devices) != 1 {
		t.Errorf("somebody else on her device has %+v", a)
	}
	s.Change(ann.ID, proto.PlayerChange{Member: new(false)})
	wantStatus(t, s.As(signIn("", "1", "").Token).Get("/api/v1/me"), http.StatusForbidden)
}

func TestDeletingOnesDataAndSigningInAgainUndoesNothingThatAModeratorDid(t *testing.T) {
	t.Parallel()
	s, provider := withProvider(t)
	admin := s.As(harness.AdminToken)
	try := func(subject string) harness.Answer {
		return s.Post(finishSignIn, visit(s.Site, provider, mockoidc.MockUser{Subject: subject}))
	}
	signIn := func(subject string) proto.Credential {
		return harness.Decode[proto.Credential](t, try(subject), http.StatusOK)
	}
	was := map[string]proto.Credential{}
	for _, subject := range []string{"banned", "muted", "removed", "blameless"} {
		was[subject] = signIn(subject)
	}
	wantStatus(t, admin.Post("/api/v1/admin/bans", proto.Ban{Target: was["banned"].ID}), http.StatusCreated)
	s.Change(was["muted"].ID, proto.PlayerChange{MuteSeconds: new(3600)})
	s.Change(was["removed"].ID, proto.PlayerChange{Member: new(false)})
	for _, c := range was {
		for range 2 {
			wantStatus(t, s.As(c.Token).Request(http.MethodDelete, "/api/v1/me", ""), http.StatusNoContent)
		}
	}
	wantEqual(t, "a blameless player's sign-in is kept", s.Account(was["blameless"].Token).SignedIn, false)

	harness.WantError(t, try("banned"), http.StatusForbidden, proto.CodeBanned, "did not end that")
	wantStatus(t, admin.Request(http.MethodDelete, "/api/v1/admin/bans/"+was["banned"].ID, ""), http.StatusNoContent)
	for subject, c := range was {
		signIn(subject)
		now := s.Account(signIn(subject).Token)
		wantEqual(t, subject+" is the same player", now.ID == c.ID, false)
		wantEqual(t, subject+" is a member", now.Member, subject != "removed")
		wantEqual(t, subject+" is muted", !now.MutedUntil.IsZero(), subject == "muted")
	}
}

func TestASignInCountsOnlyOnceAndInTheBrowserThatBeganIt(t *testing.T) {
	t.Parallel()
	s, provider := withProvider(t)
	theirs, own := visit(s.Site, provider, mockoidc.MockUser{Subject: "1"}), visit(s.Site, provider, mockoidc.MockUser{Subject: "2"})
	harness.WantError(t, s.Post(finishSignIn, proto.SignInReturn{Code: theirs.Code, State: theirs.State, Secret: own.Secret}),
		http.StatusBadRequest, proto.CodeBadMessage, "another tab")
	wantStatus(t, s.Post(finishSignIn, proto.SignInReturn{Code: theirs.Code, State: own.State, Secret: own.Secret}), http.StatusUnauthorized)
	wantStatus(t, s.Post(finishSignIn, own), http.StatusOK)
	wantStatus(t, s.Post(finishSignIn, own), http.StatusUnauthorized)
	for _, secret := range []string{own.Code, own.Secret, provider.ClientSecret} {
		wantEqual(t, "a secret in the log", s.Log.Contains(secret), false)
	}

	late := visit(s.Site, provider, mockoidc.MockUser{Subject: "3"})
	harness.Check(t, provider.Shutdown())
	harness.WantError(t, s.Post(finishSignIn, late), http.StatusServiceUnavailable, proto.CodeUnavailable, "sign-in service")
}

func TestOnlyVerifiedAddressesOfTheOperatorsDomainsSignIn(t *testing.T) {
	t.Parallel()
	s, provider := withProvider(t, " @School.example")
	for _, c := range []struct {
		email    string
		verified bool
		status   int
	}{
		{"ann@school.example", true, http.StatusOK}, {"ann@school.example", false, http.StatusForbidden}, {"", true, http.StatusForbidden},
		{"ann@notschool.example", true, http.StatusForbidden}, {"ann@school.example@other.example", true, http.StatusForbidden},
	} {
		wantStatus(t, s.Post(finishSignIn, visit(s.Site, provider, mockoidc.MockUser{Subject: "1", Email: c.email, EmailVerified: c.verified})), c.status)
	}
}

func TestAnEmailDomainThatIsNoneIsRefusedAtTheStart(t *testing.T) {
	t.Parallel()
	for _, domain := range []string{"a.example b.example", "a.example;b.example", "*.a.example", ".a.example", "ann@a.example", "https://a.example", "@"} {
		config := server.Config{Addr: "127.0.0.1:0", DataDir: t.TempDir()}
		config.SignIn = server.SignIn{Issuer: "http://127.0.0.1:1", ClientID: "rowfall", EmailDomains: []string{domain}}
		ctx, stop := context.WithCancel(t.Context())
		config.OnReady = func(string, string) { stop() }
		storetest.WantError(t, server.Run(ctx, config), "e-mail domain must look like")
		stop()
	}
}
