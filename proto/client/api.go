package client

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/rowfall/rowfall/proto"
)

// CreateRoom makes a room on the server at base, such as "http://host:8080".
// A refusal is a *proto.Error.
func CreateRoom(ctx context.Context, base string, room proto.NewRoom, o Options) (created proto.CreatedRoom, err error) {
	err = post(ctx, roomsURL(base), "", room, &created, o)
	return created, err
}

// GetMatch reads the score of a room's match, which takes its host key.
func GetMatch(ctx context.Context, base, code, hostKey string, o Options) (match proto.Match, err error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, roomsURL(base)+"/"+url.PathEscape(code), nil)
	if err != nil {
		return match, err
	}
	req.Header.Set("Authorization", "Bearer "+hostKey)
	err = call(req, &match, o)
	return match, err
}

// AcceptInvite returns the token of a new member of the server that an invite's link leads to.
func AcceptInvite(ctx context.Context, link string, o Options) (token string, err error) {
	base, key, ok := strings.Cut(strings.TrimSpace(link), "/join#invite=")
	if !ok {
		return "", errors.New("an invite's link looks like https://example.com/join#invite=KEY")
	}
	var guest proto.Credential
	if err := post(ctx, base+"/api/v1/guests", "", nil, &guest, o); err != nil {
		return "", err
	}
	return guest.Token, post(ctx, base+"/api/v1/me/membership", guest.Token, proto.Invitation{Invite: key}, nil, o)
}

func post(ctx context.Context, to, token string, body, answer any, o Options) error {
	encoded, err := json.Marshal(body)
	if err != nil {
		return err
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, to, bytes.NewReader(encoded))
	if err != nil {
		return err
	}
	req.Header.Set("Content-Type", "application/json")
	if token != "" {
		req.Header.Set("Authorization", "Bearer "+token)
	}
	return call(req, answer, o)
}

func roomsURL(base string) string { return strings.TrimSuffix(base, "/") + "/api/v1/rooms" }

func call(req *http.Request, answer any, o Options) error {
	resp, err := cmp.Or(o.HTTP, http.DefaultClient).Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	body := json.NewDecoder(io.LimitReader(resp.Body, proto.MaxServerMessage))
	if resp.StatusCode == http.StatusNoContent && answer == nil {
		return nil
	}
	if resp.StatusCode < http.StatusBadRequest {
		return body.Decode(answer)
	}
	var refusal struct{ Error *proto.Error }
	if body.Decode(&refusal) != nil || refusal.Error == nil {
		return fmt.Errorf("%s %s: %s", req.Method, req.URL, resp.Status)
	}
	return refusal.Error
}
