package admincmd

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/rowfall/rowfall/proto"
)

// A redirect is not followed: it would turn a ban into a GET, which succeeds.
var caller = &http.Client{
	Timeout:       15 * time.Second,
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// call sends body, if there is one, and reads the answer, if one is wanted.
func (c *Command) call(ctx context.Context, method, path string, body, answer any) error {
	var payload bytes.Buffer
	if body != nil {
		if err := json.NewEncoder(&payload).Encode(body); err != nil {
			return err
		}
	}
	req, err := http.NewRequestWithContext(ctx, method, strings.TrimSuffix(c.Server, "/")+"/api/v1/admin/"+path, &payload)
	if err != nil {
		return fmt.Errorf("--server: %w", err)
	}
	req.Header.Set("Authorization", "Bearer "+strings.TrimSpace(c.AdminToken))
	resp, err := caller.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if to, err := resp.Location(); err == nil {
		return fmt.Errorf("%s redirects to %s: give --server the address that it answers at", c.Server, to)
	}
	if resp.StatusCode >= http.StatusMultipleChoices {
		var refusal struct{ Error *proto.Error }
		if json.NewDecoder(resp.Body).Decode(&refusal) != nil || refusal.Error == nil {
			return fmt.Errorf("%s answered %s", c.Server, resp.Status)
		}
		return refusal.Error
	}
	if answer == nil && resp.StatusCode == http.StatusNoContent || answer != nil && json.NewDecoder(resp.Body).Decode(answer) == nil {
		return nil
	}
	return fmt.Errorf("%s does not answer as a Rowfall server does", c.Server)
}
