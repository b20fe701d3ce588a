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

const callTimeout = 15 * time.Second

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
	req.Header.Set("Authorization", "Bearer "+c.AdminToken)
	resp, err := (&http.Client{Timeout: callTimeout}).Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode >= http.StatusBadRequest {
		var refusal struct{ Error *proto.Error }
		if json.NewDecoder(resp.Body).Decode(&refusal) != nil || refusal.Error == nil {
			return fmt.Errorf("%s answered %s", c.Server, resp.Status)
		}
		return refusal.Error
	}
	if answer == nil {
		return nil
	}
	return json.NewDecoder(resp.Body).Decode(answer)
}
