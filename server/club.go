package server

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"regexp"
	"strings"

	"github.com/rowfall/rowfall/server/internal/signin"
	"github.com/rowfall/rowfall/server/internal/text"
)

// SignIn names an OpenID Connect provider. Its redirect URI is the server's address and /join.
type SignIn struct {
	Issuer       string // empty for no sign-in
	ClientID     string
	ClientSecret string // empty for a public client
	// EmailDomains, if there are any, are those whose verified addresses may sign in.
	EmailDomains []string
}

var emailDomain = regexp.MustCompile(`^@?[\pL\pM\pN-]+(\.[\pL\pM\pN-]+)*$`)

// provider returns nil if there is none.
func (s SignIn) provider(log *slog.Logger) (*signin.Provider, error) {
	p := &signin.Provider{
		Issuer: strings.TrimSpace(s.Issuer), ClientID: strings.TrimSpace(s.ClientID), ClientSecret: strings.TrimSpace(s.ClientSecret), Log: log,
	}
	for _, domain := range s.EmailDomains {
		domain = strings.TrimSpace(domain)
		if domain == "" {
			continue
		}
		if !emailDomain.MatchString(domain) {
			return nil, fmt.Errorf("an e-mail domain must look like example.com, with commas between several, not %q", domain)
		}
		p.Domains = append(p.Domains, strings.TrimPrefix(domain, "@"))
	}
	switch {
	case p.Issuer == "" && p.ClientID == "" && p.ClientSecret == "" && p.Domains == nil:
		return nil, nil
	case p.Issuer == "" || p.ClientID == "":
		return nil, errors.New("sign-in needs both an OIDC issuer and a client id")
	}
	p.Issuer = strings.TrimSuffix(p.Issuer, "/.well-known/openid-configuration") // as providers' consoles show it
	_, err := parseBaseURL("OIDC issuer's", p.Issuer)
	return p, err
}

func readWords(file string) (words text.Words, err error) {
	if file == "" {
		return words, nil
	}
	f, err := os.Open(file)
	if err == nil {
		defer f.Close()
		words, err = text.ReadWords(f)
	}
	if err != nil {
		return words, fmt.Errorf("the list of refused words cannot be read: %w", err)
	}
	return words, nil
}
