package api

import (
	"net/http"
	"strings"
	"time"

	"github.com/rowfall/rowfall/proto"
	"github.com/rowfall/rowfall/server/internal/network"
	"github.com/rowfall/rowfall/server/internal/route"
	"github.com/rowfall/rowfall/server/internal/secret"
)

const (
	cookieName = "rowfall_token"
	cookieLife = 400 * 24 * time.Hour // the longest that browsers allow
)

// Cookies keeps a spare of a browser's token in a cookie. Safari clears what a
// page has stored after a week without a visit, and spares what a server has set.
// The cookie proves nothing to any other route.
type Cookies struct{ Edge *network.Edge }

// Keep sets the cookie to the caller's token.
func (a *Cookies) Keep(w http.ResponseWriter, r *route.Request) error {
	return a.set(w, r, r.Caller.Key, int(cookieLife.Seconds()))
}

// Clear removes the cookie.
func (a *Cookies) Clear(w http.ResponseWriter, r *route.Request) error { return a.set(w, r, "", -1) }

func (a *Cookies) set(w http.ResponseWriter, r *route.Request, token string, maxAge int) error {
	base, _ := a.Edge.BaseURL(r.Request)
	// Without a path, it goes to this route's folder alone, under whatever prefix a proxy adds.
	http.SetCookie(w, &http.Cookie{
		Name: cookieName, Value: token, MaxAge: maxAge,
		HttpOnly: true, SameSite: http.SameSiteStrictMode, Secure: strings.HasPrefix(base, "https:"),
	})
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(http.StatusNoContent)
	return nil
}

// Read answers with the token in the cookie, if there is one.
func (*Cookies) Read(r *route.Request) (kept proto.KeptToken, _ error) {
	for _, c := range r.CookiesNamed(cookieName) {
		if _, isToken := secret.ID(c.Value); isToken {
			kept.Token = c.Value
		}
	}
	return kept, nil
}
