// Package signin asks an OpenID Connect provider who somebody is.
//
// It keeps nothing between the start and the return. The browser holds one secret,
// from which the state, the nonce and the PKCE verifier all follow, so any node
// can finish what another began.
package signin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/secret"
)

// timeout is how long the provider may take over one step.
const timeout = 10 * time.Second

var (
	errUnreachable = proto.Refuse(proto.CodeUnavailable, "provider_unreachable", "The sign-in service cannot be reached. Try again soon.")
	errState       = proto.Refuse(proto.CodeBadMessage, "sign_in_elsewhere", "This sign-in was begun in another tab or browser. Sign in again.")
	errRefused     = proto.Refuse(proto.CodeWrongKey, "sign_in_refused", "The sign-in service did not confirm who you are. Sign in again.")
)

// A Provider is safe for concurrent use.
type Provider struct {
	Issuer, ClientID, ClientSecret string
	// Domains, if there are any, are those of the e-mail addresses that are let in.
	Domains []string
	Log     *slog.Logger

	known atomic.Pointer[oidc.Provider]
}

// A Person is whom the provider has vouched for.
type Person struct {
	Subject string // the same each time, and nobody else's at any provider
	Name    string // what they are called there, if it says
}

// The keys are fetched under a context that outlives the request, so the client has the limit.
var client = &http.Client{Timeout: timeout}

// discover waits for the first use, so that the server starts while the provider is down.
func (p *Provider) discover(ctx context.Context, returnURL string) (*oidc.Provider, *oauth2.Config, error) {
	found := p.known.Load()
	if found == nil {
		var err error
		if found, err = oidc.NewProvider(oidc.ClientContext(ctx, client), p.Issuer); err != nil {
			p.Log.Warn("the sign-in provider cannot be used", "issuer", p.Issuer, "error", err)
			return nil, nil, errUnreachable
		}
		p.known.Store(found)
	}
	config := &oauth2.Config{
		ClientID: p.ClientID, ClientSecret: p.ClientSecret, Endpoint: found.Endpoint(), RedirectURL: returnURL,
		Scopes: []string{oidc.ScopeOpenID, "profile"},
	}
	if len(p.Domains) > 0 {
		config.Scopes = append(config.Scopes, "email")
	}
	return found, config, nil
}

// Start returns where to send a browser, which the provider then sends to returnURL.
func (p *Provider) Start(ctx context.Context, returnURL string) (proto.SignInStart, error) {
	_, config, err := p.discover(ctx, returnURL)
	if err != nil {
		return proto.SignInStart{}, err
	}
	s := oauth2.GenerateVerifier()
	to := config.AuthCodeURL(secret.Derive(s, "state"), oidc.Nonce(secret.Derive(s, "nonce")), oauth2.S256ChallengeOption(s))
	return proto.SignInStart{URL: to, Secret: s}, nil
}

type claims struct {
	Username string `json:"preferred_username"`
	Given    string `json:"given_name"`
	Email    string `json:"email"`
	Verified any    `json:"email_verified"` // some providers write it as text
}

// Finish returns who has come back. An error is a *proto.Error.
func (p *Provider) Finish(ctx context.Context, returnURL string, back proto.SignInReturn) (Person, error) {
	if !secret.DigestOf(secret.Derive(back.Secret, "state")).Matches(back.State) {
		return Person{}, errState
	}
	provider, config, err := p.discover(ctx, returnURL)
	if err != nil {
		return Person{}, err
	}
	subject, c, err := p.exchange(oidc.ClientContext(ctx, client), provider, config, back)
	if err != nil {
		p.Log.Warn("a sign-in failed", "error", err)
		if _, unreachable := errors.AsType[*url.Error](err); unreachable {
			return Person{}, errUnreachable
		}
		return Person{}, errRefused
	}
	if !p.letsIn(c) {
		return Person{}, proto.Refuse(proto.CodeForbidden, "wrong_email_domain", "Sign in with a verified e-mail address at {domains}.",
			"domains", strings.Join(p.Domains, ", "))
	}
	person := Person{Subject: p.Issuer + " " + subject, Name: cmp.Or(c.Username, c.Given)}
	person.Name, _, _ = strings.Cut(person.Name, "@") // a name is public, and some providers give an address
	return person, nil
}

func (p *Provider) exchange(ctx context.Context, provider *oidc.Provider, config *oauth2.Config, back proto.SignInReturn) (subject string, c claims, err error) {
	token, err := config.Exchange(ctx, back.Code, oauth2.VerifierOption(back.Secret))
	if refusal, ok := errors.AsType[*oauth2.RetrieveError](err); ok { // its description may quote the code or the secret
		return "", c, fmt.Errorf("the provider answered %s %.64q", refusal.Response.Status, refusal.ErrorCode)
	}
	if err != nil {
		return "", c, err
	}
	raw, _ := token.Extra("id_token").(string)
	id, err := provider.Verifier(&oidc.Config{ClientID: p.ClientID}).Verify(ctx, raw)
	if err != nil {
		return "", c, err
	}
	if !secret.DigestOf(secret.Derive(back.Secret, "nonce")).Matches(id.Nonce) || id.Subject == "" {
		return "", c, errors.New("the ID token is not for this sign-in")
	}
	// A provider may give the profile in either place. It need not have the second.
	if info, err := provider.UserInfo(ctx, oauth2.StaticTokenSource(token)); err == nil && info.Subject == id.Subject {
		if err := info.Claims(&c); err != nil {
			return "", c, err
		}
	}
	err = id.Claims(&c)
	return id.Subject, c, err
}

func (p *Provider) letsIn(c claims) bool {
	domain := c.Email[strings.LastIndex(c.Email, "@")+1:]
	return len(p.Domains) == 0 || fmt.Sprint(c.Verified) == "true" &&
		slices.ContainsFunc(p.Domains, func(allowed string) bool { return strings.EqualFold(allowed, domain) })
}
