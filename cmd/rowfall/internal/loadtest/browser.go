package loadtest

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
)

// A browser makes one person's requests, on connections of their own.
type browser struct{ client *http.Client }

// newBrowser returns one that keeps its connections until ctx ends.
func newBrowser(ctx context.Context) browser {
	transport := &http.Transport{}
	context.AfterFunc(ctx, transport.CloseIdleConnections)
	return browser{&http.Client{Transport: transport, Timeout: dialTimeout}}
}

// call sends any body as JSON, and decodes the answer. The key may be empty.
func (b browser) call(ctx context.Context, method, url, key string, body, answer any) (err error) {
	var text []byte
	if body != nil {
		if text, err = json.Marshal(body); err != nil {
			return err
		}
	}
	req, err := http.NewRequestWithContext(ctx, method, url, bytes.NewReader(text))
	if err != nil {
		return err
	}
	if body != nil {
		req.Header.Set("Content-Type", "application/json")
	}
	if key != "" {
		req.Header.Set("Authorization", "Bearer "+key)
	}
	var got bytes.Buffer
	if err := b.do(req, &got); err != nil {
		return err
	}
	return json.Unmarshal(got.Bytes(), answer)
}

// getPacked accepts gzip, and writes the answer as it was sent.
func (b browser) getPacked(ctx context.Context, url string, to io.Writer) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	req.Header.Set("Accept-Encoding", "gzip")
	return b.do(req, to)
}

func (b browser) do(req *http.Request, to io.Writer) error {
	resp, err := b.client.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode >= http.StatusBadRequest {
		refusal, _ := io.ReadAll(resp.Body) // the status says enough without it
		return fmt.Errorf("%s %s: %s: %.200s", req.Method, req.URL.Path, resp.Status, bytes.TrimSpace(refusal))
	}
	_, err = io.Copy(to, resp.Body)
	return err
}
