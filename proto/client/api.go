package client

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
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
	body, err := json.Marshal(room)
	if err != nil {
		return created, err
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, roomsURL(base), bytes.NewReader(body))
	if err != nil {
		return created, err
	}
	req.Header.Set("Content-Type", "application/json")
	err = call(req, &created, o)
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

func roomsURL(base string) string { return strings.TrimSuffix(base, "/") + "/api/v1/rooms" }

func call(req *http.Request, answer any, o Options) error {
	resp, err := cmp.Or(o.HTTP, http.DefaultClient).Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	body := json.NewDecoder(io.LimitReader(resp.Body, proto.MaxServerMessage))
	if resp.StatusCode < http.StatusBadRequest {
		return body.Decode(answer)
	}
	var refusal struct{ Error *proto.Error }
	if body.Decode(&refusal) != nil || refusal.Error == nil {
		return fmt.Errorf("%s %s: %s", req.Method, req.URL, resp.Status)
	}
	return refusal.Error
}
