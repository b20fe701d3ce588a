package serve

import "github.com/rowfall/rowfall/server"

// Club holds the flags that say who may come, and what they may say.
type Club struct {
	Access       string `default:"open" enum:"open,members" help:"Who may play: open for anybody, or members for those let in by an invite or by sign-in."`
	RefusedWords string `placeholder:"FILE" help:"A list of words, one a line, that no name, title or chat may have."`

	OIDCIssuer       string   `name:"oidc-issuer" placeholder:"URL" help:"Turns on sign-in through this OpenID Connect provider."`
	OIDCClientID     string   `name:"oidc-client-id" placeholder:"ID" help:"This server's id at the provider."`
	OIDCClientSecret string   `name:"oidc-client-secret" placeholder:"SECRET" help:"Its secret there, if it has one. Best set in the environment."`
	OIDCEmailDomains []string `name:"oidc-email-domains" placeholder:"DOMAIN,…" help:"Let only verified e-mail addresses of these domains sign in."`
}

func (c *Club) signIn() server.SignIn {
	return server.SignIn{Issuer: c.OIDCIssuer, ClientID: c.OIDCClientID, ClientSecret: c.OIDCClientSecret, EmailDomains: c.OIDCEmailDomains}
}
